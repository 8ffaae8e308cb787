//! Prefilters a sky for specular reflections, as in Karis's split-sum approximation: each mip of a
//! cube map is the sky convolved with the GGX lobe of one roughness.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use super::panorama::Panorama;
use super::radiance::{Radiance, to_half_floats};
use crate::assets::image::Image;

const FACE_SIZE: usize = 128;
const LEVELS: usize = 6;
const SAMPLES: u32 = 48;

/// One sample of a GGX lobe about +z: its direction, and the source mip to read it from.
struct Tap {
    direction: Vec3,
    level: usize,
}

pub fn prefiltered_cube(sky: Panorama) -> Vec<[Image<Radiance>; 6]> {
    let mip_chain = sky.mip_chain();
    let level = |level: usize| {
        let taps = ggx_taps(level as f32 / (LEVELS - 1) as f32, &mip_chain);
        let total: f32 = taps.iter().map(|tap| tap.direction.z).sum();
        std::array::from_fn(|face| {
            Image::from_uv(FACE_SIZE >> level, FACE_SIZE >> level, |uv| {
                let axis = face_direction(face, uv * 2.0 - 1.0).normalize();
                let (u, v) = axis.any_orthonormal_pair();
                let light = taps.iter().map(|&Tap { direction: Vec3 { x, y, z }, level }| {
                    mip_chain[level].sample(u * x + v * y + axis * z) * z
                });
                to_half_floats(light.sum::<Vec3>() / total)
            })
        })
    };
    (0..LEVELS).map(level).collect()
}

/// Importance-samples the GGX distribution, with the view direction along the normal.
fn ggx_taps(roughness: f32, mip_chain: &[Panorama]) -> Vec<Tap> {
    if roughness == 0.0 {
        return vec![Tap { direction: Vec3::Z, level: 0 }];
    }
    let alpha_squared = roughness.powi(4);
    let pixel_solid_angle = 4.0 * PI / mip_chain[0].image().pixels.len() as f32;
    let tap = |index: u32| {
        // cos²θ = (1 - ξ) / (1 + (α² - 1) ξ) draws half vectors in proportion to D(θ) cos θ.
        let xi = (index as f32 + 0.5) / SAMPLES as f32;
        let cos_squared = (1.0 - xi) / (1.0 + (alpha_squared - 1.0) * xi);
        let around = Vec2::from_angle(TAU * 0.618_034 * index as f32) * (1.0 - cos_squared).sqrt();
        let half = around.extend(cos_squared.sqrt());
        // Filtered importance sampling: each tap reads the mip whose pixels match its solid angle,
        // so that a few taps give no fireflies.
        let pdf = alpha_squared / (4.0 * PI * (cos_squared * (alpha_squared - 1.0) + 1.0).powi(2));
        let level = 0.5 * (1.0 / (SAMPLES as f32 * pdf * pixel_solid_angle)).log2();
        Tap {
            direction: 2.0 * half.z * half - Vec3::Z,
            level: (level.round() as usize).min(mip_chain.len() - 1),
        }
    };
    (0..SAMPLES).map(tap).filter(|tap| tap.direction.z > 0.0).collect()
}

/// Faces are in the order +x, -x, +y, -y, +z, -z, and `y` runs down each.
fn face_direction(face: usize, Vec2 { x, y }: Vec2) -> Vec3 {
    [[1.0, -y, -x], [-1.0, -y, x], [x, 1.0, y], [x, -1.0, -y], [x, -y, 1.0], [-x, -y, -1.0]][face]
        .into()
}
