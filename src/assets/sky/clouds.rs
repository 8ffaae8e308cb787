//! Two sheets of cloud, heaped and wispy, lit from the side.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::atmosphere::{Atmosphere, EARTH, exit, forward};
use crate::math::noise::{fractal, smoothstep};

/// The altitudes of the two sheets (km).
const HEAPS: f32 = 2.2;
const WISPS: f32 = 8.0;

pub struct Clouds {
    /// From 0 for a clear sky to 1 for a covered one.
    cover: f32,
    seed: u32,
    sun: Vec3,
    /// The sunlight on the heaps and on the wisps.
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
            sunlight: [HEAPS, WISPS].map(|it| air.sunlight(it)),
            skylight,
        }
    }

    /// The clear sky's `radiance` in `direction`, with the clouds in front of it.
    pub fn over(&self, radiance: Vec3, direction: Vec3) -> Vec3 {
        let cosine = direction.dot(self.sun);
        let glow = 0.075 + 0.4 * forward(cosine, 0.6);
        // The sun is left a gap to shine through.
        let gap = smoothstep(0.998, 0.975, cosine);
        let sheet = |altitude: f32, fading: f32| {
            let distance = exit(Vec3::Y * EARTH, direction, EARTH + altitude);
            (direction.xz() * distance, gap * (-distance / fading).exp())
        };

        let (place, clarity) = sheet(WISPS, 150.0);
        let wisps = self.sunlight[1] * glow + self.skylight;
        let radiance = radiance.lerp(wisps, self.wisps(place) * clarity);

        let (place, clarity) = sheet(HEAPS, 42.0);
        let depth = self.heaps(place, 7);
        if depth <= 0.0 {
            return radiance;
        }
        // A cloud is lit where there is less of it on the way to the sun.
        let sunward = (self.sun.xz() * 0.3 - place.normalize_or_zero() * 0.12 * self.sun.y)
            .clamp_length_max(0.3);
        let lit = (-7.0 * self.heaps(place + sunward, 5).max(0.0) - 3.0 * depth).exp();
        let heap = self.sunlight[0] * glow * (0.14 + 1.15 * lit) + self.skylight * (1.15 - depth);
        radiance.lerp(heap, smoothstep(0.0, 0.14, depth) * clarity)
    }

    /// Positive inside a cloud.
    fn heaps(&self, place: Vec2, octaves: u32) -> f32 {
        let uv = place.rotate(Vec2::new(0.8, 0.6)) / 140.0;
        fractal(uv, IVec2::splat(64), octaves, self.seed)
            + 0.4 * fractal(uv, IVec2::splat(16), 1, self.seed + 9)
            + self.cover
            - 0.5
    }

    fn wisps(&self, place: Vec2) -> f32 {
        let uv = place.rotate(Vec2::new(0.6, 0.8)) / 400.0;
        let bent = uv + 0.012 * fractal(uv, IVec2::splat(32), 2, self.seed + 20);
        0.5 * smoothstep(0.0, 0.8, fractal(bent, IVec2::new(16, 64), 5, self.seed + 30))
    }
}
