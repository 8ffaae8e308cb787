//! The colour of the horizon. It hides a photograph's own ground, and is the colour of the fog.

use glam::{Vec2, Vec3};

use super::panorama::Panorama;
use crate::math::noise::smoothstep;

const ORDER: usize = 4;
/// The share of the haze's height that hides everything. It matches `sky_seen` in shaders/sky.wgsl.
const SOLID: f32 = 0.55;

pub struct Haze {
    /// A constant, then the cosine's and the sine's factor for each multiple of the bearing.
    pub series: [Vec3; 2 * ORDER + 1],
    /// The sine of the elevation at which it has cleared.
    pub top: f32,
}

impl Haze {
    /// Takes the colour of the band of sky about `elevation`.
    pub fn measure(panorama: &Panorama, elevation: f32) -> Self {
        const STEPS: usize = 256;
        let mut series = [Vec3::ZERO; 2 * ORDER + 1];
        for step in 0..STEPS {
            let bearing = std::f32::consts::TAU * step as f32 / STEPS as f32;
            let band = [0.7, 0.85, 1.0, 1.2]
                .map(|share| panorama.sample(super::panorama::towards(bearing, elevation * share)));
            let color = band.into_iter().sum::<Vec3>() / (band.len() * STEPS) as f32;
            for (index, term) in basis(Vec2::from_angle(bearing)).into_iter().enumerate() {
                // Fejér's weights: a plain series would ring, and go negative opposite a sunset.
                let order = index.div_ceil(2);
                let weight =
                    if order == 0 { 1.0 } else { 2.0 * (1.0 - order as f32 / (ORDER + 1) as f32) };
                series[index] += color * (term * weight);
            }
        }
        Self { series, top: elevation.sin().max(1e-3) }
    }

    /// `panorama` with the haze in place of its ground.
    pub fn veil(&self, panorama: &Panorama) -> Panorama {
        Panorama::from_directions(panorama.image().width.max(64), |direction| {
            let terms = basis(Vec2::new(direction.x, direction.z).normalize_or(Vec2::X));
            let color =
                self.series.iter().zip(terms).map(|(factor, term)| factor * term).sum::<Vec3>();
            color.max(Vec3::ZERO).lerp(
                panorama.sample(direction),
                smoothstep(SOLID * self.top, self.top, direction.y),
            )
        })
    }
}

/// The haze that would hide a photograph's trees and hills (degrees). They are told by being much
/// less blue than the sky above them.
pub fn needed(panorama: &Panorama) -> f32 {
    let is_built_up = |degrees: &f32| {
        let blue = |bearing: f32, elevation: f32| {
            panorama
                .sample(super::panorama::towards(bearing.to_radians(), elevation.to_radians()))
                .z
        };
        (0..360)
            .filter(|&bearing| blue(bearing as f32, *degrees) < 0.45 * blue(bearing as f32, 40.0))
            .count()
            > 3
    };
    let treeline = (4..22).map(|degrees| degrees as f32).take_while(is_built_up).last();
    treeline.unwrap_or(4.0) / SOLID
}

fn basis(bearing: Vec2) -> [f32; 2 * ORDER + 1] {
    let mut terms = [1.0; 2 * ORDER + 1];
    let mut multiple = bearing;
    for pair in terms[1..].as_chunks_mut().0 {
        *pair = multiple.to_array();
        multiple = multiple.rotate(bearing);
    }
    terms
}
