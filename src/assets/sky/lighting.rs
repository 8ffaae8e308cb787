//! Bakes a panorama into image-based lighting: a sun, diffuse light, reflections, haze and a
//! backdrop, all at one exposure.

use std::f32::consts::PI;

use glam::Vec3;

use super::haze::Haze;
use super::panorama::{self, Panorama};
use super::radiance::{Radiance, to_half_floats};
use super::sun::Sun;
use super::{harmonics, prefilter};
use crate::assets::color::luminance;
use crate::assets::image::Image;
use crate::assets::look::LookParams;

/// A baked sky. Every value is already multiplied by the exposure, so a sunlit white wall is near
/// 2.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Sky {
    /// The panorama that is drawn behind the city, including the sun.
    pub backdrop: Image<Radiance>,
    /// The prefiltered cube map of the sky without its sun: six faces for each step of roughness
    /// from 0 to 1.
    pub reflections: Vec<[Image<Radiance>; 6]>,
    pub light: SkyLight,
}

/// The parts of a sky's lighting that are uniforms and not textures.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct SkyLight {
    /// The radiance of a white matt surface, as spherical harmonics of its normal.
    pub diffuse: [Vec3; 9],
    /// The horizon's colour, as a Fourier series of the bearing.
    pub haze: [Vec3; 9],
    /// The sine of the elevation at which the haze ends.
    pub haze_top: f32,
    /// The unit vector to the sun, before a [`LookParams`] lifts or turns it.
    pub sun_direction: Vec3,
    /// The sun's irradiance on a surface that faces it. Zero under cloud and at night.
    pub sun_irradiance: Vec3,
    /// How far the city's lights are on, from 0 by day to 1 at night.
    pub lights: f32,
    pub is_raining: bool,
}

/// The choices that go into baking a panorama.
#[derive(Clone, Copy)]
pub struct SkyOptions {
    pub time_of_day: TimeOfDay,
    /// Exposure compensation (stops).
    pub exposure: f32,
    /// An extra turn about the vertical (degrees).
    pub turn: f32,
    /// The elevation at which the haze ends (degrees).
    pub haze: f32,
    /// Whether the panorama is a photograph, whose night is tinted as the eye would see it.
    pub is_photograph: bool,
    pub is_raining: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeOfDay {
    Day,
    Dusk,
    Night,
}

/// The bearing straight down the main avenue, behind a player at the start (degrees from +x towards
/// +z).
const BEARING_BEHIND_START: f32 = 180.0;
/// The limit on the sun's irradiance over the sky's. With a higher ratio, shade turns black.
const MAX_SUN_TO_SKY: f32 = 7.0;
/// The limit on a pixel that lights the city, as a multiple of the sky's median. Without it, lamps
/// and hot pixels would dominate the exposure.
const MAX_LIGHT_TO_MEDIAN: f32 = 200.0;
/// The limit on any pixel after exposure. It is far inside a half float's range.
const MAX_DRAWN_RADIANCE: f32 = 600.0;
/// The exposure is chosen to bring the metered irradiance to this value.
const TARGET_IRRADIANCE: f32 = 2.1;

/// Lighting is computed from a copy of the panorama that is at most this wide (pixels).
const MAX_LIGHT_MAP_WIDTH: usize = 512;

impl Default for SkyOptions {
    fn default() -> Self {
        Self {
            time_of_day: TimeOfDay::Day,
            exposure: 0.0,
            turn: 0.0,
            haze: 3.5,
            is_photograph: true,
            is_raining: false,
        }
    }
}

impl Sky {
    pub fn new(panorama: Panorama, options: SkyOptions) -> Self {
        let sun = Sun::find(&panorama);
        let mut light = panorama.clone();
        let casts_shadows = sun.casts_shadows() && options.time_of_day != TimeOfDay::Night;
        let sunlight = if casts_shadows { sun.extract(&mut light) } else { Vec3::ZERO };

        let median = light.median();
        light = light.mapped(|pixel| match median {
            // A black sky is replaced by a dim uniform one, so that the city can still be seen.
            0.0 => Vec3::splat(luminance(sunlight).max(1.0) / (PI * MAX_SUN_TO_SKY)),
            _ => capped(pixel, MAX_LIGHT_TO_MEDIAN * median),
        });
        light = light.shrunk_to(MAX_LIGHT_MAP_WIDTH);
        let skylight = luminance(light.irradiance(Vec3::Y));
        let max_sun_to_sky =
            if options.time_of_day == TimeOfDay::Dusk { 0.9 } else { MAX_SUN_TO_SKY };
        let sunlight = sunlight * (max_sun_to_sky * skylight / luminance(sunlight)).min(1.0);

        let (dimming, lights) = match options.time_of_day {
            TimeOfDay::Day => (1.0, 0.0),
            TimeOfDay::Dusk => (0.3, 1.0),
            TimeOfDay::Night => (0.17, 1.0),
        };
        // A city is mostly in shade, so the metering counts only part of the sun.
        let exposure = TARGET_IRRADIANCE * dimming * options.exposure.exp2()
            / (skylight + 0.22 * luminance(sunlight));
        let bearing =
            (BEARING_BEHIND_START + LookParams::default().sun_bearing + options.turn).to_radians();
        let turn = bearing - sun.direction.z.atan2(sun.direction.x);
        // A camera records night as a muddy brown, but the eye sees it as blue.
        let night_tint = |pixel: Vec3| match options.time_of_day {
            TimeOfDay::Night if options.is_photograph => {
                pixel.lerp(Vec3::splat(luminance(pixel)), 0.55) * Vec3::new(0.66, 0.98, 1.75)
            }
            _ => pixel,
        };
        let turn_and_expose = |panorama: Panorama| {
            panorama
                .turned(turn)
                .mapped(|pixel| capped(night_tint(pixel) * exposure, MAX_DRAWN_RADIANCE))
        };

        // At dusk the sun and the sky are both red. Cooler shade keeps the city from being one hue.
        let shade_tint = if options.time_of_day == TimeOfDay::Dusk {
            Vec3::new(0.66, 1.15, 1.5)
        } else {
            Vec3::ONE
        };
        let light = turn_and_expose(light);
        let haze = Haze::measure(&light, options.haze.to_radians());
        let light = haze.composite(&light);

        Self {
            backdrop: turn_and_expose(panorama).image().map(to_half_floats),
            light: SkyLight {
                diffuse: harmonics::diffuse(&light).map(|term| term * shade_tint),
                haze: haze.series,
                haze_top: haze.top,
                sun_direction: panorama::direction_at(bearing, sun.direction.y.asin()),
                sun_irradiance: sunlight * exposure,
                lights,
                is_raining: options.is_raining,
            },
            reflections: prefilter::prefiltered_cube(light),
        }
    }
}

/// Scales `color` down until no channel is over `max`, which keeps its hue.
fn capped(color: Vec3, max: f32) -> Vec3 {
    color * (max / color.max_element()).min(1.0)
}
