//! Changes a rope's length.
//!
//! A winch is a force with a ratchet. It pulls with at most its stall tension, and keeps only the
//! rope that the ball really gave up. So it cannot drag the ball through a wall, bring two ropes
//! into line, or add more energy than its pull times the rope taken in.

use glam::DVec3;

use super::assist::preferred_length::Floors;
use super::assist::{preferred_length, ring_lift, soft_catch};
use super::motion::{Forces, RopeForce, Spring};
use super::{Button, DT, Rope, State, Tick, Tuning, boost, charge, water};
use crate::math::Vector;
use crate::verlet::Particle;

/// What one rope's winch remembers.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Winch {
    /// How fast the winch is taking rope in (m/s).
    pub speed: f64,
    /// The player has reeled this rope, so its length is theirs to choose.
    pub manual: bool,
    /// The rope that the player has reeled in (m).
    pub reeled: f64,
    pub boosting: bool,
    /// Boost has been let go on this rope since its last downswing.
    pub has_boosted: bool,
    /// Seconds left of a soft catch.
    pub catching: f64,
}

/// The fraction of a line's travel that a winch may use. At the end of that travel the line is
/// rigid, and a winch that went on would drag the ball with no limit to its force.
const WINCH_TRAVEL: f64 = 0.8;

/// Decides how each rope acts in this tick, under the ball's other `acceleration`.
pub(super) fn operate(state: &mut State, acceleration: DVec3, tick: &Tick) -> [RopeForce; 2] {
    let tuning = tick.tuning;
    let reel = i8::from(tick.command.holds(Button::ReelIn))
        - i8::from(tick.command.holds(Button::ReelOut));
    if !state.is_hooked() {
        return Default::default();
    }
    let floors = Floors {
        ground: water::ground_level(state.ball.position, tick),
        ring: ring_lift::floor(state, tick),
    };
    let ball = &mut state.ball;
    state.hooks.each_mut().map(|hook| {
        let Some(rope) = hook.rope_mut() else { return RopeForce::default() };
        if rope.winch.boosting {
            let room = (tuning.boost_slack - rope.stretch(ball.position))
                .min(rope.length - tuning.shortest_rope);
            let take_in =
                preferred_length::winch_speed(rope, *ball, state.grounded, floors, tuning)
                    .min(room / DT)
                    .max(0.0);
            return RopeForce {
                take_in,
                spring: boost::spring(rope, take_in, tuning),
                ..RopeForce::default()
            };
        }
        rope.winch.manual |= reel != 0;
        let force = if reel < 0 {
            let pay_out = ((tuning.reach - rope.length) / DT).clamp(0.0, tuning.reel_speed);
            RopeForce { pay_out, ..RopeForce::default() }
        } else if let Some(pay_out) = soft_catch::give(rope, ball, tuning) {
            RopeForce { pay_out, ..RopeForce::default() }
        } else if reel > 0 {
            haul(rope, *ball, acceleration, [tuning.reel_speed, tuning.reel_stall], tuning)
        } else {
            let speed = preferred_length::winch_speed(rope, *ball, state.grounded, floors, tuning);
            haul(rope, *ball, acceleration, [speed, tuning.winch_stall], tuning)
        };
        RopeForce { spring: elasticity(rope, tuning), ..force }
    })
}

/// The ratchet: after the ball has moved, keeps the rope that came in. Returns how much (m).
pub(super) fn take_up(state: &mut State, forces: &Forces, tick: &Tick) -> [f64; 2] {
    let tuning = tick.tuning;
    [0, 1].map(|side| {
        let Some(rope) = state.hooks[side].rope_mut() else { return 0.0 };
        // A rope with give in it is at its stall when it is stretched this far.
        let Spring { stiffness, travel, .. } = elasticity(rope, tuning);
        let stall_stretch = match stiffness {
            _ if rope.winch.boosting => tuning.boost_slack,
            0.0 => 0.0,
            _ => (stall(rope, tuning) / stiffness).min(WINCH_TRAVEL * travel),
        };
        let loose = stall_stretch - rope.stretch(state.ball.position);
        let taken = loose.clamp(0.0, forces.ropes[side].take_in * DT);
        rope.length -= taken;
        rope.winch.reeled += if rope.winch.manual { taken } else { 0.0 };
        taken
    })
}

/// The fraction of its work that reeling keeps past the cutoff. Only the first metres on a rope
/// pay, and only at the foot of a charged swing, so a reel that is held all the time has used them
/// up long before.
pub(super) fn reel_pay(rope: &Rope, ball: Particle, tuning: &Tuning) -> f64 {
    if !rope.winch.manual || rope.winch.reeled > tuning.reel_paid_length {
        return 0.0;
    }
    let window = [tuning.foot_from, tuning.foot_until];
    let earned = (rope.charge.earned(tuning) * tuning.reel_bonus).min(1.0);
    earned * charge::timing(charge::climb(rope, ball), window, tuning)
}

fn stall(rope: &Rope, tuning: &Tuning) -> f64 {
    if rope.winch.manual { tuning.reel_stall } else { tuning.winch_stall }
}

/// The pull that takes rope in at `speed`, or as near to it as the stall allows.
fn haul(
    rope: &Rope,
    ball: Particle,
    acceleration: DVec3,
    [speed, stall]: [f64; 2],
    tuning: &Tuning,
) -> RopeForce {
    let take_in = speed.min((rope.length - tuning.shortest_rope) / DT).max(0.0);
    if take_in == 0.0 || elasticity(rope, tuning).stiffness > 0.0 {
        return RopeForce { take_in, ..RopeForce::default() };
    }
    // The tension that holds the length is v² / r - a · tug. On top of it comes what it takes
    // to reach the winch's speed, less any slack that has still to come in.
    let tug = rope.tug(ball.position);
    let holding = ball.velocity.across(tug).length_squared() / rope.pivot().distance(ball.position)
        - acceleration.dot(tug);
    let wanted = take_in + rope.stretch(ball.position).min(0.0) / DT;
    let winch = (holding + (wanted - ball.velocity.dot(tug)) / DT).clamp(0.0, stall);
    RopeForce { winch, take_in, ..RopeForce::default() }
}

fn elasticity(rope: &Rope, tuning: &Tuning) -> Spring {
    if let Some(bite) = rope.line {
        return bite.spring(tuning);
    }
    let stiffness = tuning.stiffness;
    let travel = if stiffness > 0.0 { Spring::ENDLESS } else { 0.0 };
    Spring { stiffness, damping: 2.0 * stiffness.sqrt(), travel, drive: 0.0 }
}
