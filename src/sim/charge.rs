//! A swing's charge, which grows for as long as its rope bears the ball through an arc.
//!
//! Every move that adds speed to a fast ball is paid in proportion to the *cube* of the charge.
//! Pay then grows faster than the time on the rope, so one long swing is worth more than several
//! short ones. Anything that paid for each bite, or for height, could be farmed by a quick zigzag.

use super::motion::{Forces, RopeForce};
use super::{DT, Event, Rope, Side, State, Tick, Tuning, pull};
use crate::math::{Vector, ramp, trig};
use crate::verlet::Particle;

/// What one rope's swing has earned.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Charge {
    /// How full the charge is, from 0 to 1.
    pub level: f64,
    /// The progress towards the wrap bonus, from 0 to 1. It grows while the rope bears the ball
    /// round an upright corner.
    pub wrapped: f64,
    /// Seconds since the rope last bore the ball, or since it bit.
    pub unloaded: f64,
}

/// A rope with more slack than this at the end of a tick bore no load in it (m).
const LOADED: f64 = 1e-3;

impl Charge {
    /// The fraction of a move's full pay that this swing has earned.
    pub fn earned(&self, tuning: &Tuning) -> f64 {
        if tuning.charge_time > 0.0 { self.level * self.level * self.level } else { 1.0 }
    }
}

/// Charges each loaded rope. This must run after the ball has moved, and before slack is taken in.
pub(super) fn build(state: &mut State, forces: &Forces, tick: &mut Tick) {
    let tuning = tick.tuning;
    if tuning.charge_time == 0.0 {
        return;
    }
    let (ball, is_swinging) = (state.ball, !state.grounded && !state.is_pulling());
    let mut has_filled = false;
    for (side, hook) in Side::BOTH.into_iter().zip(&mut state.hooks) {
        let Some(rope) = hook.rope_mut() else { continue };
        let is_loaded = is_loaded(rope, forces.ropes[side as usize], ball);
        rope.charge.unloaded = if is_loaded { 0.0 } else { rope.charge.unloaded + DT };
        if !is_swinging {
            rope.charge = Charge::default();
        } else if is_loaded {
            let speed = ball.velocity.across(rope.tug(ball.position)).length();
            let turning = (speed / rope.pivot().distance(ball.position)).to_degrees();
            let seconds = DT * (turning / tuning.charge_turn).min(1.0);
            let was_full = rope.charge.level == 1.0;
            rope.charge.level = (rope.charge.level + seconds / tuning.charge_time).min(1.0);
            if rope.is_round_a_corner() {
                rope.charge.wrapped = (rope.charge.wrapped + seconds / tuning.wrap_time).min(1.0);
            }
            if rope.charge.level == 1.0 && !was_full {
                has_filled = true;
                tick.events.push(Event::Charged { side });
            }
        }
    }
    if has_filled {
        pull::refill(state, tick);
    }
}

/// How steeply the swing on `rope` is climbing (degrees): negative on the way down, 0 at its foot,
/// and then the angle past the anchor. Motion along the rope is left out, so no winch can fake it.
pub(super) fn climb(rope: &Rope, ball: Particle) -> f64 {
    let swing = ball.velocity.across(rope.tug(ball.position));
    trig::atan2(swing.y, swing.level().length()).to_degrees()
}

/// How well a move is timed, from 0 to 1. It is 1 while `climb` is from `opens` to `closes`, and
/// fades to nothing over `timing_margin` on each side.
pub(super) fn timing(climb: f64, [opens, closes]: [f64; 2], tuning: &Tuning) -> f64 {
    let early_or_late = (opens - climb).max(climb - closes);
    1.0 - ramp(early_or_late, 0.0, tuning.timing_margin)
}

fn is_loaded(rope: &Rope, force: RopeForce, ball: Particle) -> bool {
    force.winch > 0.0 || rope.winch.catching > 0.0 || rope.stretch(ball.position) > -LOADED
}
