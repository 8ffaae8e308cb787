//! Slack boost: a held button lets the rope out against a spring, and letting go spends it.

use super::motion::Spring;
use super::{Button, Event, Rope, Side, State, Tick, Tuning, charge};
use crate::verlet::Particle;

pub(super) fn update(state: &mut State, tick: &mut Tick) {
    let (ball, is_pulling) = (state.ball, state.is_pulling());
    for side in Side::BOTH {
        let Some(rope) = state.hooks[side as usize].rope_mut() else { continue };
        // Each downswing earns one more boost.
        if rope.winch.has_boosted && is_early(rope, ball, tick.tuning) {
            rope.winch.has_boosted = false;
        }
        if is_pulling {
            drop_spring(state, side, tick);
        } else if tick.command.holds(Button::Boost) && rope.line.is_none() {
            // A line is a spring already, and its stretch must not count as a boost's.
            rope.winch.boosting = true;
        } else if rope.winch.boosting {
            let bonus = judge_timing(rope, ball, tick.tuning);
            spend(state, side, bonus, tick);
        }
    }
}

/// Ends the boost of a rope that is let go, or pulled on, while boost is still held.
pub(super) fn drop_spring(state: &mut State, side: Side, tick: &mut Tick) {
    spend(state, side, f64::from(!tick.tuning.boost_needs_timing), tick);
}

/// The spring lies between the ball and a winch that runs at `winch_speed`, and is charged by both.
pub(super) fn spring(rope: &Rope, winch_speed: f64, tuning: &Tuning) -> Spring {
    let stiffness = tuning.boost_stiffness;
    Spring {
        stiffness,
        damping: 2.0 * tuning.boost_damping * stiffness.sqrt(),
        travel: travel(rope, tuning),
        drive: winch_speed,
    }
}

/// How far the spring may let `rope` out (m).
fn travel(rope: &Rope, tuning: &Tuning) -> f64 {
    let past_reach = if tuning.boost_within_reach { rope.length - tuning.reach } else { 0.0 };
    (tuning.boost_slack - past_reach.max(0.0)).max(0.0)
}

/// The fraction of `boost_bonus` that a well-timed boost on `rope` would get.
pub(super) fn earned(rope: &Rope, tuning: &Tuning) -> f64 {
    match tuning.boost_needs_timing {
        true => f64::from(!rope.winch.has_boosted) * rope.charge.earned(tuning),
        false => 1.0,
    }
}

/// The speed that `slack` is worth to a ball at `speed`, with the fraction `bonus` of
/// `boost_bonus`: v'² / 2 = v² / 2 + (1 + bonus × boost_bonus) k x² / 2.
pub(super) fn gain(speed: f64, slack: f64, bonus: f64, tuning: &Tuning) -> f64 {
    let stored = (1.0 + bonus * tuning.boost_bonus) * tuning.boost_stiffness * slack * slack;
    ((speed * speed + stored).sqrt() - speed).min(tuning.boost_cap)
}

/// The fraction of `boost_bonus` for letting go of boost now. A boost that is mistimed, or is the
/// second of its swing, also spills the swing's charge, so that mashing is worse than no boost.
fn judge_timing(rope: &mut Rope, ball: Particle, tuning: &Tuning) -> f64 {
    if !tuning.boost_needs_timing {
        return 1.0;
    }
    let window = [tuning.foot_from, tuning.foot_until];
    let timing = charge::timing(charge::climb(rope, ball), window, tuning);
    let bonus = earned(rope, tuning) * timing;
    rope.charge.level *= f64::from(!rope.winch.has_boosted) * timing;
    rope.winch.has_boosted = true;
    bonus
}

/// Whether the swing is still too far from its foot for any boost to pay.
fn is_early(rope: &Rope, ball: Particle, tuning: &Tuning) -> bool {
    charge::climb(rope, ball) < tuning.foot_from - tuning.timing_margin
}

/// Turns what one rope has stored into speed along the ball's travel. The slack stays paid out.
fn spend(state: &mut State, side: Side, bonus: f64, tick: &mut Tick) {
    let ball = &mut state.ball;
    let Some(rope) = state.hooks[side as usize].rope_mut().filter(|rope| rope.winch.boosting)
    else {
        return;
    };
    let stretch = rope.stretch(ball.position).max(0.0);
    rope.length += stretch;
    rope.winch.boosting = false;

    let (travel, speed) = ball.velocity.normalize_and_length();
    // Two ropes let go together are one boost, under one cap.
    let gained = |event: &Event| if let Event::Boosted { gain } = event { *gain } else { 0.0 };
    let spent: f64 = tick.events.iter().map(gained).sum();
    let gain = gain(speed, stretch, bonus, tick.tuning).min(tick.tuning.boost_cap - spent);
    if speed > 0.0 && gain > 0.0 {
        ball.velocity += travel * gain;
        tick.events.push(Event::Boosted { gain });
    }
}
