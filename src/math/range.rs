//! Range checks for numbers that a person has written, and a linear ramp.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::Deserialize;

/// Returns `number` if it is in `range`, or else a message that states the range. NaN is in no
/// range.
pub fn within<T: PartialOrd + Display>(number: T, range: &RangeInclusive<T>) -> Result<T, String> {
    if range.contains(&number) {
        Ok(number)
    } else {
        Err(format!("must be from {} to {}", range.start(), range.end()))
    }
}

/// Returns 0 up to `low` and 1 from `high`, rising linearly between them.
pub fn ramp(value: f64, low: f64, high: f64) -> f64 {
    if value <= low { 0.0 } else { ((value - low) / (high - low)).min(1.0) }
}

/// A number that is checked as it is read, so that an error carries its line.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "f64")]
pub struct Within<const MIN: i32, const MAX: i32>(pub f64);

impl<const MIN: i32, const MAX: i32> Within<MIN, MAX> {
    /// The number in single precision.
    pub fn single(self) -> f32 {
        self.0 as f32
    }
}

impl<const MIN: i32, const MAX: i32> TryFrom<f64> for Within<MIN, MAX> {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        within(number, &(MIN.into()..=MAX.into())).map(Self)
    }
}
