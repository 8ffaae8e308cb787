//! Sunlight scattered once by the air of a round Earth. Lengths are kilometres.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Vec2, Vec3};

use super::panorama::towards;
use crate::assets::image::Image;

pub const EARTH: f32 = 6360.0;
const DEPTH: f32 = 70.0;
/// Scattering by molecules at sea level, and absorption at the ozone's peak, in red, green, blue.
const RAYLEIGH: Vec3 = Vec3::new(5.8e-3, 13.5e-3, 33.1e-3);
const OZONE: Vec3 = Vec3::new(1.3e-3, 2.75e-3, 0.1e-3);
/// Light that has been scattered before. Without its blue, a low sun's horizon is olive.
const SKYLIGHT: Vec3 = Vec3::new(0.07, 0.11, 0.22);
const TABLE: usize = 48;

/// The air under a sun of unit irradiance at bearing zero.
pub struct Atmosphere {
    pub sun: Vec3,
    /// Scattering by dust and droplets at sea level.
    dust: f32,
    /// The light that molecules and that dust scatter along each line of sight, before their
    /// phase functions. Bearing runs across, and the square root of elevation down.
    scattered: [Image<Vec3>; 2],
}

impl Atmosphere {
    pub fn new(sun_elevation: f32, dust: f32) -> Self {
        let sun = towards(0.0, sun_elevation);
        let both = Image::from_fn(TABLE, TABLE, |x, y| {
            let [across, down] = [x, y].map(|index| index as f32 / (TABLE - 1) as f32);
            scatter(towards(PI * across, FRAC_PI_2 * down * down), sun, dust)
        });
        Self { sun, dust, scattered: [0, 1].map(|kind| both.map(|pair| pair[kind])) }
    }

    /// The share of sunlight that reaches `altitude`.
    pub fn sunlight(&self, altitude: f32) -> Vec3 {
        transmittance(Vec3::Y * (EARTH + altitude), self.sun, self.dust)
    }

    pub fn radiance(&self, direction: Vec3) -> Vec3 {
        let place = Vec2::new(
            direction.z.atan2(direction.x).abs() / PI,
            (direction.y.clamp(0.0, 1.0).asin() / FRAC_PI_2).sqrt(),
        );
        let uv = (place * (TABLE - 1) as f32 + 0.5) / TABLE as f32;
        let cosine = direction.dot(self.sun);
        // The constant stands in for light that is scattered more than once.
        let molecules = 3.0 / (16.0 * PI) * (1.0 + cosine * cosine) + 0.04;
        self.scattered[0].sample(uv) * molecules
            + self.scattered[1].sample(uv) * (forward(cosine, 0.76) + 0.02)
    }
}

/// The Henyey-Greenstein phase function, for particles that scatter forwards by `bias`.
pub fn forward(cosine: f32, bias: f32) -> f32 {
    let spread = 1.0 + bias * bias - 2.0 * bias * cosine;
    (1.0 - bias * bias) / (4.0 * PI * spread * spread.sqrt())
}

/// How far from `origin`, inside a sphere about the Earth's centre, a ray leaves it.
pub fn exit(origin: Vec3, direction: Vec3, radius: f32) -> f32 {
    let (along, height) = (origin.dot(direction), origin.length());
    (along * along + (radius - height) * (radius + height)).max(0.0).sqrt() - along
}

fn scatter(direction: Vec3, sun: Vec3, dust: f32) -> [Vec3; 2] {
    let (mut sums, mut depth) = ([Vec3::ZERO; 2], Vec3::ZERO);
    for (point, length) in march(Vec3::Y * (EARTH + 0.1), direction, 32) {
        let (scattering, extinction) = air(point, dust);
        let arriving = transmittance(point, sun, dust) + SKYLIGHT * (sun.y + 0.03).sqrt();
        let light = arriving * (-depth - extinction * (length / 2.0)).exp() * length;
        sums = [0, 1].map(|kind| sums[kind] + scattering[kind] * light);
        depth += extinction * length;
    }
    sums
}

fn transmittance(from: Vec3, direction: Vec3, dust: f32) -> Vec3 {
    (-march(from, direction, 12).map(|(point, length)| air(point, dust).1 * length).sum::<Vec3>())
        .exp()
}

/// The middle and length of each step to the top of the air. Near steps, in thick air, are short.
fn march(origin: Vec3, direction: Vec3, steps: u32) -> impl Iterator<Item = (Vec3, f32)> {
    let whole = exit(origin, direction, EARTH + DEPTH);
    (0..steps).map(move |step| {
        let [near, far] = [step, step + 1].map(|it| whole * (it as f32 / steps as f32).powi(2));
        (origin + direction * f32::midpoint(near, far), far - near)
    })
}

/// Scattering by molecules and by dust, and the whole extinction.
fn air(point: Vec3, dust: f32) -> ([Vec3; 2], Vec3) {
    let altitude = (point.length() - EARTH).max(0.0);
    let scattering =
        [RAYLEIGH * (-altitude / 8.0).exp(), Vec3::splat(dust * (-altitude / 1.2).exp())];
    let ozone = OZONE * (1.0 - (altitude - 25.0).abs() / 15.0).max(0.0);
    (scattering, scattering[0] + scattering[1] * 1.1 + ozone)
}
