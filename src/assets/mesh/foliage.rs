//! The mesh of a tree's crown: boughs, and clumps of leaves around a dark core.

use glam::Vec3;

use super::builder::{Mesh, Paint, Vertex};
use super::solids::painted_sphere;
use crate::math::Random;

const CLUMPS: u64 = 26;
/// With more leaves a clump than this, the crown is for close views and its leaves are quads.
const DETAILED_ABOVE_LEAVES: u32 = 100;
/// With this many leaves a clump or fewer, the crown is too distant for its boughs to show.
const BOUGHS_ABOVE_LEAVES: u32 = 10;
/// This many of the lowest clumps have boughs. The other clumps' boughs would be hidden.
const BOUGHS: u64 = 7;

/// `leaves` is the number in each clump. The clumps stay in the same places whatever it is, so that
/// the levels of detail match.
pub fn foliage(leaves: u32, leaf_size: f32) -> Mesh {
    let core = painted_sphere(6, leaf_paint(0.42));
    let mut mesh = Mesh::default();
    mesh.append_transformed(&core, Vec3::Y * 0.08, Vec3::new(0.56, 0.42, 0.56));
    for clump in 0..CLUMPS {
        let mut random = Random::new(0, "foliage", clump);
        // A golden-angle spiral spreads the clumps evenly, and each then gets a random radius.
        let height = 0.95 - 1.4 * clump as f32 / CLUMPS as f32;
        let around = glam::Vec2::from_angle(2.4 * clump as f32) * (1.0 - height * height).sqrt();
        let center = Vec3::new(around.x, height, around.y) * random.between(0.27, 0.4) as f32;
        if leaves > BOUGHS_ABOVE_LEAVES && clump >= CLUMPS - BOUGHS {
            let fork = Vec3::Y * (-0.3 - 0.025 * (CLUMPS - clump) as f32);
            mesh.append_transformed(&bough(fork, center), Vec3::ZERO, Vec3::ONE);
        }
        let tone = random.between(0.88, 1.0) as f32;
        for _ in 0..leaves {
            let outward = random.direction().as_vec3();
            let middle = center + outward * random.between(0.07, 0.14) as f32;
            // A leaf's normal follows its clump and the crown, so that the tree is shaded as a
            // volume and does not glitter.
            let normal = (outward * 0.7 + middle.normalize() + Vec3::Y * 0.3).normalize();
            let facing = (normal + random.direction().as_vec3() * 0.8).normalize();
            let along = facing.cross(random.direction().as_vec3()).normalize() * leaf_size;
            let across = facing.cross(along) * 0.55;
            let paint = leaf_paint(
                tone * (0.5 + middle.length() + 0.25 * middle.y).min(1.0)
                    * random.between(0.88, 1.0) as f32,
            );
            // A near leaf is a quad with two pointed ends. A distant one is a triangle.
            let outline: &[Vec3] = if leaves > DETAILED_ABOVE_LEAVES {
                &[along * 1.25, across - along * 0.15, -along, -across - along * 0.15]
            } else {
                &[along, across * 1.45 - along * 0.6, -across * 1.45 - along * 0.6]
            };
            let vertex = |&offset: &Vec3| Vertex { position: middle + offset, normal, paint };
            mesh.double_sided_polygon(&outline.iter().map(vertex).collect::<Vec<_>>());
        }
    }
    mesh
}

/// A bough that rises from a `fork` of the trunk, and then bends out to `tip`.
fn bough(fork: Vec3, tip: Vec3) -> Mesh {
    let elbow = fork.lerp(tip, 0.6) * Vec3::new(0.7, 1.0, 0.7);
    let (u, v) = (tip - fork).normalize().any_orthonormal_pair();
    let outlines = [(fork, 0.02), (elbow, 0.013), (tip, 0.005)]
        .map(|(center, radius)| [u, v, -u, -v].map(|corner| center + corner * radius));
    let mut mesh = Mesh::default();
    for ends in outlines.windows(2) {
        mesh.loft(&ends[0], &ends[1], |_| Paint::fixed([72, 64, 56], 255));
    }
    mesh.smooth_normals();
    mesh
}

fn leaf_paint(brightness: f32) -> Paint {
    Paint {
        color: [(255.0 * brightness) as u8; 3],
        roughness: 210,
        translucency: 110,
        ..Paint::TINTED
    }
}
