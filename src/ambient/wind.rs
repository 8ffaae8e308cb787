//! Models the wind as a field of value noise that scrolls across the city, at about 23 m/s.

use glam::{DVec3, IVec2, Vec2, Vec3};

use crate::math::noise;

/// The acceleration that the wind gives a cable at `place` (m/s²).
pub fn wind(place: DVec3, seconds: f64) -> Vec3 {
    const CELLS: IVec2 = IVec2::splat(64);
    let drift = (seconds / 110.0).fract() as f32;
    let uv = Vec2::new(place.x as f32, place.z as f32) / 2500.0 - Vec2::new(drift, 0.0);
    Vec3::new(0.7 + 1.3 * noise::value(uv, CELLS, 1), 0.0, 0.4 + 1.3 * noise::value(uv, CELLS, 2))
}
