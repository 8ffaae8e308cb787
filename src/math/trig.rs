//! Trigonometry through `libm`, which rounds alike on every platform. Angles are radians.

use glam::{DVec2, DVec3};
pub use libm::{atan2, cos, exp, sin};

/// The horizontal unit vector at `angle` from +x towards +z.
pub fn heading(angle: f64) -> DVec3 {
    DVec3::new(cos(angle), 0.0, sin(angle))
}

/// The unit vector at the angle `elevation` above the horizontal unit vector `heading`.
pub fn raised(heading: DVec3, elevation: f64) -> DVec3 {
    heading * cos(elevation) + DVec3::Y * sin(elevation)
}

/// The angle between two vectors, accurate for small angles too.
pub fn angle_between(a: DVec3, b: DVec3) -> f64 {
    atan2(a.cross(b).length(), a.dot(b))
}

/// The angle from `from` to `to` about the unit vector `axis`, as seen along it.
pub fn angle_about(axis: DVec3, from: DVec3, to: DVec3) -> f64 {
    atan2(axis.dot(from.cross(to)), from.dot(to) - from.dot(axis) * to.dot(axis))
}

/// Rotates `vector` by `angle` about the unit vector `axis`, by Rodrigues' formula.
pub fn rotated(vector: DVec3, axis: DVec3, angle: f64) -> DVec3 {
    let along = axis * vector.dot(axis);
    along + (vector - along) * cos(angle) + axis.cross(vector) * sin(angle)
}

/// The bearing of `direction` from +x towards +z, and its elevation.
pub fn angles(direction: DVec3) -> DVec2 {
    DVec2::new(atan2(direction.z, direction.x), atan2(direction.y, direction.with_y(0.0).length()))
}
