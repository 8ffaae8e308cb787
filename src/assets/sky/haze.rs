//! The colour of the horizon. It hides a photograph's own ground, and is the colour of the fog.

use glam::{Vec2, Vec3};

use super::Panorama;
use crate::math::noise::smoothstep;

const ORDER: usize = 4;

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
            let band = [0.6, 0.9, 1.2, 1.5]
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
            color
                .max(Vec3::ZERO)
                .lerp(panorama.sample(direction), smoothstep(0.0, self.top, direction.y))
        })
    }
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
