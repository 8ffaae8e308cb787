//! The pull: gravity is off and the ropes draw the ball in.

use glam::DVec3;

use super::motion::{Forces, RopeForce, Spring};
use super::{BALL_RADIUS, DT, Event, Rope, Side, State, Tick};
use crate::math::Vector;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Pull {
    /// The shortest that the ropes have been, together (m).
    shortest: f64,
    /// Seconds since they were last that short.
    stalled: f64,
}

/// A pull that has gained nothing for this long is caught on something, and ends (s).
const PATIENCE: f64 = 0.75;
/// Two ropes that pull against each other leave less than this of one rope's pull.
const BALANCED: f64 = 0.5;

pub(super) fn start(state: &mut State, tick: &mut Tick) {
    if state.pull.is_none() {
        state.pull = Some(Pull { shortest: f64::INFINITY, stalled: 0.0 });
        tick.events.push(Event::Pulled);
    }
}

pub(super) fn draw_in(state: &mut State, tick: &Tick) -> Forces {
    let tuning = tick.tuning;
    let way = way_in(state).normalize_or_zero();
    let inward = state.ball.velocity.dot(way);
    let most = tuning.pull_acceleration * DT;
    state.ball.velocity = way * (inward + (tuning.pull_speed - inward).clamp(-most, most))
        + state.ball.velocity.across(way) / (1.0 + tuning.pull_damping * DT);

    // Swing or pull, never both: the ropes are no limit now.
    let spring = Spring { travel: Spring::ENDLESS, ..Spring::default() };
    Forces { acceleration: DVec3::ZERO, ropes: [RopeForce { spring, ..RopeForce::default() }; 2] }
}

pub(super) fn end_on_arrival(state: &mut State, tick: &mut Tick) {
    let Some(pull) = &mut state.pull else { return };
    let mut total = 0.0;
    for rope in state.hooks.iter_mut().filter_map(|hook| hook.rope_mut()) {
        rope.length = rope.path_length(state.ball.position);
        total += rope.length;
    }
    pull.stalled = if total < pull.shortest - 1e-3 { 0.0 } else { pull.stalled + DT };
    // A second hook that bites in the pull starts the count again.
    let joined = tick.events.iter().any(|event| matches!(event, Event::Bit { .. }));
    pull.shortest = if joined { total } else { pull.shortest.min(total) };

    let stalled = pull.stalled > PATIENCE;
    let reached =
        state.ropes().find(|rope| rope.length <= tick.tuning.pull_arrival).map(|rope| rope.normal);
    if reached.is_none() && !stalled && way_in(state).length() > BALANCED {
        return;
    }
    for (side, hook) in Side::BOTH.into_iter().zip(&mut state.hooks) {
        if hook.rope().is_some() {
            hook.retract(tick);
            tick.events.push(Event::Released { side });
        }
    }
    leave(state, reached.unwrap_or(DVec3::ZERO), tick);
}

/// Ends the pull at the exit speed. `surface` is the normal of what the ball has reached, if any.
pub(super) fn leave(state: &mut State, surface: DVec3, tick: &Tick) {
    let mut way = state.ball.velocity.normalize_or(DVec3::Y);
    if surface.level().length() > 0.7 {
        // Feel beats physics: the ball runs up and along a wall, not into it.
        way = (way.across(surface) + DVec3::Y * way.dot(surface).abs()).normalize_or(DVec3::Y);
    }
    state.ball.velocity = way * tick.tuning.pull_exit_speed();
    state.pull = None;
}

/// The sum of a unit vector for each rope.
fn way_in(state: &State) -> DVec3 {
    state.ropes().map(|rope| (waypoint(rope) - state.ball.position).normalize_or_zero()).sum()
}

/// The anchor, or a point just round the last bend: heading for the bend itself would wedge the
/// ball against its edge.
fn waypoint(rope: &Rope) -> DVec3 {
    rope.last_corner().map_or(rope.anchor, |(outward, onward)| {
        rope.pivot() + outward * (3.0 * BALL_RADIUS) + onward * BALL_RADIUS
    })
}
