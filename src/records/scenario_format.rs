//! The TOML format of a scenario. Each number is checked as it is read.

use glam::{DVec2, DVec3};
use serde::Deserialize;
use toml::Spanned;

use crate::edition::Edition;
use crate::math::{Polygon, Within};
use crate::sim::{Button, TuningOverrides};
use crate::world::Layer;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Document {
    /// Without this key a scenario is of edition 1, so that an older file gives the same ticks.
    #[serde(default = "first_edition")]
    pub edition: Edition,
    pub seconds: Seconds,
    pub seed: Option<u64>,
    pub blocks: Option<Spanned<u32>>,
    #[serde(default)]
    pub tuning: TuningOverrides,
    #[serde(default)]
    pub r#box: Vec<Spanned<Cuboid>>,
    #[serde(default)]
    pub cylinder: Vec<Spanned<Cylinder>>,
    #[serde(default)]
    pub prism: Vec<Spanned<Prism>>,
    #[serde(default)]
    pub beam: Vec<Spanned<Beam>>,
    #[serde(default)]
    pub line: Vec<Spanned<Line>>,
    /// The height of the water that replaces the ground.
    pub water: Option<Spanned<Height>>,
    #[serde(default)]
    pub ring: Vec<Ring>,
    #[serde(default)]
    pub grapple_point: Vec<GrapplePoint>,
    #[serde(default)]
    pub player: Player,
    #[serde(default)]
    pub input: Vec<Input>,
}

fn first_edition() -> Edition {
    Edition::First
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cuboid {
    pub min: Point,
    pub max: Point,
    #[serde(default)]
    pub layer: Layer,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cylinder {
    pub base: Point,
    pub radius: Length,
    pub height: Length,
    #[serde(default)]
    pub layer: Layer,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prism {
    pub corners: Footprint,
    pub bottom: Option<Height>,
    pub top: Height,
    #[serde(default)]
    pub layer: Layer,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Beam {
    pub from: Point,
    pub to: Point,
    pub width: Length,
    pub height: Length,
    #[serde(default)]
    pub layer: Layer,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Line {
    pub from: Point,
    pub to: Point,
    pub sag: Option<Within<0, 1000>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ring {
    pub center: Point,
    pub normal: Direction,
    pub radius: Length,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GrapplePoint {
    pub position: Point,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Player {
    pub position: Option<Spanned<Point>>,
    pub velocity: Option<Velocity>,
    pub left_anchor: Option<Spanned<Point>>,
    pub left_length: Option<Spanned<Length>>,
    pub right_anchor: Option<Spanned<Point>>,
    pub right_length: Option<Spanned<Length>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Input {
    pub at: Spanned<Seconds>,
    #[serde(default)]
    pub hold: Vec<Button>,
    pub aim_at: Option<Point>,
    pub r#move: Option<Movement>,
}

pub type Seconds = Within<0, 3600>;
pub type Height = Within<-100_000, 100_000>;

/// Declares a value that is refused, with `$rule`, unless `$test` holds. NaN fails every test.
macro_rules! checked {
    ($name:ident($inner:ty) from $raw:literal $written:ty, $test:expr, $rule:literal) => {
        #[derive(Clone, Copy, Deserialize)]
        #[serde(try_from = $raw)]
        pub struct $name(pub $inner);

        impl TryFrom<$written> for $name {
            type Error = &'static str;

            fn try_from(written: $written) -> Result<Self, Self::Error> {
                let test: fn($written) -> Option<$inner> = $test;
                test(written).map(Self).ok_or($rule)
            }
        }
    };
}

checked!(Length(f64) from "f64" f64, |it| (it > 0.0 && it <= 1e5).then_some(it),
    "a length must be above 0 and at most 100 km");
checked!(Point(DVec3) from "Vec<f64>" Vec<f64>, |it| vector(it).filter(|it| it.abs().max_element() <= 1e5),
    "a point is three numbers, [x, y, z], each within 100 km of 0");
checked!(Velocity(DVec3) from "Vec<f64>" Vec<f64>, |it| vector(it).filter(|it| it.length() <= 1e3),
    "a velocity is three numbers, [x, y, z], of at most 1000 m/s");
checked!(Direction(DVec3) from "Vec<f64>" Vec<f64>, |it| vector(it)?.try_normalize(),
    "a direction is three numbers, [x, y, z], not all 0");
checked!(Movement(DVec2) from "Vec<f64>" Vec<f64>,
    |it| Some(DVec2::from_array(it.try_into().ok()?)).filter(|it| it.abs().cmple(DVec2::ONE).all()),
    "a move is two numbers, [x, z], each from -1 to 1");

checked!(Footprint(Polygon) from "Vec<Vec<f64>>" Vec<Vec<f64>>, footprint,
    "`corners` must be 3 to 8 points, each [x, z], in order round a convex shape at least 2 cm wide");

fn footprint(points: Vec<Vec<f64>>) -> Option<Polygon> {
    /// A sliver that is thinner than twice this has no inside for a rope to go round (m).
    const MIN_HALF_WIDTH: f64 = 0.01;
    let point = |parts: Vec<f64>| {
        Some(DVec2::from_array(parts.try_into().ok()?))
            .filter(|it| it.abs().cmple(DVec2::splat(1e5)).all())
    };
    let points: Vec<DVec2> = points.into_iter().map(point).collect::<Option<_>>()?;
    Polygon::new(points).filter(|polygon| polygon.inset(MIN_HALF_WIDTH).is_some())
}

fn vector(parts: Vec<f64>) -> Option<DVec3> {
    Some(DVec3::from_array(parts.try_into().ok()?)).filter(|vector| vector.is_finite())
}
