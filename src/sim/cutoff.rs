//! The speed cutoff. The winch, the reel, the pump and the jump get a slow ball going, but must not
//! speed up a fast one, or mashing them would outrun a swing. Past `cutoff_speed` the energy that
//! they add is taken back from the ball's speed, so they only turn its travel, as a ramp would.

use super::{State, Tuning};
use crate::math::ramp;
use crate::verlet::Particle;

/// How fully the cutoff applies: from 0 for a slow ball, which any move may speed up, to 1 for a
/// fast one.
pub(super) fn fraction(ball: Particle, tuning: &Tuning) -> f64 {
    match tuning.cutoff_speed {
        0.0 => 0.0,
        speed => ramp(ball.velocity.length(), speed - tuning.cutoff_fade, speed),
    }
}

/// Takes back from a fast ball the `work` that has just been done on it (J/kg).
pub(super) fn take_back(ball: &mut Particle, work: f64, tuning: &Tuning) {
    let owed = work * fraction(*ball, tuning);
    if owed > 0.0 {
        ball.velocity *= (1.0 - 2.0 * owed / ball.velocity.length_squared()).max(0.0).sqrt();
    }
}

/// The fraction of the pump that the ball gets: all of it while it is slow, and when it is fast,
/// only what its swing has earned.
pub(super) fn pump_fraction(state: &State, tuning: &Tuning) -> f64 {
    let earned = state.ropes().map(|rope| rope.charge.earned(tuning)).fold(0.0, f64::max);
    1.0 - fraction(state.ball, tuning) * (1.0 - earned)
}
