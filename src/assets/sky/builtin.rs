//! The skies that need no download. They are panoramas like any other.

use glam::Vec3;

use super::atmosphere::Atmosphere;
use super::clouds::Clouds;
use super::lighting::{Hour, Sky, Treatment};
use super::panorama::Panorama;

pub struct Preset {
    pub name: &'static str,
    hour: Hour,
    /// The sun's (degrees).
    elevation: f32,
    /// Scattering by dust at sea level (1/km).
    dust: f32,
    cover: f32,
    seed: u32,
}

pub const PRESETS: [Preset; 3] = [
    Preset { name: "golden", hour: Hour::Day, elevation: 5.0, dust: 0.014, cover: 0.36, seed: 3 },
    Preset { name: "noon", hour: Hour::Day, elevation: 56.0, dust: 0.012, cover: 0.34, seed: 5 },
    Preset { name: "dusk", hour: Hour::Dusk, elevation: 1.2, dust: 0.012, cover: 0.33, seed: 8 },
];

/// The sun's irradiance above the air. At this scale its disc overflows a half float, as a
/// photographed one does.
const SUN: f32 = 400.0;
/// In radians.
const SUN_RADIUS: f32 = 0.006;

impl Preset {
    pub fn sky(&self, width: usize) -> Sky {
        Sky::new(self.panorama(width), Treatment { hour: self.hour, ..Treatment::default() })
    }

    pub fn panorama(&self, width: usize) -> Panorama {
        let air = Atmosphere::new(self.elevation.to_radians(), self.dust);
        let clouds = Clouds::new(&air, self.cover, self.seed);
        let mut panorama = Panorama::from_directions(width, |direction| match direction.y {
            ..0.0 => air.radiance(direction) * SUN,
            _ => clouds.over(air.radiance(direction), direction) * SUN,
        });

        // The disc's edge is soft over a pixel, and its energy is the same at any width.
        let pixel = std::f32::consts::TAU / width as f32;
        let coverage = |direction: Vec3| {
            ((SUN_RADIUS - direction.distance(air.sun)) / pixel + 0.8).clamp(0.0, 1.0)
        };
        let rows = panorama.patches(|height| (height - air.sun.y).abs() < SUN_RADIUS + pixel);
        let disc: Vec<_> = rows.filter(|patch| coverage(patch.direction) > 0.0).collect();
        let area: f32 =
            disc.iter().map(|patch| coverage(patch.direction) * patch.solid_angle).sum();
        let radiance = air.sunlight(0.5) * SUN / area;
        for patch in disc {
            panorama.pixels_mut()[patch.index] += radiance * coverage(patch.direction);
        }
        panorama
    }
}
