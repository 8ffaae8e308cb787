//! The winch, the reel, the pump and the jump get a slow ball going, but are no engine for a fast
//! one. Past `cutoff_speed` the energy that they add is taken back from the ball's speed, so they
//! only turn its travel, as a ramp would. Any that did not could be mashed to outrun a swing.

use super::{State, Tuning};
use crate::math::ramp;
use crate::verlet::Particle;

/// From 0 for a slow ball, which any move may speed up, to 1 for a fast one.
pub(super) fn share(ball: Particle, tuning: &Tuning) -> f64 {
    match tuning.cutoff_speed {
        0.0 => 0.0,
        speed => ramp(ball.velocity.length(), speed - tuning.cutoff_fade, speed),
    }
}

/// Takes back from a fast ball the `work` that has just been done on it (J/kg).
pub(super) fn take_back(ball: &mut Particle, work: f64, tuning: &Tuning) {
    let owed = work * share(*ball, tuning);
    if owed > 0.0 {
        ball.velocity *= (1.0 - 2.0 * owed / ball.velocity.length_squared()).max(0.0).sqrt();
    }
}

/// The share of the pump that the ball gets: all of it while it is slow, and when it is fast, only
/// what its swing has earned.
pub(super) fn pump_share(state: &State, tuning: &Tuning) -> f64 {
    let earned = state.ropes().map(|rope| rope.charge.earned(tuning)).fold(0.0, f64::max);
    1.0 - share(state.ball, tuning) * (1.0 - earned)
}
