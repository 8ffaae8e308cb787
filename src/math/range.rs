//! The one check of a number that a person has written against its range.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::Deserialize;

/// `number`, or else the rule that it breaks. NaN is in no range.
pub fn within<T: PartialOrd + Display>(number: T, range: &RangeInclusive<T>) -> Result<T, String> {
    if range.contains(&number) {
        Ok(number)
    } else {
        Err(format!("must be from {} to {}", range.start(), range.end()))
    }
}

/// A number that is checked as it is read, so that an error carries its line.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub struct Within<const LEAST: i32, const MOST: i32>(pub f64);

impl<const LEAST: i32, const MOST: i32> Within<LEAST, MOST> {
    pub fn single(self) -> f32 {
        self.0 as f32
    }
}

impl<const LEAST: i32, const MOST: i32> TryFrom<f64> for Within<LEAST, MOST> {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        within(number, &(LEAST.into()..=MOST.into())).map(Self)
    }
}
