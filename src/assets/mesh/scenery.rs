//! The meshes of small scenery: trusses, course rings, flags and pigeons.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::builder::{Mesh, Paint, Vertex};
use super::solids::painted_sphere;

/// One section of a lattice that runs along y.
pub fn truss() -> Mesh {
    let mut mesh = Mesh::default();
    let mut beam = |from: Vec3, to: Vec3, half: f32| {
        let (u, v) = (to - from).normalize().any_orthonormal_pair();
        let outline = |end: Vec3| [u + v, v - u, -u - v, u - v].map(|corner| end + corner * half);
        mesh.loft(&outline(from), &outline(to), |_| Paint::TINTED);
    };
    let corners = [(-0.45, -0.45), (0.45, -0.45), (0.45, 0.45), (-0.45, 0.45)];
    for side in 0..4 {
        let at = |step: usize, y: f32| {
            Vec3::new(corners[(side + step) % 4].0, y, corners[(side + step) % 4].1)
        };
        beam(at(0, -0.5), at(0, 0.5), 0.05);
        beam(at(0, 0.47), at(1, 0.47), 0.03);
        beam(at(0, -0.5), at(1, 0.47), 0.027);
        beam(at(1, -0.5), at(0, 0.47), 0.025);
    }
    mesh
}

/// A glowing hoop about the y axis. Its hole has a radius of 0.5.
pub fn ring() -> Mesh {
    const TUBE: f32 = 0.019;
    let mut mesh = Mesh::default();
    for step in 0..8 {
        let ends = [step, step + 1].map(|step| {
            let normal = Vec2::from_angle(TAU * step as f32 / 8.0);
            (Vec2::X * (0.5 + TUBE) + normal * TUBE, normal)
        });
        mesh.revolved_band(ends, 72, |_| Paint { glow: 255, ..Paint::TINTED });
    }
    mesh
}

/// The bevelled casing round a [`ring`] of the same size, with eight clamps.
pub fn ring_casing() -> Mesh {
    const CLAMP: Paint = Paint::fixed([188, 194, 204], 60);
    const CLAMPS: u8 = 8;
    const MIDDLE: f32 = 0.561;
    // A band whose section is a rectangle, with these half sizes and bevels, about the casing's middle.
    let band = |half: Vec2, bevel: f32, sides: u32, paint: Paint| {
        let corners = [Vec2::new(1.0, -1.0), Vec2::ONE, Vec2::new(-1.0, 1.0), Vec2::NEG_ONE];
        let outline: Vec<(Vec2, Vec2)> = (0..=8_usize)
            .map(|index| {
                let corner = corners[index.div_ceil(2) % 4];
                let normal = Vec2::from_angle(TAU / 4.0 * (index / 2) as f32);
                (Vec2::X * MIDDLE + corner * (half - bevel) + normal * bevel, normal)
            })
            .collect();
        let mut mesh = Mesh::default();
        outline.array_windows().for_each(|&ends| mesh.revolved_band(ends, sides, |_| paint));
        mesh
    };
    let mut mesh =
        band(Vec2::new(0.024, 0.021), 0.008, 72, Paint { roughness: 50, ..Paint::TINTED });
    let mut clamp = Mesh::default();
    for half in [Vec3::new(0.031, 0.027, 0.011), Vec3::new(0.027, 0.024, 0.02)] {
        let middle = Vec3::X * MIDDLE;
        clamp.cuboid(middle - half, middle + half, CLAMP);
    }
    (0..CLAMPS).for_each(|it| {
        mesh.append_turned(
            &clamp,
            glam::Quat::from_rotation_y(TAU * f32::from(it) / f32::from(CLAMPS)),
        )
    });
    mesh
}

/// A pennant that hangs from its top edge, which lies along x at y = 0.
pub fn flag() -> Mesh {
    let paint = Paint { roughness: 230, translucency: 170, ..Paint::TINTED };
    let corners = [Vec3::NEG_X * 0.5, Vec3::NEG_Y, Vec3::X * 0.5];
    let mut mesh = Mesh::default();
    mesh.facet(&corners, Vec3::Z, paint);
    mesh.facet(&corners, Vec3::NEG_Z, paint);
    mesh
}

/// A pigeon with its wings spread. The instance's pose raises and folds them.
pub fn pigeon() -> Mesh {
    let feathers = |grey: u8| Paint { color: [grey; 3], roughness: 220, ..Paint::TINTED };
    let mut mesh = Mesh::default();
    let mut ellipsoid = |center: [f32; 3], size: [f32; 3], paint: Paint| {
        mesh.append_transformed(&painted_sphere(8, paint), center.into(), size.into());
    };
    ellipsoid([0.0, -0.03, 0.0], [0.4, 0.21, 0.2], feathers(235));
    ellipsoid([0.13, 0.06, 0.0], [0.13, 0.2, 0.12], Paint::fixed([66, 96, 92], 130));
    ellipsoid([0.17, 0.15, 0.0], [0.11, 0.1, 0.09], feathers(170));
    ellipsoid([0.235, 0.14, 0.0], [0.06, 0.022, 0.022], Paint::fixed([210, 170, 130], 150));
    for side in [-1.0, 1.0] {
        mesh.cuboid(
            Vec3::new(0.0, -0.2, side * 0.035 - 0.007),
            Vec3::new(0.015, -0.1, side * 0.035 + 0.007),
            Paint::fixed([196, 96, 90], 200),
        );
    }

    let feather_vertex = |x: f32, z: f32, flex: u8, grey: u8| Vertex {
        position: Vec3::new(x, 0.03, z),
        normal: Vec3::Y,
        paint: Paint { flex, ..feathers(grey) },
    };
    mesh.double_sided_polygon(&[
        feather_vertex(-0.12, -0.04, 0, 220),
        feather_vertex(-0.34, -0.07, 0, 110),
        feather_vertex(-0.34, 0.07, 0, 110),
        feather_vertex(-0.12, 0.04, 0, 220),
    ]);
    for side in [-1.0, 1.0] {
        let (wrist, elbow) = (
            feather_vertex(0.14, side * 0.27, 170, 255),
            feather_vertex(-0.09, side * 0.27, 170, 190),
        );
        mesh.double_sided_polygon(&[
            feather_vertex(0.1, side * 0.06, 0, 245),
            wrist,
            elbow,
            feather_vertex(-0.1, side * 0.06, 0, 245),
        ]);
        mesh.double_sided_polygon(&[wrist, feather_vertex(-0.08, side * 0.5, 255, 110), elbow]);
    }
    mesh
}
