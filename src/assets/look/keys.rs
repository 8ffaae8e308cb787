//! Declares each top-level key of a look once.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::city::{CityKey, CityLook};
use super::params::LookParamSpec;
use super::style::{DistrictName, Style};

/// A parameter is written as `name = default, range, step;`. The file is parsed as one flat struct,
/// because `#[serde(flatten)]` would lose the errors' lines and the check for unknown keys.
macro_rules! keys {
    (params { $($(#[$doc:meta])* $key:ident = $default:literal, $range:expr, $step:literal;)* }
     contents { $($(#[$field_doc:meta])* $field:ident: $kind:ty,)* }) => {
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

        pub const LOOK_PARAM_SPECS: &[LookParamSpec] = &[$(LookParamSpec {
            key: stringify!($key),
            range: $range,
            step: $step,
            value: |params| &mut params.$key,
        },)*];

        /// The parts of a look that the scene is built from.
        #[derive(Clone, Default, PartialEq)]
        pub struct LookContents {
            $($(#[$field_doc])* pub $field: $kind,)*
        }

        /// A look as it is parsed, before the parameters' ranges are checked.
        #[derive(Default, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct RawLook {
            $($key: Option<Spanned<f32>>,)*
            pub name: Option<String>,
            $($field: $kind,)*
        }

        impl RawLook {
            /// Returns each parameter's value in the file, in the order of [`LOOK_PARAM_SPECS`].
            pub fn numbers(&self) -> impl Iterator<Item = &Option<Spanned<f32>>> {
                [$(&self.$key,)*].into_iter()
            }

            pub fn into_contents(self) -> LookContents {
                LookContents { $($field: self.$field,)* }
            }
        }
    };
}

keys! {
    params {
        /// The sun's bearing (degrees). At zero it shines straight down the main avenue, from
        /// behind a player at the start.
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
    contents {
        sky: Option<String>,
        /// The assets that the look may use without naming them. With `None`, it may use any.
        only: Option<Vec<String>>,
        /// The names of the models that replace the ball and the cars.
        ball: Option<String>,
        cars: Vec<String>,
        /// The words on the shops' signs.
        signs: Vec<String>,
        everywhere: Style,
        districts: BTreeMap<DistrictName, Style>,
        cities: BTreeMap<CityKey, CityLook>,
    }
}
