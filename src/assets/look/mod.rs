//! A look: everything that an artist has chosen for the city, as one TOML file. It holds the sky,
//! the grade, the styles of districts and buildings, placed props and cameras. Knows no studio,
//! city or renderer.

mod city;
mod edit;
mod keys;
mod params;
mod scatter;
mod storage;
mod style;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use anyhow::Result;
pub use city::{Camera, CityKey, CityLook, PlacedProp, SIGN_MODEL};
pub use edit::{Edit, Scope};
use keys::RawLook;
pub use keys::{LOOK_PARAM_SPECS, LookContents, LookParams};
pub use style::{DistrictName, Style, SurfaceKind, SurfaceStyle};

use crate::files::TomlFile;
use crate::math::within;

#[derive(Clone, Default, PartialEq)]
pub struct Look {
    /// The file that the look was read from, which need not exist yet.
    pub path: PathBuf,
    /// The `name` key, which names the look in `look.toml`. Any other is named after its file.
    given_name: Option<String>,
    pub params: LookParams,
    pub contents: LookContents,
    /// The file's text, which edits are applied to.
    text: String,
}

impl Look {
    pub fn empty_at(path: PathBuf) -> Self {
        Self { path, ..Self::default() }
    }

    pub fn parse(path: &Path, file: &TomlFile) -> Result<Self> {
        let (raw, mut params) = (file.parse::<RawLook>()?, LookParams::default());
        for (spec, number) in LOOK_PARAM_SPECS.iter().zip(raw.numbers()) {
            let Some(number) = number else { continue };
            *(spec.value)(&mut params) = within(*number.get_ref(), &spec.range)
                .map_err(|rule| file.error_at(number.span(), rule))?;
        }
        Ok(Self {
            path: path.to_owned(),
            given_name: raw.name.clone(),
            params,
            contents: raw.into_contents(),
            text: file.text().to_owned(),
        })
    }

    pub fn text(&self) -> &str {
        &self.text
    }
}

impl LookContents {
    /// The styles that apply in `district`, from the narrowest scope to the widest.
    pub fn styles_in(&self, district: DistrictName) -> impl Iterator<Item = &Style> + Clone {
        self.districts.get(&district).into_iter().chain([&self.everywhere])
    }

    /// Every style of the look, in all its cities.
    pub fn styles(&self) -> impl Iterator<Item = &Style> {
        let buildings = self.cities.values().flat_map(|city| city.buildings.values());
        [&self.everywhere].into_iter().chain(self.districts.values()).chain(buildings)
    }

    /// Whether the asset `name` is used without being named.
    pub fn admits(&self, name: &str) -> bool {
        self.only.as_ref().is_none_or(|only| only.iter().any(|it| it == name))
    }

    /// The scans that the look lists, or gives to a surface.
    pub fn named_scans(&self) -> impl Iterator<Item = &String> {
        use strum::VariantArray;
        self.styles().flat_map(|style| {
            let given = SurfaceKind::VARIANTS.iter().flat_map(|&kind| &style.surface(kind).scan);
            style.scans.iter().chain(given)
        })
    }

    /// The models that the look places, or uses for the ball or the cars.
    pub fn placed_models(&self) -> impl Iterator<Item = &String> {
        let placed = self.cities.values().flat_map(|city| city.props.values());
        placed.map(|prop| &prop.model).chain(&self.ball).chain(&self.cars)
    }

    /// These contents, with each district painted in its own colour.
    pub fn showing_districts(&self) -> Self {
        let mut shown = self.clone();
        shown.districts = DistrictName::ALL.map(|it| (it, Style::painted(it.color()))).into();
        shown.cities.values_mut().for_each(|city| city.buildings.clear());
        shown
    }
}
