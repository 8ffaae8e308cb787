//! The crown of a tree: boughs, and clumps of leaves round a dark heart.

use glam::Vec3;

use super::builder::{Mesh, Paint, Vertex};
use super::solids::sphere;
use crate::math::Random;

const CLUMPS: u64 = 26;
/// With more leaves to a clump than this, the crown is for seeing from close by.
const FEW: u32 = 100;
/// With fewer, it is too far off for its boughs to show.
const SPARSE: u32 = 10;
/// The lowest clumps have boughs. Those of the others would be hidden.
const BOUGHS: u64 = 7;

/// Whatever the number of `leaves` to a clump, the clumps are the same.
pub fn foliage(leaves: u32, leaf_size: f32) -> Mesh {
    let mut heart = sphere(6);
    heart.vertices.iter_mut().for_each(|vertex| vertex.paint = leaf(0.42));
    let mut mesh = Mesh::default();
    mesh.place(&heart, Vec3::Y * 0.08, Vec3::new(0.56, 0.42, 0.56));
    for clump in 0..CLUMPS {
        let mut random = Random::new(0, "foliage", clump);
        // A spiral spreads the clumps evenly, and chance then disturbs it.
        let height = 0.95 - 1.4 * clump as f32 / CLUMPS as f32;
        let around = glam::Vec2::from_angle(2.4 * clump as f32) * (1.0 - height * height).sqrt();
        let center = Vec3::new(around.x, height, around.y) * random.between(0.27, 0.4) as f32;
        if leaves > SPARSE && clump >= CLUMPS - BOUGHS {
            let fork = Vec3::Y * (-0.3 - 0.025 * (CLUMPS - clump) as f32);
            mesh.place(&bough(fork, center), Vec3::ZERO, Vec3::ONE);
        }
        let tone = random.between(0.88, 1.0) as f32;
        for _ in 0..leaves {
            let outward = random.direction().as_vec3();
            let middle = center + outward * random.between(0.07, 0.14) as f32;
            // Lit as the clump and the crown are, so that the tree has form and does not glitter.
            let normal = (outward * 0.7 + middle.normalize() + Vec3::Y * 0.3).normalize();
            let facing = (normal + random.direction().as_vec3() * 0.8).normalize();
            let along = facing.cross(random.direction().as_vec3()).normalize() * leaf_size;
            let across = facing.cross(along) * 0.55;
            let paint = leaf(
                tone * (0.5 + middle.length() + 0.25 * middle.y).min(1.0)
                    * random.between(0.88, 1.0) as f32,
            );
            // A leaf is pointed at both ends. Where one stands for many, a triangle does.
            let outline: &[Vec3] = if leaves > FEW {
                &[along * 1.25, across - along * 0.15, -along, -across - along * 0.15]
            } else {
                &[along, across * 1.45 - along * 0.6, -across * 1.45 - along * 0.6]
            };
            let vertex = |&offset: &Vec3| Vertex { position: middle + offset, normal, paint };
            mesh.sheet(&outline.iter().map(vertex).collect::<Vec<_>>());
        }
    }
    mesh
}

/// From a `fork` of the trunk, up and then out.
fn bough(fork: Vec3, tip: Vec3) -> Mesh {
    let elbow = fork.lerp(tip, 0.6) * Vec3::new(0.7, 1.0, 0.7);
    let (u, v) = (tip - fork).normalize().any_orthonormal_pair();
    let outlines = [(fork, 0.02), (elbow, 0.013), (tip, 0.005)]
        .map(|(center, radius)| [u, v, -u, -v].map(|corner| center + corner * radius));
    let mut mesh = Mesh::default();
    for ends in outlines.windows(2) {
        mesh.loft(&ends[0], &ends[1], |_| Paint::fixed([72, 64, 56], 255));
    }
    mesh.smooth();
    mesh
}

fn leaf(brightness: f32) -> Paint {
    Paint {
        color: [(255.0 * brightness) as u8; 3],
        roughness: 210,
        translucency: 110,
        ..Paint::TINTED
    }
}
