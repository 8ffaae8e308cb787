//! What a look says of one city alone: its own buildings, placed props and cameras.

use std::collections::BTreeMap;
use std::fmt;

use glam::Vec3;
use serde::Deserialize;

use super::style::Style;
use crate::math::Within;

/// The name of the model that is a lettered board, and needs no file.
pub const SIGN_MODEL: &str = "built-in sign";

/// A city, which a look writes as its seed, its blocks and its edition: `35-16-2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct CityKey {
    pub seed: u64,
    pub blocks: u32,
    pub edition: u32,
}

#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CityLook {
    /// The key is a building's number, or a place's name.
    pub buildings: BTreeMap<String, Style>,
    pub props: BTreeMap<String, PlacedProp>,
    pub cameras: BTreeMap<String, Camera>,
}

/// One copy of a model, which stands on a surface or is fixed to it.
#[derive(Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlacedProp {
    pub model: String,
    /// The point of the surface that the prop touches.
    pub position: Point,
    /// The surface's normal. The default is up.
    pub normal: Option<Point>,
    /// The prop's yaw, pitch and roll, in degrees.
    pub turn: Option<Within<-360, 360>>,
    pub tilt: Option<Within<-360, 360>>,
    pub roll: Option<Within<-360, 360>>,
    pub scale: Option<Within<0, 100>>,
    /// The words on a built-in sign, and their colour in sRGB.
    pub text: Option<String>,
    pub color: Option<[u8; 3]>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Camera {
    pub eye: Point,
    pub target: Point,
    /// The vertical field of view, in degrees.
    pub fov: Option<Within<1, 170>>,
}

/// Three coordinates, each within 100 km of zero (m).
#[derive(Clone, Copy, PartialEq, Deserialize)]
pub struct Point([Within<-100_000, 100_000>; 3]);

impl From<Point> for Vec3 {
    fn from(Point(coordinates): Point) -> Self {
        coordinates.map(Within::single).into()
    }
}

impl PlacedProp {
    pub fn sign_text(&self) -> &str {
        self.text.as_deref().unwrap_or("GRAPNEL")
    }

    pub fn sign_color(&self) -> [u8; 3] {
        self.color.unwrap_or([255, 70, 130])
    }
}

impl TryFrom<String> for CityKey {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let parse = || {
            let [seed, blocks, edition] = text.split('-').collect::<Vec<_>>().try_into().ok()?;
            let (blocks, edition) = (blocks.parse().ok()?, edition.parse().ok()?);
            Some(Self { seed: seed.parse().ok()?, blocks, edition })
        };
        parse().ok_or("a city is written as its seed, its blocks and its edition, such as 35-16-2")
    }
}

impl fmt::Display for CityKey {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}-{}-{}", self.seed, self.blocks, self.edition)
    }
}
