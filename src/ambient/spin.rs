//! How the ball is turned. The rules treat it as a point, so its spin is only for show.

use glam::{Quat, Vec3};

use super::DT;
use crate::sim::{BALL_RADIUS, State};

/// Any faster and the pattern strobes (rad/s).
const FASTEST: f32 = 24.0;

#[derive(Default)]
pub struct Spin {
    turned: [Quat; 2],
    /// About the axis, in rad/s.
    rate: Vec3,
}

impl Spin {
    pub fn step(&mut self, state: &State) {
        let rolling = Vec3::Y.cross(state.ball.velocity.as_vec3()) / BALL_RADIUS as f32;
        // The ground grips at once. In the air it eases to a lazy tumble along the travel.
        let (wanted, grip) = if state.grounded { (rolling, 40.0) } else { (rolling * 0.12, 1.5) };
        self.rate = self.rate.lerp(wanted, grip * DT).clamp_length_max(FASTEST);
        self.turned =
            [self.turned[1], (Quat::from_scaled_axis(self.rate * DT) * self.turned[1]).normalize()];
    }

    /// `blend` of the way from the last tick to this one.
    pub fn rotation(&self, blend: f32) -> Quat {
        self.turned[0].slerp(self.turned[1], blend)
    }
}
