//! A parked saloon.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::Mesh;
use super::builder::Paint;

const BODY: Paint = Paint { roughness: 60, ..Paint::TINTED };
const GLASS: Paint = Paint::fixed([16, 20, 24], 25);
const RUBBER: Paint = Paint::fixed([22, 22, 23], 220);

pub fn car() -> Mesh {
    let mut mesh = Mesh::default();
    // Level outlines from the sills up: the height, the rear, the front and the half width.
    let [sill, waist, belt] =
        [[-0.36, -0.48, 0.48, 0.47], [-0.08, -0.5, 0.5, 0.5], [0.1, -0.47, 0.42, 0.46]]
            .map(outline);
    let [cabin, eaves, roof] =
        [[0.1, -0.4, 0.22, 0.45], [0.45, -0.26, 0.06, 0.37], [0.5, -0.22, 0.02, 0.32]].map(outline);
    mesh.loft(&sill, &waist, |_| BODY);
    mesh.loft(&waist, &belt, |_| BODY);
    mesh.facet(&belt, Vec3::NEG_Y, BODY);
    // The cut corners are the pillars.
    mesh.loft(&cabin, &eaves, |side| if side % 2 == 0 { GLASS } else { BODY });
    mesh.loft(&eaves, &roof, |_| BODY);
    mesh.facet(&roof, Vec3::ZERO, BODY);
    // It stands in for the underside, and for the dark beneath it.
    mesh.cuboid(
        Vec3::new(-0.44, -0.5, -0.38),
        Vec3::new(0.44, -0.3, 0.38),
        Paint::fixed([6; 3], 255),
    );

    for side in [-1.0, 1.0] {
        for axle in [-0.3, 0.3] {
            let disc = |radius: f32, z: f32| -> [Vec3; 10] {
                std::array::from_fn(|step| {
                    let rim = Vec2::from_angle(TAU * step as f32 / 10.0)
                        * Vec2::new(0.075, 0.215)
                        * radius;
                    (Vec2::new(axle, -0.29) + rim).extend(z * side)
                })
            };
            mesh.loft(&disc(1.0, 0.38), &disc(1.0, 0.505), |_| RUBBER);
            mesh.facet(&disc(1.0, 0.505), Vec3::ZERO, RUBBER);
            mesh.facet(&disc(0.58, 0.51), Vec3::ZERO, Paint::fixed([170, 172, 176], 90));
        }
        for (end, color) in [(0.503, [236, 232, 214]), (-0.503, [170, 16, 14])] {
            let lamp = [(-0.15, 0.2), (-0.15, 0.41), (-0.05, 0.41), (-0.05, 0.2)];
            mesh.facet(
                &lamp.map(|(y, z)| Vec3::new(end, y, z * side)),
                Vec3::ZERO,
                Paint::fixed(color, 50),
            );
        }
    }
    mesh
}

/// A rectangle with its corners cut.
fn outline([y, rear, front, half]: [f32; 4]) -> [Vec3; 8] {
    let (along, across) = (0.025, half - 0.06);
    let corners = [
        (front, -across),
        (front, across),
        (front - along, half),
        (rear + along, half),
        (rear, across),
        (rear, -across),
        (rear + along, -half),
        (front - along, -half),
    ];
    corners.map(|(x, z)| Vec3::new(x, y, z))
}
