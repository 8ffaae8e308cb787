//! The kinds of value that a setting has, and how a menu steps through them.

use serde::{Deserialize, Serialize};

use crate::math::Within;

pub trait Adjust {
    /// `by` is 1 or -1.
    fn step(&mut self, by: i32);
    fn show(&self) -> String;
}

/// A whole number from `LEAST` to `MOST`, which a menu changes by `STEP`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct Whole<const LEAST: i32, const MOST: i32, const STEP: i32>(pub i32);

impl<const LEAST: i32, const MOST: i32, const STEP: i32> Whole<LEAST, MOST, STEP> {
    /// Taken as a percentage.
    pub fn share(self) -> f64 {
        f64::from(self.0) / 100.0
    }
}

impl<const LEAST: i32, const MOST: i32, const STEP: i32> TryFrom<f64> for Whole<LEAST, MOST, STEP> {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        let Within::<LEAST, MOST>(value) = value.try_into()?;
        if value.fract() == 0.0 {
            Ok(Self(value as i32))
        } else {
            Err("must be a whole number".into())
        }
    }
}

impl<const LEAST: i32, const MOST: i32, const STEP: i32> Adjust for Whole<LEAST, MOST, STEP> {
    fn step(&mut self, by: i32) {
        self.0 = (self.0 + by * STEP).clamp(LEAST, MOST);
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

/// Declares an enum whose values a menu cycles through, each with its words.
macro_rules! choices {
    ($(#[$about:meta])* $name:ident { $($(#[$each:meta])* $value:ident: $words:literal,)* }) => {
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
                [$($words,)*][*self as usize].into()
            }
        }
    };
}
pub(super) use choices;
