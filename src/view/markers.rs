//! Adds glowing markers to a frame: ghosts, and the collectibles of free roam.

use glam::{DVec3, Quat, Vec3};

use crate::frame::{Frame, Instance, Model, Wire};
use crate::math::noise::smoothstep;
use crate::records::Pose;

const GHOST_TINT: [u8; 3] = [190, 130, 255];
const FIND_TINT: [u8; 3] = [90, 255, 150];

/// Draws a ghost and its ropes. The ball is three open hoops, so that it never hides the course.
pub fn add_ghost(frame: &mut Frame, pose: &Pose) {
    let center = pose.ball.position.as_vec3();
    let distance = center.distance(frame.eye.position);
    // A ghost that is on top of the ball would hide its face.
    let is_on_ball = frame.ball.is_some_and(|(ball, radius)| ball.distance(center) < radius);
    if distance > 2.0 && !is_on_ball {
        // The ghost grows with distance, so that it stays visible far ahead.
        hoops(frame, center, 1.0 + 0.012 * distance, GHOST_TINT);
    }
    for (slack, points) in &pose.ropes {
        let Some((&[pivot, ball], fixed)) =
            points.last_chunk().map(|ends| (ends, &points[..points.len() - 2]))
        else {
            continue;
        };
        // A shallow catenary is nearly a parabola, with sag = sqrt(3 × span × slack / 8).
        let sag = (0.375 * pivot.distance(ball) * slack.max(0.0)).sqrt();
        let free = (0..=8).map(|step| f64::from(step) / 8.0).map(|fraction| {
            pivot.lerp(ball, fraction) - DVec3::Y * (4.0 * sag * fraction * (1.0 - fraction))
        });
        let path: Vec<Vec3> =
            fixed.iter().copied().chain(free).map(|point| point.as_vec3()).collect();
        frame.wires.extend(
            path.windows(2).map(|ends| Wire::of_light([ends[0], ends[1]], 0.07, 0.9, GHOST_TINT)),
        );
    }
}

/// Draws a collectible, with a beam above it that can be seen across the roofs.
pub fn add_find(frame: &mut Frame, place: DVec3) {
    let center = place.as_vec3();
    let distance = center.distance(frame.eye.position);
    hoops(frame, center, 1.8, FIND_TINT);
    for step in 0..8 {
        let [start, end] =
            [step, step + 1].map(|step| center + Vec3::Y * (1.2 + 5.0 * step as f32));
        let glow = 1.2
            * (1.0 - step as f32 / 8.0)
            * smoothstep(450.0, 200.0, distance)
            * smoothstep(15.0, 50.0, distance);
        frame.wires.push(Wire::of_light([start, end], 0.2 + 0.003 * distance, glow, FIND_TINT));
    }
}

fn hoops(frame: &mut Frame, center: Vec3, diameter: f32, tint: [u8; 3]) {
    let spin =
        Quat::from_rotation_y(frame.seconds * 2.0) * Quat::from_rotation_x(frame.seconds * 1.3);
    for axis in Vec3::AXES {
        let hoop =
            Instance::new(center, Vec3::new(1.0, 2.5, 1.0) * diameter * 0.9, tint).glowing(0.45);
        frame
            .movers
            .push(hoop.turned(spin * Quat::from_rotation_arc(Vec3::Y, axis)).painted(Model::Ring));
    }
}
