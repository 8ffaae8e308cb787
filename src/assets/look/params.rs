//! Applies a look's parameters to the sun, and describes each of them for its slider.

use std::ops::RangeInclusive;

use glam::{Quat, Vec3};

use super::keys::LookParams;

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
