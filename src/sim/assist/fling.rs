//! The fling: letting go of a charged swing as it rises turns the charge into speed.
//!
//! Feel beats physics here. The fling is the game's main source of speed, and no real rope would
//! give it.

use crate::math::{ramp, trig};
use crate::sim::{Event, Rope, Side, State, Tick, Tuning, charge};
use crate::verlet::Particle;

/// A fling that adds less than this is not worth an event (m/s).
const FAINTEST: f64 = 0.5;

/// How good a moment this is to let go of `rope`, from 0 to 1.
pub fn timing(rope: &Rope, ball: Particle, tuning: &Tuning) -> f64 {
    let window = [tuning.fling_from, tuning.fling_until];
    // A reel or a winch that stops leaves the rope slack for a moment, which must not cost the
    // fling.
    let slackness = ramp(rope.charge.unloaded, tuning.fling_slack, 2.0 * tuning.fling_slack);
    (1.0 - slackness) * charge::timing(charge::climb(rope, ball), window, tuning)
}

/// What letting go of `rope` at a good moment would give, as a fraction of a full fling.
pub fn strength(rope: &Rope, tuning: &Tuning) -> f64 {
    rope.charge.earned(tuning) * (1.0 + tuning.wrap_bonus * rope.charge.wrapped)
}

/// What a second rope adds to a fling, as a fraction of its own strength. Two ropes to one place
/// are only one rope, so the fraction grows with the angle between them.
pub fn pair_fraction([one, other]: [&Rope; 2], ball: Particle, tuning: &Tuning) -> f64 {
    let spread = trig::angle_between(one.tug(ball.position), other.tug(ball.position));
    tuning.pair_bonus * ramp(spread.to_degrees(), tuning.pair_spread / 2.0, tuning.pair_spread)
}

/// Pays for the swing on the rope of `side`, which is about to be let go.
pub fn release(state: &mut State, side: Side, tick: &mut Tick) {
    let (ball, tuning) = (state.ball, tick.tuning);
    let [left, right] = &mut state.hooks;
    let (own, other) = if side == Side::Left { (left, right) } else { (right, left) };
    let Some(rope) = own.rope().filter(|_| tuning.fling > 0.0) else { return };
    let timing = timing(rope, ball, tuning);
    let mut strength = strength(rope, tuning) * timing;

    // One swing is paid for once. Whichever rope has the lesser charge counts only as the second.
    if let Some(other) = other.rope_mut() {
        let fraction = pair_fraction([rope, other], ball, tuning);
        if other.charge.level > rope.charge.level {
            strength *= fraction;
        } else {
            other.charge.level *= libm::cbrt(1.0 + (fraction - 1.0) * timing);
        }
    }

    // v'² / 2 = v² / 2 + strength × fling
    let (travel, speed) = ball.velocity.normalize_and_length();
    let gain = (speed * speed + 2.0 * strength * tuning.fling).sqrt() - speed;
    let gain = gain.min(strength * tuning.fling_cap);
    if speed > 0.0 && gain >= FAINTEST {
        state.ball.velocity += travel * gain;
        tick.events.push(Event::Flung { side, gain, strength });
    }
}
