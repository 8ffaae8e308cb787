//! The pull: gravity is off and the ropes draw the ball in.

use glam::DVec3;

use super::motion::{Forces, RopeForce, Spring};
use super::{BALL_RADIUS, DT, Event, Rope, Side, State, Tick, Tuning, is_wall};
use crate::math::Vector;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Pull {
    /// The shortest that the ropes have been, together (m).
    shortest: f64,
    /// Seconds since they were last that short.
    stalled: f64,
    /// Seconds since the pull began.
    age: f64,
}

/// A pull that has gained nothing for this long is caught on something, and ends (s).
const STALL_TIMEOUT: f64 = 0.75;
/// The pull ends when the sum of the ropes' unit vectors is shorter than this, because two ropes
/// are then pulling against each other.
const BALANCED: f64 = 0.5;
/// Ropes that have shortened by less than this have made no progress (m).
const PROGRESS: f64 = 1e-3;
/// How wide of a bend's edge, and how far past it, a pull heads (m).
const CORNER_BERTH: f64 = 3.0 * BALL_RADIUS;
const CORNER_LEAD: f64 = BALL_RADIUS;

pub(super) fn start(state: &mut State, tick: &mut Tick) {
    if state.is_pulling() {
        return;
    }
    if state.pull_spent {
        return tick.events.push(Event::PullRefused);
    }
    state.pull = Some(Pull { shortest: f64::INFINITY, stalled: 0.0, age: 0.0 });
    state.pull_spent = tick.tuning.pull_needs_charge;
    tick.events.push(Event::Pulled);
}

pub(super) fn refill(state: &mut State, tick: &mut Tick) {
    if std::mem::take(&mut state.pull_spent) {
        tick.events.push(Event::PullReady);
    }
}

/// Skimming the ground faster than a pull goes is no landing, or the ball could hop from one pull
/// to the next at a swing's speed.
pub(super) fn has_landed(state: &State, tuning: &Tuning) -> bool {
    let is_slow = state.ball.velocity.level().length() <= level_speed(tuning);
    state.grounded && is_slow && !state.is_pulling()
}

/// The most ground that a pull covers in a second (m/s).
fn level_speed(tuning: &Tuning) -> f64 {
    if tuning.pull_level_speed > 0.0 { tuning.pull_level_speed } else { f64::INFINITY }
}

pub(super) fn draw_in(state: &mut State, tick: &Tick) -> Forces {
    let tuning = tick.tuning;
    let way = way_in(state).normalize_or_zero();
    let inward = state.ball.velocity.dot(way);
    let (most, entering) = (tuning.pull_acceleration * DT, state.ball.velocity.length());
    // The pull is for climbing, so it covers level ground more slowly than a swing does.
    let speed = tuning.pull_speed.min(level_speed(tuning) / way.level().length());
    state.ball.velocity = way * (inward + (speed - inward).clamp(-most, most))
        + state.ball.velocity.across(way) / (1.0 + tuning.pull_damping * DT);
    if tuning.pull_level_speed > 0.0 {
        // Without this clamp, a tap would add its speed to all that the ball has across the rope.
        state.ball.velocity = state.ball.velocity.clamp_length_max(entering.max(speed));
    }

    // The ball either swings or is pulled, so during a pull the ropes do not limit it.
    let spring = Spring { travel: Spring::ENDLESS, ..Spring::default() };
    Forces { ropes: [RopeForce { spring, ..RopeForce::default() }; 2], ..Forces::default() }
}

pub(super) fn end_on_arrival(state: &mut State, tick: &mut Tick) {
    let Some(pull) = &mut state.pull else { return };
    let mut total = 0.0;
    for rope in state.hooks.iter_mut().filter_map(|hook| hook.rope_mut()) {
        rope.length = rope.path_length(state.ball.position);
        total += rope.length;
    }
    pull.stalled = if total < pull.shortest - PROGRESS { 0.0 } else { pull.stalled + DT };
    // A second hook that bites in the pull starts the count again.
    let joined = tick.events.iter().any(|event| matches!(event, Event::Bit { .. }));
    pull.shortest = if joined { total } else { pull.shortest.min(total) };
    // A hook that bites later ends the pull and begins a swing. Otherwise one charge could climb
    // hand over hand for ever.
    pull.age += DT;
    if joined && tick.tuning.pull_join > 0.0 && pull.age > tick.tuning.pull_join {
        return leave_early(state, tick);
    }

    let stalled = pull.stalled > STALL_TIMEOUT;
    let reached =
        state.ropes().find(|rope| rope.length <= tick.tuning.pull_arrival).map(|rope| rope.normal);
    if reached.is_none() && !stalled && way_in(state).length() > BALANCED {
        return;
    }
    let has_arrived = reached.is_some() || (!stalled && state.is_hooked());
    for (side, hook) in Side::BOTH.into_iter().zip(&mut state.hooks) {
        if hook.rope().is_some() {
            hook.retract(tick);
            tick.events.push(Event::Released { side });
        }
    }
    if has_arrived {
        leave(state, reached.unwrap_or(DVec3::ZERO), tick);
    } else {
        leave_early(state, tick);
    }
}

/// Ends a pull that has not arrived.
pub(super) fn leave_early(state: &mut State, tick: &Tick) {
    if tick.tuning.pull_keeps_velocity {
        state.pull = None;
    } else {
        leave(state, DVec3::ZERO, tick);
    }
}

/// Ends the pull at the exit speed. `surface` is the normal of what the ball has reached, if any.
fn leave(state: &mut State, surface: DVec3, tick: &Tick) {
    let mut way = state.ball.velocity.normalize_or(DVec3::Y);
    if is_wall(surface) {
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
        rope.pivot() + outward * CORNER_BERTH + onward * CORNER_LEAD
    })
}
