//! Animates the ball's rotation. The rules treat the ball as a point, so its spin is only for show.

use glam::{Quat, Vec3};

use super::DT;
use crate::sim::{BALL_RADIUS, State};

/// The fastest spin (rad/s). Any faster and the ball's pattern appears to strobe.
const MAX_RATE: f32 = 24.0;

#[derive(Default)]
pub struct Spin {
    /// The ball's orientation at the last tick and at this one.
    orientations: [Quat; 2],
    /// The angular velocity (rad/s).
    rate: Vec3,
}

impl Spin {
    pub fn step(&mut self, state: &State) {
        let rolling = Vec3::Y.cross(state.ball.velocity.as_vec3()) / BALL_RADIUS as f32;
        // On the ground the spin matches rolling almost at once. In the air it eases to a slow
        // tumble.
        let (wanted, grip) = if state.grounded { (rolling, 40.0) } else { (rolling * 0.12, 1.5) };
        self.rate = self.rate.lerp(wanted, grip * DT).clamp_length_max(MAX_RATE);
        self.orientations = [
            self.orientations[1],
            (Quat::from_scaled_axis(self.rate * DT) * self.orientations[1]).normalize(),
        ];
    }

    /// The ball's orientation, interpolated by `blend` from the last tick to this one.
    pub fn rotation(&self, blend: f32) -> Quat {
        self.orientations[0].slerp(self.orientations[1], blend)
    }
}
