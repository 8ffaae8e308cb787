//! The numbers of the light and the grade, each with the range and the step of its slider.

use std::ops::RangeInclusive;

use glam::{Quat, Vec3};
use serde::Deserialize;
use toml::Spanned;

use super::districts::Districts;

/// Declares each number once: its default, its range and its step.
macro_rules! params {
    ($($(#[$about:meta])* $key:ident = $default:literal, $range:expr, $step:literal;)*) => {
        /// The numbers that apply at once, with nothing to bake.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct LookParams {
            $($(#[$about])* pub $key: f32,)*
        }

        impl Default for LookParams {
            fn default() -> Self {
                Self { $($key: $default,)* }
            }
        }

        pub const DIALS: &[Dial] = &[$(Dial { key: stringify!($key), range: $range, step: $step, value: |params| &mut params.$key },)*];

        /// `look.toml`, as it is written.
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct Written {
            $($key: Option<Spanned<f32>>,)*
            #[serde(default)]
            pub districts: Districts,
        }

        impl Written {
            /// In the order of [`DIALS`].
            pub fn numbers(&self) -> impl Iterator<Item = &Option<Spanned<f32>>> {
                [$(&self.$key,)*].into_iter()
            }
        }
    };
}

params! {
    /// Degrees from straight down the main avenue, behind a player at the start.
    sun_bearing = 8.0, -180.0..=180.0, 1.0;
    /// The least elevation of the sunlight (degrees). Much lower leaves every street in shade.
    sun_lift = 20.0, 2.0..=85.0, 1.0;
    /// These two multiply the fog's density and its height.
    fog = 1.0, 0.0..=8.0, 0.1;
    fog_height = 1.0, 0.1..=3.0, 0.05;
    /// In stops.
    exposure = 0.0, -3.0..=3.0, 0.1;
    contrast = 1.0, 0.5..=1.6, 0.02;
    saturation = 1.0, 0.0..=2.0, 0.05;
    warmth = 0.0, -1.0..=1.0, 0.05;
    grime = 1.0, 0.0..=3.0, 0.1;
    /// The share of rooms that are lit after dark.
    lit_windows = 0.3, 0.0..=1.0, 0.02;
}

/// One number of the [`LookParams`].
pub struct Dial {
    pub key: &'static str,
    pub range: RangeInclusive<f32>,
    pub step: f32,
    pub(super) value: fn(&mut LookParams) -> &mut f32,
}

impl LookParams {
    /// How far the sky is turned from where it was baked, with its sun behind the start.
    pub fn sky_turn(&self) -> Quat {
        Quat::from_rotation_y((Self::default().sun_bearing - self.sun_bearing).to_radians())
    }

    /// The way that light comes from, for a sky whose sun is towards `sun`.
    pub fn sunward(&self, sun: Vec3) -> Vec3 {
        let (rise, level) = sun.y.asin().max(self.sun_lift.to_radians()).sin_cos();
        self.sky_turn() * (sun.with_y(0.0).normalize_or(Vec3::X) * level).with_y(rise)
    }
}

impl Dial {
    pub fn get(&self, mut params: LookParams) -> f32 {
        *(self.value)(&mut params)
    }

    /// To the nearest step within its range.
    pub fn set(&self, params: &mut LookParams, value: f32) {
        let stepped = ((value / self.step).round() * self.step * 1000.0).round() / 1000.0;
        *(self.value)(params) = stepped.clamp(*self.range.start(), *self.range.end()) + 0.0;
    }
}
