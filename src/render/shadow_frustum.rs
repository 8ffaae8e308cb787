//! Fits the sun's orthographic projection around the city.

use glam::{Mat3, Mat4, UVec2, Vec3};

/// The room that is left around every box, so that the PCF filter never reads past the edge (m).
const MARGIN: f32 = 2.0;

#[derive(Clone, Copy)]
pub struct ShadowFrustum {
    /// The unit vector towards the sun that the frustum was fitted for.
    pub to_sun: Vec3,
    pub projection: Mat4,
    /// The longer side of one shadow-map texel (m).
    pub texel_size: f32,
}

impl ShadowFrustum {
    /// The tightest frustum around `boxes` that keeps the map's long axis level.
    pub fn fit(boxes: impl Iterator<Item = [Vec3; 2]>, to_sun: Vec3, map_size: UVec2) -> Self {
        let right = Vec3::Y.cross(to_sun).normalize_or(Vec3::X);
        let to_light_space = Mat3::from_cols(right, to_sun.cross(right), -to_sun).transpose();
        let (min, max) = boxes.fold((Vec3::NEG_ONE, Vec3::ONE), |(min, max), [low, high]| {
            let center = to_light_space * low.midpoint(high);
            let half_size = to_light_space.abs() * (high - low) / 2.0 + MARGIN;
            (min.min(center - half_size), max.max(center + half_size))
        });
        let to_clip = Mat4::from_scale(Vec3::new(2.0, 2.0, 1.0) / (max - min))
            * Mat4::from_translation(-min.midpoint(max).with_z(min.z));
        Self {
            to_sun,
            projection: to_clip * Mat4::from_mat3(to_light_space),
            texel_size: ((max - min).truncate() / map_size.as_vec2()).max_element(),
        }
    }
}
