//! A rising ball that meets a ceiling keeps the climb that it would have had.

use glam::DVec3;

use crate::sim::{DT, Tuning, count_down};
use crate::verlet::Particle;

/// The cosine of the steepest underside that counts as a ceiling.
const CEILING_SLOPE: f64 = 0.7;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cling {
    /// The vertical speed that the ball would have with no ceiling.
    climb: f64,
    /// The time that the cling may still last (s).
    left: f64,
    /// Whether the ball touched a ceiling in the last tick, in which case a touch starts no new
    /// cling.
    touching: bool,
}

impl Cling {
    pub fn is_active(&self) -> bool {
        self.left > 0.0 && self.climb > 0.0
    }

    /// Gives the ball its climb back. The ceiling takes it again, unless the ball has slid clear.
    pub fn press(&mut self, ball: &mut Particle, tuning: &Tuning) {
        if self.is_active() {
            self.climb -= tuning.gravity * DT;
            ball.velocity.y = ball.velocity.y.max(self.climb);
        }
    }

    pub fn update(&mut self, arriving: DVec3, touches: &[DVec3], tuning: &Tuning) {
        if !touches.iter().any(|normal| normal.y < -CEILING_SLOPE) {
            *self = Self::default();
        } else if self.touching {
            count_down(&mut self.left);
        } else {
            *self = Self { climb: arriving.y, left: tuning.ceiling_grace, touching: true };
        }
    }
}
