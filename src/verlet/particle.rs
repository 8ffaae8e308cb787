//! One point mass under Verlet's method. Forces are per unit mass throughout.

use glam::DVec3;

use super::Constraints;

/// The state of velocity Verlet: the velocity belongs to the same instant as the position. Unlike a
/// previous position, it stays valid when the length of a step changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Particle {
    pub position: DVec3,
    pub velocity: DVec3,
}

/// The energy that may appear from nowhere before the guard trims it (J/kg per second). Verlet's
/// own ripple stays under this; trimming that too would slowly drain a true pendulum.
const ENERGY_RIPPLE: f64 = 0.5;

impl Particle {
    /// Where `dt` of free flight ends: x + v dt + a dt² / 2.
    pub fn drift(&self, acceleration: DVec3, dt: f64) -> DVec3 {
        self.position + (self.velocity + acceleration * (0.5 * dt)) * dt
    }

    /// The particle after a step that the constraints ended at `position`, given the
    /// acceleration at each end. `None` if getting there would take energy that it does not have.
    pub fn arrive(
        &self,
        position: DVec3,
        [before, after]: [DVec3; 2],
        constraints: &Constraints,
        dt: f64,
    ) -> Option<Self> {
        // Whatever moved the position has changed the velocity by as much.
        let correction = (position - self.drift(before, dt)) / dt;
        let mean = (before + after) * 0.5;
        let velocity = constraints.restrain(position, self.velocity + mean * dt + correction);

        // Ropes and walls do no work, so v'² / 2 <= v² / 2 + a · (x' - x). The guard only trims.
        let work = mean.dot(position - self.position) + ENERGY_RIPPLE * dt;
        let most = self.velocity.length_squared() + 2.0 * work;
        (most >= 0.0).then(|| Self { position, velocity: velocity.clamp_length_max(most.sqrt()) })
    }
}
