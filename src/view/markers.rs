//! Adds glowing markers to a frame: ghosts, and the beacons of free roam.

use glam::{DVec3, Quat, Vec3};

use crate::frame::{Frame, Instance, Model, Wire};
use crate::math::noise::smoothstep;
use crate::records::{Medal, Pose};

/// Something to fly to in free roam.
#[derive(Clone, Copy, PartialEq)]
pub enum Beacon {
    Find,
    CourseStart,
}

/// The colour of a medal's ghost, or of any other ghost for `None`.
pub fn ghost_color(medal: Option<Medal>) -> [u8; 3] {
    match medal {
        None => [190, 130, 255],
        Some(Medal::Ace) => [140, 236, 255],
        Some(Medal::Gold) => [255, 204, 44],
        Some(Medal::Silver) => [208, 214, 228],
        Some(Medal::Bronze) => [218, 136, 74],
    }
}

/// Draws a ghost and its ropes. The ball is three open hoops, so that it never hides the course.
pub fn add_ghost(frame: &mut Frame, pose: &Pose, tint: [u8; 3]) {
    let center = pose.ball.position.as_vec3();
    let distance = center.distance(frame.eye.position);
    // A ghost that is on top of the ball would hide its face.
    let is_on_ball = frame.ball.is_some_and(|(ball, radius)| ball.distance(center) < radius);
    if distance > 2.0 && !is_on_ball {
        // The ghost grows with distance, so that it stays visible far ahead.
        hoops(frame, center, 1.0 + 0.012 * distance, tint);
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
            path.windows(2).map(|ends| Wire::of_light([ends[0], ends[1]], 0.07, 0.9, tint)),
        );
    }
}

/// Draws a beacon, with a beam above it that can be seen across the roofs. A find is a ball of hoops,
/// and the start of a course is a ring that lies flat.
pub fn add_beacon(frame: &mut Frame, place: DVec3, beacon: Beacon) {
    let center = place.as_vec3();
    let distance = center.distance(frame.eye.position);
    let tint = if beacon == Beacon::Find { [90, 255, 150] } else { super::rings::NEXT_RING };
    match beacon {
        Beacon::Find => hoops(frame, center, 1.8, tint),
        Beacon::CourseStart => {
            let ring = Instance::new(center, Vec3::new(6.0, 1.5, 6.0), tint);
            frame.movers.push(ring.glowing(0.2).painted(Model::Ring))
        }
    }
    for step in 0..8 {
        let [start, end] =
            [step, step + 1].map(|step| center + Vec3::Y * (1.2 + 5.0 * step as f32));
        let glow = 1.2
            * (1.0 - step as f32 / 8.0)
            * smoothstep(450.0, 200.0, distance)
            * smoothstep(15.0, 50.0, distance);
        frame.wires.push(Wire::of_light([start, end], 0.2 + 0.003 * distance, glow, tint));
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
