//! The built-in skies. Each is generated as a panorama, and then baked like a downloaded one.

use glam::Vec3;

use super::atmosphere::Atmosphere;
use super::clouds::Clouds;
use super::lighting::{Sky, SkyOptions, TimeOfDay};
use super::panorama::Panorama;

pub struct Preset {
    pub name: &'static str,
    time_of_day: TimeOfDay,
    /// In degrees.
    sun_elevation: f32,
    /// The Mie scattering coefficient at sea level (1/km).
    dust: f32,
    cloud_cover: f32,
    seed: u32,
}

pub const PRESETS: [Preset; 4] = [
    Preset {
        name: "golden",
        time_of_day: TimeOfDay::Day,
        sun_elevation: 5.0,
        dust: 0.014,
        cloud_cover: 0.36,
        seed: 3,
    },
    Preset {
        name: "noon",
        time_of_day: TimeOfDay::Day,
        sun_elevation: 56.0,
        dust: 0.012,
        cloud_cover: 0.34,
        seed: 5,
    },
    Preset {
        name: "dusk",
        time_of_day: TimeOfDay::Dusk,
        sun_elevation: 1.2,
        dust: 0.012,
        cloud_cover: 0.33,
        seed: 8,
    },
    // Moonlight is scattered just as sunlight is, so at night the sun stands in for the moon.
    Preset {
        name: "night",
        time_of_day: TimeOfDay::Night,
        sun_elevation: 24.0,
        dust: 0.004,
        cloud_cover: 0.22,
        seed: 11,
    },
];

/// The sun's irradiance above the atmosphere. At this scale its disc overflows a half float, as a
/// photographed sun does.
const SUN_IRRADIANCE: f32 = 400.0;
/// The sun's angular radius (radians).
const SUN_RADIUS: f32 = 0.006;
/// A generated night has no city glow near its horizon, so it is darkened to look like night (stops).
const NIGHT_EXPOSURE: f32 = -1.5;

impl Preset {
    pub fn sky(&self, width: usize) -> Sky {
        let exposure = if self.time_of_day == TimeOfDay::Night { NIGHT_EXPOSURE } else { 0.0 };
        let options =
            SkyOptions { time_of_day: self.time_of_day, exposure, ..SkyOptions::default() };
        Sky::new(self.panorama(width), options)
    }

    pub fn panorama(&self, width: usize) -> Panorama {
        let air = Atmosphere::new(self.sun_elevation.to_radians(), self.dust);
        let clouds = Clouds::new(&air, self.cloud_cover, self.seed);
        let mut panorama = Panorama::from_directions(width, |direction| match direction.y {
            ..0.0 => air.radiance(direction) * SUN_IRRADIANCE,
            _ => clouds.over(air.radiance(direction), direction) * SUN_IRRADIANCE,
        });

        // The sun's disc is antialiased over one pixel, and normalised so that its energy does not
        // depend on the panorama's width.
        let pixel = std::f32::consts::TAU / width as f32;
        let coverage = |direction: Vec3| {
            ((SUN_RADIUS - direction.distance(air.sun)) / pixel + 0.8).clamp(0.0, 1.0)
        };
        let rows = panorama.patches_where(|height| (height - air.sun.y).abs() < SUN_RADIUS + pixel);
        let disc: Vec<_> = rows.filter(|patch| coverage(patch.direction) > 0.0).collect();
        let area: f32 =
            disc.iter().map(|patch| coverage(patch.direction) * patch.solid_angle).sum();
        let radiance = air.sunlight(0.5) * SUN_IRRADIANCE / area;
        for patch in disc {
            panorama.pixels_mut()[patch.index] += radiance * coverage(patch.direction);
        }
        panorama
    }
}
