//! The pixel format in which the GPU takes a sky.

use glam::Vec3;
use half::f16;

/// RGBA in half floats.
pub type Radiance = [f16; 4];

pub fn to_half_floats(color: Vec3) -> Radiance {
    color.extend(1.0).to_array().map(f16::from_f32)
}
