//! Adds the ball and its ropes to a frame.

use glam::{DVec3, Quat, Vec3};

use crate::frame::{Frame, Instance, Model, Wire};
use crate::sim::BALL_RADIUS;

const SEAM: [u8; 3] = [110, 225, 255];
const ROPE: [u8; 4] = [250, 240, 220, 255];
const HOOK: [u8; 3] = [255, 140, 50];

/// Draws the ball. Its seam glows with `charge`, the fullness of its swing or boost from 0 to 1.
pub fn add_ball(frame: &mut Frame, center: DVec3, rotation: Quat, charge: f32) {
    let (center, radius) = (center.as_vec3(), BALL_RADIUS as f32);
    frame.ball = Some((center, radius));
    // In a tight corner the camera comes so close that the ball would fill the screen, so hide it.
    if frame.eye.position.distance(center) > 1.6 * radius {
        let ball =
            Instance::new(center, Vec3::splat(2.0 * radius), SEAM).glowing(0.2 + 0.8 * charge);
        let ball = Instance { flags: Instance::COLLIDES, ..ball };
        frame.movers.push(
            ball.turned(rotation * Quat::from_rotation_x(std::f32::consts::FRAC_PI_2))
                .painted(Model::Ball),
        );
    }
}

/// Draws a rope and its hook. `points` run from the hook to the ball.
pub fn add_rope(frame: &mut Frame, points: impl Iterator<Item = DVec3>) {
    let points: Vec<Vec3> = points.map(|point| point.as_vec3()).collect();
    let Some(&tip) = points.first() else { return };
    frame
        .movers
        .push(Instance::new(tip, Vec3::splat(0.36), HOOK).glowing(1.0).painted(Model::Ball));
    for pair in points.windows(2) {
        // The rope widens with distance, so that the player can always see where it is anchored.
        let width = 0.05 + 0.0022 * pair[0].distance(frame.eye.position);
        frame.wires.push(Wire { start: pair[0], end: pair[1], width, glow: 0.45, color: ROPE });
    }
}
