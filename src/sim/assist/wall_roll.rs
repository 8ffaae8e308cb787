//! A wall met at a shallow angle is rolled along, and can be kicked off.

use glam::DVec3;

use crate::math::{Ray, trig};
use crate::sim::{BALL_RADIUS, Tick, Tuning, count_down};
use crate::verlet::Particle;
use crate::world::Layers;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct WallRoll {
    /// The normal of the wall that the ball is on, or zero in the open.
    normal: DVec3,
    /// The time for which the ball may still roll along the wall (s).
    rolling: f64,
    /// From 0 to 1: the fraction of a wall's lift that kicks have used up since the ball was last
    /// supported. Each kick leaves a fraction of the rest, so together they gain a bounded height.
    fatigue: f64,
}

/// The ball is still on a wall that is this near (m).
const NEAR: f64 = 0.6;
/// The sine of the most that a wall may lean and still be rolled along.
const UPRIGHT: f64 = 0.3;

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
            (self.normal, self.rolling) = (DVec3::ZERO, 0.0);
        }
        let speed = arriving.length();
        if let Some(&normal) = touches.iter().find(|normal| normal.y.abs() < UPRIGHT)
            && self.normal == DVec3::ZERO
            && tuning.wall_roll > 0.0
            && speed > tuning.wall_roll_speed
            && -arriving.dot(normal) < speed * trig::sin(tuning.wall_roll_angle.to_radians())
        {
            (self.normal, self.rolling) = (normal, tuning.wall_roll);
            // Only what this wall took comes back, not what a second surface or a rope did.
            let (way, left) = ball.velocity.normalize_and_length();
            let taken = arriving.dot(normal);
            ball.velocity =
                way * left.max((left * left + taken * taken).sqrt() * tuning.wall_roll_keep);
        }
        if supported {
            (self.rolling, self.fatigue) = (0.0, 0.0);
        }
    }

    pub fn gravity_scale(&self, tuning: &Tuning) -> f64 {
        if self.rolling > 0.0 { 1.0 - tuning.wall_roll_lift * (1.0 - self.fatigue) } else { 1.0 }
    }

    /// Pushes the ball off the wall, if it is rolling along one, and returns the kick's strength.
    pub fn kick(&mut self, ball: &mut Particle, tuning: &Tuning) -> Option<f64> {
        (std::mem::take(&mut self.rolling) > 0.0).then(|| {
            let strength = 1.0 - self.fatigue;
            ball.velocity += self.normal * tuning.wall_kick;
            self.fatigue += strength * tuning.wall_kick_fade;
            strength
        })
    }
}
