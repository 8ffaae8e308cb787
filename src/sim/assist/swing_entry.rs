//! Leads a fast ball into its arc. Left alone, it would fly straight on under a slack rope, and be
//! jerked round only after it had passed the anchor. Nothing here changes the ball's speed.

use glam::DVec3;

use super::ring_lift;
use crate::math::{Vector, ramp, trig};
use crate::sim::{DT, Rope, State, Tick, Tuning};
use crate::verlet::Particle;

/// Tips the ball's travel downwards, until it no longer gains on the anchor.
pub fn dip(state: &mut State, tick: &Tick) {
    let (ball, tuning) = (state.ball, tick.tuning);
    let is_coasting = !state.grounded && state.ropes().all(|rope| rope.charge.unloaded > 0.0);
    // Near the street there is no room for an arc, and tipping would turn each jump into speed.
    let floor = ring_lift::floor(state, tick).unwrap_or(0.0).max(tuning.street_clearance);
    let room = ball.position.y - floor;
    if tuning.swing_entry == 0.0 || !is_coasting || room <= 0.0 {
        return;
    }
    let Some(heading) = ball.velocity.level().try_normalize() else { return };
    let Some(rope) = state.ropes().find(|rope| is_approaching(rope, ball)) else { return };

    // The arc's own slope here, but no steeper than one whose foot clears the floor.
    let offset = rope.pivot() - ball.position;
    let ahead = offset.dot(heading);
    let tangent = trig::atan2(ahead, offset.y);
    let steepest = 2.0 * trig::atan2(room, ahead);
    let dive = tangent.min(steepest).min(tuning.swing_entry_slope.to_radians());

    let speed = ball.velocity.length();
    let pace = ramp(speed, tuning.swing_entry_speed, 2.0 * tuning.swing_entry_speed);
    let above = trig::atan2(ball.velocity.y, ball.velocity.dot(heading)) + dive;
    let turn = above.clamp(0.0, tuning.swing_entry.to_radians() * pace * DT);
    state.ball.velocity = trig::rotated(ball.velocity, DVec3::Y.cross(heading), turn);
}

/// Takes in the slack of each rope whose anchor is still ahead. A slack rope does no work.
pub fn take_up_slack(state: &mut State, tuning: &Tuning) {
    let ball = state.ball;
    for rope in state.hooks.iter_mut().filter_map(|hook| hook.rope_mut()) {
        if tuning.slack_take_up > 0.0 && !rope.winch.manual && is_approaching(rope, ball) {
            let slack = -rope.stretch(ball.position);
            let spare = rope.free_length() - tuning.shortest_swing;
            rope.length -= slack.min(spare).clamp(0.0, tuning.slack_take_up * DT);
        }
    }
}

/// Whether the rope's pivot is above the ball, and ahead of it.
fn is_approaching(rope: &Rope, ball: Particle) -> bool {
    let offset = rope.pivot() - ball.position;
    offset.y > 0.0 && offset.level().dot(ball.velocity) > 0.0
}
