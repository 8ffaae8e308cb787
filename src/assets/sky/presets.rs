//! The built-in skies. Each is generated as a panorama, and then baked like a downloaded one.

use glam::Vec3;

use super::atmosphere::Atmosphere;
use super::clouds::{Clouds, OVERCAST};
use super::lighting::{Sky, SkyOptions, TimeOfDay};
use super::panorama::Panorama;
use crate::assets::color::luminance;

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

pub const PRESETS: [Preset; 5] = [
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
        cloud_cover: 0.42,
        seed: 11,
    },
    Preset {
        name: "rain",
        time_of_day: TimeOfDay::Night,
        sun_elevation: 30.0,
        dust: 0.03,
        cloud_cover: 0.85,
        seed: 14,
    },
];

/// The sun's irradiance above the atmosphere. At this scale its disc overflows a half float, as a
/// photographed sun does.
const SUN_IRRADIANCE: f32 = 400.0;
/// The sun's angular radius (radians).
const SUN_RADIUS: f32 = 0.006;
/// The exposure of a clear night, and of a rainy evening (stops).
const NIGHT_EXPOSURES: [f32; 2] = [-0.9, 0.2];
/// The colour of the sky on each, for each unit of its brightness by day.
const NIGHT_TINTS: [Vec3; 2] = [Vec3::new(0.34, 0.62, 1.75), Vec3::new(0.62, 0.95, 1.4)];
/// The light of the city on the clouds and on the haze, over the brightness of the sky overhead.
const CITY_GLOW: Vec3 = Vec3::new(2.3, 1.15, 0.85);

impl Preset {
    pub fn sky(&self, width: usize) -> Sky {
        let (time_of_day, is_raining) = (self.time_of_day, self.is_raining());
        let exposure = if time_of_day == TimeOfDay::Night {
            NIGHT_EXPOSURES[usize::from(is_raining)]
        } else {
            0.0
        };
        let options = SkyOptions {
            time_of_day,
            exposure,
            is_raining,
            is_photograph: false,
            ..SkyOptions::default()
        };
        Sky::new(self.panorama(width), options)
    }

    fn is_raining(&self) -> bool {
        self.cloud_cover > OVERCAST
    }

    pub fn panorama(&self, width: usize) -> Panorama {
        let air = Atmosphere::new(self.sun_elevation.to_radians(), self.dust);
        let (clouds, overhead) =
            (Clouds::new(&air, self.cloud_cover, self.seed), luminance(air.radiance(Vec3::Y)));
        let mut panorama = Panorama::from_directions(width, |direction| {
            let (radiance, cloud) = match direction.y {
                ..0.0 => (air.radiance(direction), 0.0),
                _ => clouds.over(air.radiance(direction), direction),
            };
            if self.time_of_day != TimeOfDay::Night {
                return radiance * SUN_IRRADIANCE;
            }
            // The root flattens the bright horizon and the bright clouds of the day.
            let moonlit = NIGHT_TINTS[usize::from(self.is_raining())]
                * (luminance(radiance) * overhead).sqrt();
            let glow = (cloud + 0.9 * (-9.0 * direction.y.abs()).exp())
                * if self.is_raining() { 0.3 } else { 1.0 };
            (moonlit + CITY_GLOW * (overhead * glow)) * SUN_IRRADIANCE
        });
        if self.is_raining() {
            return panorama;
        }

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
