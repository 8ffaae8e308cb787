//! The haze at the horizon. It hides a photograph's own ground, and gives the fog its colour.

use glam::{Vec2, Vec3};

use super::panorama::Panorama;
use crate::math::noise::smoothstep;

const FOURIER_ORDER: usize = 4;
/// The haze is opaque up to this fraction of its height. It must match shaders/sky.wgsl.
const OPAQUE_FRACTION: f32 = 0.55;

pub struct Haze {
    /// The colour as a Fourier series of the bearing: a constant, then a cosine and a sine
    /// coefficient for each order.
    pub series: [Vec3; 2 * FOURIER_ORDER + 1],
    /// The sine of the elevation at which the haze has cleared.
    pub top: f32,
}

impl Haze {
    /// Fits the haze's colour to the band of sky around `elevation` (radians).
    pub fn measure(panorama: &Panorama, elevation: f32) -> Self {
        const STEPS: usize = 256;
        let mut series = [Vec3::ZERO; 2 * FOURIER_ORDER + 1];
        for step in 0..STEPS {
            let bearing = std::f32::consts::TAU * step as f32 / STEPS as f32;
            let band = [0.7, 0.85, 1.0, 1.2].map(|factor| {
                panorama.sample(super::panorama::direction_at(bearing, elevation * factor))
            });
            let color = band.into_iter().sum::<Vec3>() / (band.len() * STEPS) as f32;
            for (index, term) in fourier_basis(Vec2::from_angle(bearing)).into_iter().enumerate() {
                // These are Fejér's weights. A plain truncated series would ring, and go negative
                // opposite a sunset.
                let order = index.div_ceil(2);
                let weight = if order == 0 {
                    1.0
                } else {
                    2.0 * (1.0 - order as f32 / (FOURIER_ORDER + 1) as f32)
                };
                series[index] += color * (term * weight);
            }
        }
        Self { series, top: elevation.sin().max(1e-3) }
    }

    /// Returns `panorama` with the haze drawn over its ground.
    pub fn composite(&self, panorama: &Panorama) -> Panorama {
        Panorama::from_directions(panorama.image().width.max(64), |direction| {
            let terms = fourier_basis(Vec2::new(direction.x, direction.z).normalize_or(Vec2::X));
            let color =
                self.series.iter().zip(terms).map(|(factor, term)| factor * term).sum::<Vec3>();
            color.max(Vec3::ZERO).lerp(
                panorama.sample(direction),
                smoothstep(OPAQUE_FRACTION * self.top, self.top, direction.y),
            )
        })
    }
}

/// Returns how high the haze must reach to hide a photograph's trees and hills (degrees). They are
/// recognised by being much less blue than the sky above them.
pub fn elevation_to_hide_ground(panorama: &Panorama) -> f32 {
    let is_obstructed = |degrees: &f32| {
        let blue = |bearing: f32, elevation: f32| {
            panorama
                .sample(super::panorama::direction_at(bearing.to_radians(), elevation.to_radians()))
                .z
        };
        (0..360)
            .filter(|&bearing| blue(bearing as f32, *degrees) < 0.45 * blue(bearing as f32, 40.0))
            .count()
            > 3
    };
    let treeline = (4..22).map(|degrees| degrees as f32).take_while(is_obstructed).last();
    treeline.unwrap_or(4.0) / OPAQUE_FRACTION
}

fn fourier_basis(bearing: Vec2) -> [f32; 2 * FOURIER_ORDER + 1] {
    let mut terms = [1.0; 2 * FOURIER_ORDER + 1];
    let mut multiple = bearing;
    for pair in terms[1..].as_chunks_mut().0 {
        *pair = multiple.to_array();
        multiple = multiple.rotate(bearing);
    }
    terms
}
