//! The mesh of the ball's shell: eight enamel panels in the instance's tint, bolted over a metal core.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Quat, Vec3};

use super::builder::{Mesh, Paint, Vertex};

const CORE_RADIUS: f32 = 0.462;
/// Half the width of a channel, as a fraction of the radius.
const CHANNEL: f32 = 0.085;
/// The number of points round the outline of a panel.
const OUTLINE_POINTS: u32 = 30;

const ENAMEL: Paint = Paint { roughness: 72, ..Paint::TINTED };
const IVORY: Paint = Paint::fixed([244, 240, 230], 62);
/// The shader draws a paint this rough as bare metal.
const GUNMETAL: Paint = Paint::fixed([74, 80, 92], 96);
const STEEL: Paint = Paint::fixed([196, 200, 208], 84);

/// A panel's bands, from its centre outwards. Each ends at a fraction of the way to the outline, and
/// at a radius. The last is the bevel.
const BANDS: [(f32, f32, Paint); 6] = [
    (0.11, 0.497, STEEL),
    (0.17, 0.5, GUNMETAL),
    (0.36, 0.5, IVORY),
    (0.68, 0.5, ENAMEL),
    (0.92, 0.5, ENAMEL),
    (1.0, CORE_RADIUS, ENAMEL),
];

pub fn ball() -> Mesh {
    let mut mesh = Mesh::default();
    mesh.sphere_zone(CORE_RADIUS, [-90.0, 90.0], 24, |_| GUNMETAL);
    let panel = panel();
    for half in [Quat::IDENTITY, Quat::from_rotation_x(PI)] {
        for quarter in 0..4_u8 {
            let turn = Quat::from_rotation_y(FRAC_PI_2 * f32::from(quarter));
            mesh.append_turned(&panel, half * turn);
        }
    }
    mesh
}

/// The panel in the octant where x, y and z are all positive: a triangle with round corners.
fn panel() -> Mesh {
    let center = Vec3::ONE.normalize();
    let outline = |index: u32| {
        let angle = TAU * (index % OUTLINE_POINTS) as f32 / OUTLINE_POINTS as f32;
        let outward = Quat::from_axis_angle(center, angle) * Vec3::X.reject_from(center);
        let points = (0..400).map(|step| (center + outward * (step as f32 / 200.0)).normalize());
        // This is a smooth minimum of the distances to the three channels, which rounds the corners.
        let margin = |point: &Vec3| point.powf(-3.0).element_sum().powf(-1.0 / 3.0);
        points.take_while(|point| margin(point) > CHANNEL).last().unwrap_or(center)
    };
    let mut mesh = Mesh::default();
    let mut inner = (0.0, 0.505);
    for (fraction, radius, paint) in BANDS {
        let vertex = |index: u32, (fraction, radius): (f32, f32)| {
            let direction = center.lerp(outline(index), fraction).normalize();
            let bevel = (direction - center) * f32::from(radius == CORE_RADIUS);
            Vertex { position: direction * radius, normal: (direction + bevel).normalize(), paint }
        };
        let outer = (fraction, radius);
        for index in 0..OUTLINE_POINTS {
            let corners = [(index, inner), (index, outer), (index + 1, outer), (index + 1, inner)];
            let count = if inner.0 == 0.0 { 3 } else { 4 };
            mesh.polygon(&corners.map(|(index, band)| vertex(index, band))[..count]);
        }
        inner = outer;
    }
    mesh
}
