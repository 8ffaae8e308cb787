//! The optional `.toml` beside an asset, which overrides what would be guessed.

use std::path::Path;

use anyhow::Result;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::painter::Style;
use super::scan::NormalConvention;
use crate::files::TomlFile;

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

/// A number from `LEAST` to `MOST`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f32")]
pub struct Within<const LEAST: i16, const MOST: i16>(pub f32);

impl<const LEAST: i16, const MOST: i16> TryFrom<f32> for Within<LEAST, MOST> {
    type Error = String;

    fn try_from(value: f32) -> Result<Self, String> {
        let allowed = (f32::from(LEAST)..=f32::from(MOST)).contains(&value);
        allowed.then_some(Self(value)).ok_or_else(|| format!("must be from {LEAST} to {MOST}"))
    }
}

/// The overrides in `path`, or none if there is no such file.
pub fn read<T: Default + DeserializeOwned>(path: &Path) -> Result<T> {
    if path.exists() { TomlFile::read(path)?.parse() } else { Ok(T::default()) }
}
