//! A wall met at a shallow angle is rolled along, and can be kicked off.

use glam::DVec3;

use crate::math::{Ray, trig};
use crate::sim::{BALL_RADIUS, Tick, Tuning, count_down};
use crate::verlet::Particle;
use crate::world::Layers;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct WallRoll {
    /// Of the wall that the ball is on; zero in the open.
    normal: DVec3,
    /// Seconds left.
    rolling: f64,
}

/// The ball is still on a wall that is this near (m).
const NEAR: f64 = 0.6;

impl WallRoll {
    /// `supported` says that the ground or a rope bears the ball, so that the wall need not.
    pub fn update(
        &mut self,
        ball: &mut Particle,
        arriving: DVec3,
        touches: &[DVec3],
        supported: bool,
        tick: &Tick,
    ) {
        let tuning = tick.tuning;
        count_down(&mut self.rolling);
        let probe =
            Ray { origin: ball.position, direction: -self.normal, length: BALL_RADIUS + NEAR };
        if self.normal != DVec3::ZERO && tick.world.ray(probe, Layers::SOLID).is_none() {
            *self = Self::default();
        }
        let speed = arriving.length();
        if let Some(&normal) = touches.iter().find(|normal| normal.y.abs() < 0.3)
            && self.normal == DVec3::ZERO
            && tuning.wall_roll > 0.0
            && speed > tuning.wall_roll_speed
            && -arriving.dot(normal) < speed * trig::sin(tuning.wall_roll_angle.to_radians())
        {
            *self = Self { normal, rolling: tuning.wall_roll };
            // Only what this wall took comes back, not what a second surface or a rope did.
            let (way, left) = ball.velocity.normalize_and_length();
            let taken = arriving.dot(normal);
            ball.velocity =
                way * left.max((left * left + taken * taken).sqrt() * tuning.wall_roll_keep);
        }
        if supported {
            self.rolling = 0.0;
        }
    }

    pub fn gravity_scale(&self, tuning: &Tuning) -> f64 {
        if self.rolling > 0.0 { 1.0 - tuning.wall_roll_lift } else { 1.0 }
    }

    /// Pushes the ball off the wall, if it is rolling along one.
    pub fn kick(&mut self, ball: &mut Particle, tuning: &Tuning) -> bool {
        let rolling = std::mem::take(&mut self.rolling) > 0.0;
        if rolling {
            ball.velocity += self.normal * tuning.wall_kick;
        }
        rolling
    }
}
