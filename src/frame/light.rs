//! A light that shines while the city's lights are on. It casts no shadow.

use glam::Vec3;

#[derive(Clone, Copy)]
pub struct Light {
    pub position: Vec3,
    /// Its light has faded to nothing at this distance (m).
    pub range: f32,
    /// The radiant intensity along `direction`.
    pub intensity: Vec3,
    /// The size of the source, which softens the inverse square close to it (m).
    pub radius: f32,
    pub direction: Vec3,
    /// The cosine of the angle from `direction` at which its light ends.
    pub cutoff: f32,
    /// The radius of the glare that is drawn round the source, or zero (m).
    pub halo_radius: f32,
    /// For a pair of lamps, the step from `position` to each.
    pub halo_spread: Vec3,
}

impl Light {
    pub fn spot(position: Vec3, intensity: Vec3, range: f32, direction: Vec3, cutoff: f32) -> Self {
        Self {
            position,
            range,
            intensity,
            radius: 1.5,
            direction,
            cutoff,
            halo_radius: 0.0,
            halo_spread: Vec3::ZERO,
        }
    }

    /// A light that shines equally every way.
    pub fn point(position: Vec3, intensity: Vec3, range: f32) -> Self {
        Self::spot(position, intensity, range, Vec3::Y, -1e3)
    }

    pub fn with_halos(self, halo_radius: f32, halo_spread: Vec3) -> Self {
        Self { halo_radius, halo_spread, ..self }
    }
}
