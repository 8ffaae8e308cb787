//! Slack boost: a held button lets the rope out against a spring, and letting go spends it.

use super::motion::Spring;
use super::{Button, Event, Side, State, Tick, Tuning};

pub(super) fn update(state: &mut State, tick: &mut Tick) {
    for side in Side::BOTH {
        if !tick.command.holds(Button::Boost) || state.is_pulling() {
            spend(state, side, tick);
        } else if let Some(rope) = state.hooks[side as usize].rope_mut() {
            rope.winch.boosting = true;
        }
    }
}

/// The spring lies between the ball and a winch that runs at `winch_speed`, and is charged by both.
pub(super) fn spring(winch_speed: f64, tuning: &Tuning) -> Spring {
    let stiffness = tuning.boost_stiffness;
    Spring {
        stiffness,
        damping: 2.0 * tuning.boost_damping * stiffness.sqrt(),
        travel: tuning.boost_slack,
        drive: winch_speed,
    }
}

/// The speed that `slack` is worth to a ball at `speed`: v'² / 2 = v² / 2 + (1 + bonus) k x² / 2.
pub(super) fn gain(speed: f64, slack: f64, tuning: &Tuning) -> f64 {
    let stored = (1.0 + tuning.boost_bonus) * tuning.boost_stiffness * slack * slack;
    ((speed * speed + stored).sqrt() - speed).min(tuning.boost_cap)
}

/// Turns what one rope has stored into speed along the ball's travel. The slack stays paid out.
pub(super) fn spend(state: &mut State, side: Side, tick: &mut Tick) {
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
    let gain = gain(speed, stretch, tick.tuning).min(tick.tuning.boost_cap - spent);
    if speed > 0.0 && gain > 0.0 {
        ball.velocity += travel * gain;
        tick.events.push(Event::Boosted { gain });
    }
}
