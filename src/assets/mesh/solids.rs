//! The meshes of the cube, panel, cylinder, cone and sphere.

use glam::{Vec2, Vec3};

use super::builder::{Mesh, Paint};

pub fn cube() -> Mesh {
    let mut mesh = Mesh::default();
    mesh.cuboid(Vec3::splat(-0.5), Vec3::splat(0.5), Paint::TINTED);
    mesh
}

/// A square that faces +z.
pub fn panel() -> Mesh {
    let corners =
        [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(|[x, y]| Vec3::new(x, y, 0.0));
    let mut mesh = Mesh::default();
    mesh.facet(&corners, Vec3::NEG_Z, Paint::TINTED);
    mesh
}

pub fn cylinder(sides: u32) -> Mesh {
    revolved(&[[0.0, -0.5], [0.5, -0.5], [0.5, 0.5], [0.0, 0.5]], sides)
}

pub fn cone() -> Mesh {
    revolved(&[[0.0, -0.5], [0.5, -0.5], [0.0, 0.5]], 24)
}

pub fn sphere(sides: u32) -> Mesh {
    painted_sphere(sides, Paint::TINTED)
}

pub fn painted_sphere(sides: u32, paint: Paint) -> Mesh {
    let mut mesh = Mesh::default();
    mesh.sphere_zone(0.5, [-90.0, 90.0], sides, |_| paint);
    mesh
}

/// Revolves `profile`, a list of (radius, height) from the bottom up, about y. Its corners stay
/// sharp.
fn revolved(profile: &[[f32; 2]], sides: u32) -> Mesh {
    let mut mesh = Mesh::default();
    for pair in profile.windows(2) {
        let ends = [pair[0], pair[1]].map(Vec2::from);
        let normal = -(ends[1] - ends[0]).perp().normalize();
        mesh.revolved_band(ends.map(|end| (end, normal)), sides, |_| Paint::TINTED);
    }
    mesh
}
