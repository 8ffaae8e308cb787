//! The optional `.toml` beside an asset, which overrides what would be guessed.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::Role;
use super::painter::Style;
use super::scan::NormalConvention;
use crate::files::{self, TomlFile};
use crate::math::Within;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SkyOverrides {
    /// In stops.
    pub exposure: Option<Within<-10, 10>>,
    /// In degrees, on top of the turn that lines the sun up with the avenues.
    pub turn: Option<Within<-360, 360>>,
    /// The elevation below which haze hides the panorama (degrees).
    pub haze: Option<Within<0, 60>>,
    pub night: Option<bool>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScanOverrides {
    /// The width of the scan (m).
    pub size: Option<Within<0, 1000>>,
    pub tint: Option<[u8; 3]>,
    pub normal_convention: Option<NormalConvention>,
    pub windows: Option<Style>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PropOverrides {
    /// Its longest side (m).
    pub size: Option<Within<0, 30>>,
    pub tint: Option<[u8; 3]>,
    /// In degrees, about the vertical.
    pub turn: Option<Within<-360, 360>>,
}

/// The overrides of the asset `name`, whose main file is `file`. They are named after the asset, that
/// file or its zip, and lie beside the file or beside a folder or zip that it came in.
pub fn find(file: &Path, name: &str) -> Option<PathBuf> {
    let stems = [
        Some(name.to_owned()),
        Some(files::stem_of(file)),
        files::zip_around(file).map(files::stem_of),
    ];
    let mut places: Vec<&Path> = file.ancestors().take(4).collect();
    let is_a_role =
        |place: &&Path| Role::of(place.file_name().unwrap_or_default().as_ref()).is_some();
    // The outermost, since a scan's own folder may be called `metal` too.
    places.truncate(places.iter().rposition(is_a_role).unwrap_or(places.len()));
    let places = places.into_iter().filter(|place| place.file_name().is_some());
    let mut candidates = places.flat_map(|place| {
        stems.iter().flatten().map(|stem| place.with_file_name(format!("{stem}.toml")))
    });
    candidates.find(|path| path.is_file())
}

pub fn read<T: Default + DeserializeOwned>(path: Option<PathBuf>) -> Result<T> {
    path.map_or(Ok(T::default()), |path| TomlFile::read(&path)?.parse())
}
