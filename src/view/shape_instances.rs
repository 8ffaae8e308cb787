//! Turns a shape into the instances that draw exactly it. A prism has no mesh of its own, so it is
//! drawn as a panel for each wall and a fan of triangular panels for each end.

use glam::{DQuat, DVec3};

use crate::frame::{Instance, Model};
use crate::math::{Beam, Polygon, Prism, Shape, at_height};

/// A wider cylinder uses the many-sided tower mesh (m). Up to this radius, the coarse mesh stays
/// within 4 cm of the true curve.
const TOWER_RADIUS: f64 = 1.1;

/// Calls `add` with each mesh and instance that make up `shape`.
pub fn each(shape: &Shape, tint: [u8; 3], mut add: impl FnMut(Model, Instance)) {
    let bounds = shape.bounds();
    let upright = Instance::new(bounds.center().as_vec3(), bounds.size().as_vec3(), tint);
    match *shape {
        Shape::Box(_) => add(Model::Box, upright),
        Shape::Sphere { .. } => add(Model::Sphere, upright),
        Shape::Cylinder { radius, .. } => {
            let model = if radius > TOWER_RADIUS { Model::Tower } else { Model::Cylinder };
            add(model, Instance { flags: Instance::ROUND, ..upright })
        }
        Shape::Beam(Beam { center, axes, half_size }) => {
            let instance = Instance::new(center.as_vec3(), 2.0 * half_size.as_vec3(), tint);
            add(Model::Box, instance.turned(DQuat::from_mat3(&axes).as_quat()))
        }
        Shape::Prism(Prism { ref footprint, bottom, top }) => {
            for side in footprint.sides() {
                let corners =
                    [(side.end, bottom), (side.start, bottom), (side.start, top), (side.end, top)];
                add(Model::Panel, Instance::panel(corners.map(|(it, y)| at_height(it, y)), tint));
            }
            // An underside that lies on the ground or under water cannot be seen.
            let underside = triangles(footprint, bottom, -1.0).filter(|_| bottom > 0.0);
            for corners in triangles(footprint, top, 1.0).chain(underside) {
                let cap = Instance::panel(corners, tint);
                add(Model::Panel, Instance { flags: cap.flags | Instance::CAP, ..cap });
            }
        }
    }
}

/// The corners of the panels that fill `polygon` at `height`. They face up if `facing` is 1, and
/// down if it is -1.
pub fn triangles(polygon: &Polygon, height: f64, facing: f64) -> impl Iterator<Item = [DVec3; 4]> {
    let corners = polygon.corners();
    corners[1..].array_windows().map(move |&[second, third]| {
        let mut triangle = [corners[0], second, third].map(|corner| at_height(corner, height));
        if facing > 0.0 {
            triangle.reverse();
        }
        // The longest side is the base, so that the apex lies above it.
        let length = |start: usize| triangle[start].distance_squared(triangle[(start + 1) % 3]);
        let base = (0..3).max_by(|&a, &b| length(a).total_cmp(&length(b))).unwrap_or(0);
        [0, 1, 2, 2].map(|step| triangle[(base + step) % 3])
    })
}
