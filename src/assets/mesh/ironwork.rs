//! The meshes of railings and balconies.

use glam::Vec3;

use super::builder::{Mesh, Paint};

/// One section of a railing that runs along x, with a post at its start.
pub fn railing() -> Mesh {
    const BALUSTERS: u32 = 9;
    let mut mesh = Mesh::default();
    mesh.cuboid(Vec3::new(-0.5, 0.44, -0.5), Vec3::splat(0.5), Paint::TINTED);
    mesh.cuboid(Vec3::new(-0.5, -0.36, -0.25), Vec3::new(0.5, -0.32, 0.25), Paint::TINTED);
    upright(&mut mesh, [-0.48, 0.0], [0.02, 0.45], [-0.5, 0.45]);
    for baluster in 1..BALUSTERS {
        upright(
            &mut mesh,
            [baluster as f32 / BALUSTERS as f32 - 0.48, 0.0],
            [0.006, 0.15],
            [-0.33, 0.45],
        );
    }
    mesh
}

/// A floor with a railing on three sides. The open side faces -z.
pub fn balcony() -> Mesh {
    const BALUSTERS: u32 = 14;
    const HALF_BAR: [f32; 2] = [0.005, 0.014];
    let mut mesh = Mesh::default();
    mesh.cuboid(Vec3::splat(-0.5), Vec3::new(0.5, -0.39, 0.5), Paint::TINTED);
    mesh.cuboid(Vec3::new(-0.5, 0.45, 0.44), Vec3::splat(0.5), Paint::TINTED);
    for baluster in 0..=BALUSTERS {
        upright(
            &mut mesh,
            [0.98 * (baluster as f32 / BALUSTERS as f32 - 0.5), 0.47],
            HALF_BAR,
            [-0.4, 0.46],
        );
    }
    for x in [-0.49, 0.49] {
        mesh.cuboid(Vec3::new(x - 0.01, 0.45, -0.5), Vec3::new(x + 0.01, 0.5, 0.44), Paint::TINTED);
        for z in [-0.28, -0.03, 0.22] {
            upright(&mut mesh, [x, z], HALF_BAR, [-0.4, 0.46]);
        }
    }
    mesh
}

/// Adds a bar with no ends, centred on `x` and `z`, between two heights.
fn upright(mesh: &mut Mesh, [x, z]: [f32; 2], [half_x, half_z]: [f32; 2], heights: [f32; 2]) {
    let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
    let [bottom, top] =
        heights.map(|y| corners.map(|[dx, dz]| Vec3::new(x + dx * half_x, y, z + dz * half_z)));
    mesh.loft(&bottom, &top, |_| Paint::TINTED);
}
