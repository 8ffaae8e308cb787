//! Blurs a sky by the GGX lobe of each roughness, into the levels of a cube map.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use super::panorama::Panorama;
use super::radiance::{Radiance, halves};
use crate::assets::image::Image;

const SIDE: usize = 128;
const LEVELS: usize = 6;
const SAMPLES: u32 = 48;

/// One direction of a lobe about +z, and the level of the source that covers its share.
struct Tap {
    direction: Vec3,
    level: usize,
}

pub fn cube(sky: Panorama) -> Vec<[Image<Radiance>; 6]> {
    let pyramid = sky.pyramid();
    let level = |level: usize| {
        let taps = lobe(level as f32 / (LEVELS - 1) as f32, &pyramid);
        let total: f32 = taps.iter().map(|tap| tap.direction.z).sum();
        std::array::from_fn(|face| {
            Image::from_uv(SIDE >> level, SIDE >> level, |uv| {
                let axis = face_direction(face, uv * 2.0 - 1.0).normalize();
                let (u, v) = axis.any_orthonormal_pair();
                let light = taps.iter().map(|&Tap { direction: Vec3 { x, y, z }, level }| {
                    pyramid[level].sample(u * x + v * y + axis * z) * z
                });
                halves(light.sum::<Vec3>() / total)
            })
        })
    };
    (0..LEVELS).map(level).collect()
}

fn lobe(roughness: f32, pyramid: &[Panorama]) -> Vec<Tap> {
    if roughness == 0.0 {
        return vec![Tap { direction: Vec3::Z, level: 0 }];
    }
    let alpha_squared = roughness.powi(4);
    let pixel = 4.0 * PI / pyramid[0].image().pixels.len() as f32;
    let tap = |index: u32| {
        // cos²θ = (1 - ξ) / (1 + (α² - 1) ξ) draws half vectors in proportion to D(θ) cos θ.
        let share = (index as f32 + 0.5) / SAMPLES as f32;
        let cos_squared = (1.0 - share) / (1.0 + (alpha_squared - 1.0) * share);
        let around = Vec2::from_angle(TAU * 0.618_034 * index as f32) * (1.0 - cos_squared).sqrt();
        let half = around.extend(cos_squared.sqrt());
        // Each tap reads a blur as wide as its share of the lobe, so few taps give no fireflies.
        let density =
            alpha_squared / (4.0 * PI * (cos_squared * (alpha_squared - 1.0) + 1.0).powi(2));
        let level = 0.5 * (1.0 / (SAMPLES as f32 * density * pixel)).log2();
        Tap {
            direction: 2.0 * half.z * half - Vec3::Z,
            level: (level.round() as usize).min(pyramid.len() - 1),
        }
    };
    (0..SAMPLES).map(tap).filter(|tap| tap.direction.z > 0.0).collect()
}

/// Faces are in the order +x, -x, +y, -y, +z, -z, and `y` runs down each.
fn face_direction(face: usize, Vec2 { x, y }: Vec2) -> Vec3 {
    [[1.0, -y, -x], [-1.0, -y, x], [x, 1.0, y], [x, -1.0, -y], [x, -y, 1.0], [-x, -y, -1.0]][face]
        .into()
}
