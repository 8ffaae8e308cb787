//! The clouds of the built-in skies: a cumulus layer and a cirrus layer, made of fractal noise.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::atmosphere::{Atmosphere, EARTH_RADIUS, distance_to_sphere, henyey_greenstein};
use crate::math::noise::{fractal, smoothstep};

/// The altitudes of the two layers (km).
const CUMULUS_ALTITUDE: f32 = 2.2;
const CIRRUS_ALTITUDE: f32 = 8.0;

/// A sky with more cover than this has no sun, and it rains.
pub const OVERCAST: f32 = 0.7;

pub struct Clouds {
    /// From 0 for a clear sky to 1 for a covered one.
    cover: f32,
    seed: u32,
    sun: Vec3,
    /// The sunlight that reaches the cumulus, and the cirrus.
    sunlight: [Vec3; 2],
    skylight: Vec3,
}

impl Clouds {
    pub fn new(air: &Atmosphere, cover: f32, seed: u32) -> Self {
        let skylight = air.radiance(Vec3::new(0.0, 0.6, 0.8));
        Self {
            cover,
            seed,
            sun: air.sun,
            sunlight: [CUMULUS_ALTITUDE, CIRRUS_ALTITUDE].map(|it| air.sunlight(it)),
            skylight,
        }
    }

    /// The clear sky's `radiance` in `direction`, with the clouds in front of it, and how thick the
    /// cumulus is there, from 0 to 1.
    pub fn over(&self, radiance: Vec3, direction: Vec3) -> (Vec3, f32) {
        let cosine = direction.dot(self.sun);
        let glow = 0.075 + 0.4 * henyey_greenstein(cosine, 0.6);
        // The clouds fade out near the sun, so that they hide it only in a covered sky.
        let gap = if self.cover > OVERCAST { 1.0 } else { smoothstep(0.998, 0.975, cosine) };
        let hit_layer = |altitude: f32, fade_distance: f32| {
            let distance =
                distance_to_sphere(Vec3::Y * EARTH_RADIUS, direction, EARTH_RADIUS + altitude);
            (direction.xz() * distance, gap * (-distance / fade_distance).exp())
        };

        let (position, visibility) = hit_layer(CIRRUS_ALTITUDE, 150.0);
        let cirrus = self.sunlight[1] * glow + self.skylight;
        let radiance = radiance.lerp(cirrus, self.cirrus_opacity(position) * visibility);

        let (position, visibility) = hit_layer(CUMULUS_ALTITUDE, 42.0);
        let density = self.cumulus_density(position, 7);
        if density <= 0.0 {
            return (radiance, 0.0);
        }
        // One more sample, towards the sun, approximates the cloud's self-shadowing.
        let sunward = (self.sun.xz() * 0.3 - position.normalize_or_zero() * 0.12 * self.sun.y)
            .clamp_length_max(0.3);
        let lit =
            (-7.0 * self.cumulus_density(position + sunward, 5).max(0.0) - 3.0 * density).exp();
        let cumulus =
            self.sunlight[0] * glow * (0.14 + 1.15 * lit) + self.skylight * (1.15 - density);
        let opacity = smoothstep(0.0, 0.14, density) * visibility;
        (radiance.lerp(cumulus, opacity), opacity * (0.25 + 1.5 * density).min(1.0))
    }

    /// The density is positive inside a cloud.
    fn cumulus_density(&self, position: Vec2, octaves: u32) -> f32 {
        let uv = position.rotate(Vec2::new(0.8, 0.6)) / 140.0;
        fractal(uv, IVec2::splat(64), octaves, self.seed)
            + 0.4 * fractal(uv, IVec2::splat(16), 1, self.seed + 9)
            + self.cover
            - 0.5
    }

    fn cirrus_opacity(&self, position: Vec2) -> f32 {
        let uv = position.rotate(Vec2::new(0.6, 0.8)) / 400.0;
        let warped = uv + 0.012 * fractal(uv, IVec2::splat(32), 2, self.seed + 20);
        0.5 * smoothstep(0.0, 0.8, fractal(warped, IVec2::new(16, 64), 5, self.seed + 30))
    }
}
