//! A clear sky's radiance, from single Rayleigh and Mie scattering over a spherical Earth. Lengths
//! are in kilometres.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Vec2, Vec3};

use super::panorama::direction_at;
use crate::assets::image::Image;

pub const EARTH_RADIUS: f32 = 6360.0;
const ATMOSPHERE_HEIGHT: f32 = 70.0;
/// The Rayleigh scattering coefficient at sea level, in red, green and blue (1/km).
const RAYLEIGH: Vec3 = Vec3::new(5.8e-3, 13.5e-3, 33.1e-3);
/// The ozone's absorption coefficient where the ozone is densest (1/km).
const OZONE: Vec3 = Vec3::new(1.3e-3, 2.75e-3, 0.1e-3);
/// A constant that stands in for multiple scattering. Without its blue, the horizon under a low sun
/// is olive.
const MULTIPLE_SCATTERING: Vec3 = Vec3::new(0.07, 0.11, 0.22);
/// The width and height of the lookup tables of scattered light.
const TABLE_SIZE: usize = 48;

/// The atmosphere, lit by a sun of unit irradiance at bearing zero.
pub struct Atmosphere {
    pub sun: Vec3,
    /// The Mie scattering coefficient of dust and droplets at sea level (1/km).
    dust: f32,
    /// Lookup tables of the Rayleigh and the Mie in-scattering along each view ray, before the
    /// phase functions. Bearing runs across a table, and the square root of elevation runs down.
    scattered: [Image<Vec3>; 2],
}

impl Atmosphere {
    pub fn new(sun_elevation: f32, dust: f32) -> Self {
        let sun = direction_at(0.0, sun_elevation);
        let both = Image::from_fn(TABLE_SIZE, TABLE_SIZE, |x, y| {
            let [across, down] = [x, y].map(|index| index as f32 / (TABLE_SIZE - 1) as f32);
            scatter(direction_at(PI * across, FRAC_PI_2 * down * down), sun, dust)
        });
        Self { sun, dust, scattered: [0, 1].map(|kind| both.map(|pair| pair[kind])) }
    }

    /// The fraction of sunlight that reaches `altitude`.
    pub fn sunlight(&self, altitude: f32) -> Vec3 {
        transmittance(Vec3::Y * (EARTH_RADIUS + altitude), self.sun, self.dust)
    }

    pub fn radiance(&self, direction: Vec3) -> Vec3 {
        let table_position = Vec2::new(
            direction.z.atan2(direction.x).abs() / PI,
            (direction.y.clamp(0.0, 1.0).asin() / FRAC_PI_2).sqrt(),
        );
        let uv = (table_position * (TABLE_SIZE - 1) as f32 + 0.5) / TABLE_SIZE as f32;
        let cosine = direction.dot(self.sun);
        // The constants added to the two phase functions stand in for multiple scattering.
        let rayleigh_phase = 3.0 / (16.0 * PI) * (1.0 + cosine * cosine) + 0.04;
        self.scattered[0].sample(uv) * rayleigh_phase
            + self.scattered[1].sample(uv) * (henyey_greenstein(cosine, 0.76) + 0.02)
    }
}

/// The Henyey-Greenstein phase function. An `asymmetry` near 1 scatters mostly forwards.
pub fn henyey_greenstein(cosine: f32, asymmetry: f32) -> f32 {
    let spread = 1.0 + asymmetry * asymmetry - 2.0 * asymmetry * cosine;
    (1.0 - asymmetry * asymmetry) / (4.0 * PI * spread * spread.sqrt())
}

/// The distance at which a ray from `origin` leaves a sphere about the Earth's centre. `origin` is
/// inside the sphere.
pub fn distance_to_sphere(origin: Vec3, direction: Vec3, radius: f32) -> f32 {
    let (along, height) = (origin.dot(direction), origin.length());
    (along * along + (radius - height) * (radius + height)).max(0.0).sqrt() - along
}

/// Ray-marches the Rayleigh and the Mie in-scattering along one view ray.
fn scatter(direction: Vec3, sun: Vec3, dust: f32) -> [Vec3; 2] {
    let (mut sums, mut optical_depth) = ([Vec3::ZERO; 2], Vec3::ZERO);
    for (point, length) in march(Vec3::Y * (EARTH_RADIUS + 0.1), direction, 32) {
        let (scattering, extinction) = coefficients_at(point, dust);
        let arriving =
            transmittance(point, sun, dust) + MULTIPLE_SCATTERING * (sun.y + 0.03).sqrt();
        let light = arriving * (-optical_depth - extinction * (length / 2.0)).exp() * length;
        sums = [0, 1].map(|kind| sums[kind] + scattering[kind] * light);
        optical_depth += extinction * length;
    }
    sums
}

/// The fraction of light that survives between `from` and space (the Beer-Lambert law).
fn transmittance(from: Vec3, direction: Vec3, dust: f32) -> Vec3 {
    (-march(from, direction, 12)
        .map(|(point, length)| coefficients_at(point, dust).1 * length)
        .sum::<Vec3>())
    .exp()
}

/// Returns the midpoint and length of each step to the top of the atmosphere. The first steps are
/// short, because the air there is dense.
fn march(origin: Vec3, direction: Vec3, steps: u32) -> impl Iterator<Item = (Vec3, f32)> {
    let total_length = distance_to_sphere(origin, direction, EARTH_RADIUS + ATMOSPHERE_HEIGHT);
    (0..steps).map(move |step| {
        let [near, far] =
            [step, step + 1].map(|it| total_length * (it as f32 / steps as f32).powi(2));
        (origin + direction * f32::midpoint(near, far), far - near)
    })
}

/// Returns the Rayleigh and Mie scattering coefficients at `point`, and the total extinction.
fn coefficients_at(point: Vec3, dust: f32) -> ([Vec3; 2], Vec3) {
    let altitude = (point.length() - EARTH_RADIUS).max(0.0);
    let scattering =
        [RAYLEIGH * (-altitude / 8.0).exp(), Vec3::splat(dust * (-altitude / 1.2).exp())];
    let ozone = OZONE * (1.0 - (altitude - 25.0).abs() / 15.0).max(0.0);
    (scattering, scattering[0] + scattering[1] * 1.1 + ozone)
}
