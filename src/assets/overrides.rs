//! The optional `.toml` beside an asset, which overrides what would be guessed.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::painter::Style;
use super::scan::{NormalConvention, bare_name};
use super::{Role, ScanFiles, prop};
use crate::files::{self, TomlFile};
use crate::math::Within;

/// How many folders are searched above an asset that is in no role's folder.
const LOOSE_DEPTH: usize = 4;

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

pub fn of_sky(file: &Path) -> Option<PathBuf> {
    find(file, &bare_name(&files::stem_of(file)), &[Role::Sky])
}

pub fn of_scan(scan: &ScanFiles) -> Option<PathBuf> {
    find(&scan.color, &scan.name, &Role::SCANS)
}

pub fn of_prop(file: &Path) -> Option<PathBuf> {
    find(file, &prop::name_of(file), &Role::PROPS)
}

/// The overrides of the asset `name`, whose main file is `file`. They are named after the asset, or
/// else after that file or a folder or zip that it came in, and lie beside any of those.
fn find(file: &Path, name: &str, roles: &[Role]) -> Option<PathBuf> {
    let depth = Role::around(file, roles)
        .map_or(LOOSE_DEPTH, |(_, folder)| file.iter().count() - folder.iter().count());
    let places = || file.ancestors().take(depth).filter(|place| place.file_name().is_some());
    let stem_of = |place: &Path| {
        if place == file || files::is_zip(place) {
            files::stem_of(place)
        } else {
            files::name_of(place)
        }
    };
    let candidates = [name.to_owned()]
        .into_iter()
        .chain(places().map(stem_of))
        .flat_map(|stem| places().map(move |place| place.with_file_name(format!("{stem}.toml"))));
    files::first_file(candidates, file)
}

pub fn read<T: Default + DeserializeOwned>(path: Option<PathBuf>) -> Result<T> {
    path.map_or(Ok(T::default()), |path| TomlFile::read(&path)?.parse())
}
