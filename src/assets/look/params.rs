//! The lighting and colour grade parameters of a look, with their defaults and sliders' ranges.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use glam::{Quat, Vec3};
use serde::Deserialize;
use toml::Spanned;

use super::city::{CityKey, CityLook};
use super::style::{DistrictName, Style};

/// Declares each parameter once, as `name = default, range, step;`.
macro_rules! params {
    ($($(#[$doc:meta])* $key:ident = $default:literal, $range:expr, $step:literal;)*) => {
        /// The look's parameters. A change shows in the next frame, because none of them is baked.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct LookParams {
            $($(#[$doc])* pub $key: f32,)*
        }

        impl Default for LookParams {
            fn default() -> Self {
                Self { $($key: $default,)* }
            }
        }

        pub const LOOK_PARAM_SPECS: &[LookParamSpec] = &[$(LookParamSpec { key: stringify!($key), range: $range, step: $step, value: |params| &mut params.$key },)*];

        /// A look as it is parsed, before the parameters' ranges are checked.
        #[derive(Default, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct RawLook {
            $($key: Option<Spanned<f32>>,)*
            pub name: Option<String>,
            pub sky: Option<String>,
            pub only: Option<Vec<String>>,
            pub ball: Option<String>,
            pub cars: Vec<String>,
            pub signs: Vec<String>,
            pub everywhere: Style,
            pub districts: BTreeMap<DistrictName, Style>,
            pub cities: BTreeMap<CityKey, CityLook>,
        }

        impl RawLook {
            /// Returns each parameter's value in the file, in the order of [`LOOK_PARAM_SPECS`].
            pub fn numbers(&self) -> impl Iterator<Item = &Option<Spanned<f32>>> {
                [$(&self.$key,)*].into_iter()
            }
        }
    };
}

params! {
    /// The sun's bearing (degrees). At zero it shines straight down the main avenue, from behind a
    /// player at the start.
    sun_bearing = 8.0, -180.0..=180.0, 1.0;
    /// The least elevation of the sunlight (degrees). Much lower leaves every street in shade.
    sun_lift = 20.0, 2.0..=85.0, 1.0;
    /// Multiplies the fog's density.
    fog = 1.0, 0.0..=8.0, 0.1;
    /// Multiplies the fog's height.
    fog_height = 1.0, 0.1..=3.0, 0.05;
    /// Exposure compensation (stops).
    exposure = 0.0, -3.0..=3.0, 0.1;
    contrast = 1.0, 0.5..=1.6, 0.02;
    saturation = 1.0, 0.0..=2.0, 0.05;
    warmth = 0.0, -1.0..=1.0, 0.05;
    grime = 1.0, 0.0..=3.0, 0.1;
    /// The fraction of rooms that are lit after dark.
    lit_windows = 0.3, 0.0..=1.0, 0.02;
}

/// Describes one field of [`LookParams`]: its TOML key, and its slider's range and step.
pub struct LookParamSpec {
    pub key: &'static str,
    pub range: RangeInclusive<f32>,
    pub step: f32,
    pub(super) value: fn(&mut LookParams) -> &mut f32,
}

impl LookParams {
    /// The rotation from the sky as it was baked, at the default `sun_bearing`, to this bearing.
    pub fn sky_turn(&self) -> Quat {
        Quat::from_rotation_y((Self::default().sun_bearing - self.sun_bearing).to_radians())
    }

    /// The unit vector towards the sun after lifting and turning, given the baked sky's `sun`.
    pub fn sunward(&self, sun: Vec3) -> Vec3 {
        let (sine, cosine) = sun.y.asin().max(self.sun_lift.to_radians()).sin_cos();
        self.sky_turn() * (sun.with_y(0.0).normalize_or(Vec3::X) * cosine).with_y(sine)
    }
}

impl LookParamSpec {
    pub fn get(&self, mut params: LookParams) -> f32 {
        *(self.value)(&mut params)
    }

    /// The step nearest `value` within the parameter's range.
    pub fn snap(&self, value: f32) -> f32 {
        ((value / self.step).round() * self.step).clamp(*self.range.start(), *self.range.end())
    }
}
