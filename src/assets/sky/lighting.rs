//! Bakes a panorama into image-based lighting: a sun, diffuse light, reflections, haze and a
//! backdrop, all at one exposure.

use std::f32::consts::PI;

use glam::Vec3;

use super::haze::Haze;
use super::panorama::{self, Panorama};
use super::radiance::{Radiance, halves};
use super::sun::Sun;
use super::{harmonics, prefilter};
use crate::assets::color::luminance;
use crate::assets::image::Image;
use crate::assets::look_file::LookParams;

/// Everything is already multiplied by the exposure, so a sunlit white wall is near 2.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Sky {
    /// The panorama as it is seen, sun and all.
    pub backdrop: Image<Radiance>,
    /// The sky without its sun, as a cube's six faces, for each step of roughness from 0 to 1.
    pub reflections: Vec<[Image<Radiance>; 6]>,
    pub light: SkyLight,
}

/// What a sky comes to in a few numbers.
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
    /// On a surface that faces it. Zero under cloud and at night.
    pub sun_irradiance: Vec3,
    /// From 0 by day to 1 when the city's lights are all on.
    pub lights: f32,
}

/// How a panorama is to be used.
#[derive(Clone, Copy)]
pub struct Treatment {
    pub hour: Hour,
    /// In stops.
    pub exposure: f32,
    /// In degrees, as is `haze`.
    pub turn: f32,
    pub haze: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hour {
    Day,
    Dusk,
    Night,
}

/// From +x towards +z (degrees): straight down the main avenue, behind a player at the start.
const BEHIND_THE_START: f32 = 180.0;
/// The sun's irradiance over the sky's. Any more and shade turns black.
const HARSHEST_SUN: f32 = 7.0;
/// The brightest that a pixel may light the city, over the sky's median. Lamps and stray hot
/// pixels would otherwise take the whole exposure.
const BRIGHTEST_LIGHT: f32 = 200.0;
/// The brightest that a pixel is drawn, once exposed. It is far inside a half float's range.
const BRIGHTEST_DRAWN: f32 = 600.0;
/// The metered irradiance, once exposed.
const KEY: f32 = 2.1;

const WIDEST_LIGHT: usize = 512;

impl Default for Treatment {
    fn default() -> Self {
        Self { hour: Hour::Day, exposure: 0.0, turn: 0.0, haze: 3.5 }
    }
}

impl Sky {
    pub fn new(panorama: Panorama, treatment: Treatment) -> Self {
        let sun = Sun::find(&panorama);
        let mut light = panorama.clone();
        let shines = sun.shines() && treatment.hour != Hour::Night;
        let sunlight = if shines { sun.extract(&mut light) } else { Vec3::ZERO };

        let median = light.median();
        light = light.mapped(|pixel| match median {
            // A black sky is taken for a dim even one, so that there is something to see by.
            0.0 => Vec3::splat(luminance(sunlight).max(1.0) / (PI * HARSHEST_SUN)),
            _ => capped(pixel, BRIGHTEST_LIGHT * median),
        });
        light = light.within(WIDEST_LIGHT);
        let skylight = luminance(light.irradiance(Vec3::Y));
        let harshest = if treatment.hour == Hour::Dusk { 0.9 } else { HARSHEST_SUN };
        let sunlight = sunlight * (harshest * skylight / luminance(sunlight)).min(1.0);

        // A city is mostly shade, so the meter counts only part of the sun.
        let (dimming, lights) = match treatment.hour {
            Hour::Day => (1.0, 0.0),
            Hour::Dusk => (0.3, 1.0),
            Hour::Night => (0.17, 1.0),
        };
        let exposure =
            KEY * dimming * treatment.exposure.exp2() / (skylight + 0.22 * luminance(sunlight));
        let bearing =
            (BEHIND_THE_START + LookParams::default().sun_bearing + treatment.turn).to_radians();
        let turn = bearing - sun.direction.z.atan2(sun.direction.x);
        // A camera records night as a muddy brown, but the eye sees it as blue.
        let cast = |pixel: Vec3| match treatment.hour {
            Hour::Night => {
                pixel.lerp(Vec3::splat(luminance(pixel)), 0.55) * Vec3::new(0.66, 0.98, 1.75)
            }
            _ => pixel,
        };
        let finish = |panorama: Panorama| {
            panorama.turned(turn).mapped(|pixel| capped(cast(pixel) * exposure, BRIGHTEST_DRAWN))
        };

        // At dusk the sun and the sky are both red. Cooler shade keeps the city from being one hue.
        let shade =
            if treatment.hour == Hour::Dusk { Vec3::new(0.66, 1.15, 1.5) } else { Vec3::ONE };
        let light = finish(light);
        let haze = Haze::measure(&light, treatment.haze.to_radians());
        let light = haze.veil(&light);

        Self {
            backdrop: finish(panorama).image().map(halves),
            light: SkyLight {
                diffuse: harmonics::diffuse(&light).map(|term| term * shade),
                haze: haze.series,
                haze_top: haze.top,
                sun_direction: panorama::towards(bearing, sun.direction.y.asin()),
                sun_irradiance: sunlight * exposure,
                lights,
            },
            reflections: prefilter::cube(light),
        }
    }
}

/// `color` dimmed until no channel is over `most`. Its hue holds.
fn capped(color: Vec3, most: f32) -> Vec3 {
    color * (most / color.max_element()).min(1.0)
}
