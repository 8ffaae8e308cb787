//! The kinds of value that a setting has, and how a menu steps through them.

use serde::{Deserialize, Serialize};

use crate::math::Within;

/// A value that a menu row can change and display.
pub trait Adjust {
    /// Moves to the next value if `by` is 1, or to the previous value if it is -1.
    fn step(&mut self, by: i32);
    /// The text for the menu row.
    fn show(&self) -> String;
}

/// An integer from `MIN` to `MAX`, which a menu changes by `STEP`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct Stepped<const MIN: i32, const MAX: i32, const STEP: i32>(pub i32);

impl<const MIN: i32, const MAX: i32, const STEP: i32> Stepped<MIN, MAX, STEP> {
    /// Converts a percentage to a fraction.
    pub fn fraction(self) -> f64 {
        f64::from(self.0) / 100.0
    }
}

impl<const MIN: i32, const MAX: i32, const STEP: i32> TryFrom<f64> for Stepped<MIN, MAX, STEP> {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        let Within::<MIN, MAX>(value) = value.try_into()?;
        if value.fract() == 0.0 {
            Ok(Self(value as i32))
        } else {
            Err("must be a whole number".into())
        }
    }
}

impl<const MIN: i32, const MAX: i32, const STEP: i32> Adjust for Stepped<MIN, MAX, STEP> {
    fn step(&mut self, by: i32) {
        self.0 = (self.0 + by * STEP).clamp(MIN, MAX);
    }

    fn show(&self) -> String {
        self.0.to_string()
    }
}

impl Adjust for bool {
    fn step(&mut self, _: i32) {
        *self ^= true;
    }

    fn show(&self) -> String {
        if *self { "On" } else { "Off" }.into()
    }
}

/// Declares an enum whose values a menu cycles through, each with its label.
macro_rules! choices {
    ($(#[$about:meta])* $name:ident { $($(#[$each:meta])* $value:ident: $label:literal,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum $name {
            $($(#[$each])* $value,)*
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$value,)*];
        }

        impl super::Adjust for $name {
            fn step(&mut self, by: i32) {
                *self = Self::ALL[(*self as i32 + by).rem_euclid(Self::ALL.len() as i32) as usize];
            }

            fn show(&self) -> String {
                [$($label,)*][*self as usize].into()
            }
        }
    };
}
pub(super) use choices;
