//! Turns a swing down the street. Nearly every anchor is on a wall, and a bare swing ends in it.

use glam::DVec3;

use crate::math::{Ray, Vector, trig};
use crate::sim::{Rope, State, Target, Tick, count_down, drive, is_wall};
use crate::verlet::Particle;
use crate::world::Layers;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct StreetMemory {
    /// The wall that was last swung from.
    wall: Option<Target>,
    /// The time for which `wall` still counts after a release (s).
    remembered: f64,
    /// The turn that takes the heading clear of what is ahead (rad).
    swerve: f64,
}

/// The sine of the steepest heading into a wall that still means "along it".
const ALONG: f64 = 0.8;
/// The turns that are tried to each side, in order (degrees).
const SWERVES: [f64; 6] = [0.0, 5.0, 11.0, 18.0, 27.0, 38.0];
/// The horizontal length that an aim needs to give a heading. A shorter one is nearly vertical.
const MIN_LEVEL: f64 = 0.2;
/// How sharply steering fades as the ball rises above its pivot. Steering is gone when the sine of
/// the rope's slope is 1 / `ABOVE_FADE`.
const ABOVE_FADE: f64 = 5.0;
/// The cosine of the steepest surface that is a roof to land on, and not a thing to steer round.
const ROOF_SLOPE: f64 = 0.9;
/// The sine of the furthest that a swing leans out against the winch.
const MAX_LEAN: f64 = 0.8;
/// The fraction of `street_speed` at which steering begins. It is full at one `street_speed` more.
const FADE_FROM: f64 = 0.5;
/// The look-ahead sweeps end no lower than this many times `street_room`, so that they miss the
/// street.
const LOOKAHEAD_FLOOR: f64 = 2.0;
/// The look-ahead sweeps run once in this many ticks, since they cost more than the rest of a tick.
const LOOKAHEAD_TICKS: u32 = 6;

pub fn steer(state: &mut State, rope_axis: Option<DVec3>, tick: &Tick) {
    let tuning = tick.tuning;
    remember_wall(state, tick);
    let pace = (state.ball.velocity.length() / tuning.street_speed - FADE_FROM).clamp(0.0, 1.0);
    let rate = tuning.street_keeping * pace;
    if rate == 0.0
        || state.grounded
        || (rope_axis.is_none() && state.assists.street.remembered == 0.0)
    {
        return;
    }
    let Some(heading) = wanted_heading(state, rope_axis.is_some(), tick) else { return };
    if state.tick.is_multiple_of(LOOKAHEAD_TICKS) {
        state.assists.street.swerve = swerve(state, heading, tick);
    }
    let heading = trig::rotated(heading, DVec3::Y, state.assists.street.swerve);
    let velocity = state.ball.velocity;
    state.ball.velocity = match rope_axis {
        None => drive::steer(velocity, DVec3::Y, heading, rate),
        // Above its pivot the ball is not swinging.
        Some(axis) => drive::steer(
            velocity,
            axis,
            swing_towards(heading, axis, velocity),
            rate * (1.0 + axis.y * ABOVE_FADE).clamp(0.0, 1.0),
        ),
    };
}

/// The heading to steer for: the direction held, or else the aim. It is laid along the anchor's
/// wall, and leans away from that wall.
fn wanted_heading(state: &State, on_rope: bool, tick: &Tick) -> Option<DVec3> {
    let held = tick.command.movement().try_normalize();
    let aimed = Some(tick.command.aim().level()).filter(|level| level.length() > MIN_LEVEL);
    let heading = held.or(aimed.map(DVec3::normalize))?;
    let alongside = state.assists.street.wall.filter(|wall| heading.dot(wall.normal).abs() < ALONG);
    let Some(Target { point, normal, .. }) = alongside else {
        return if on_rope { Some(heading) } else { state.ball.velocity.level().try_normalize() };
    };
    let gap = (state.ball.position - point).dot(normal);
    let berth = tick.tuning.wall_berth;
    let crowding = if berth > 0.0 { (1.0 - gap / berth).clamp(0.0, 1.0) } else { 0.0 };
    // A held direction may lead away from the wall. The aim may not, because it is usually on the
    // next wall already, and the player does not mean to fly there.
    let leaving = if held.is_some() { heading.dot(normal) } else { 0.0 };
    (heading.across(normal).normalize() + normal * leaving.max(tick.tuning.wall_lean * crowding))
        .level()
        .try_normalize()
}

/// The smallest turn of `heading` that has a clear way ahead, or 0 if no turn has (rad).
fn swerve(state: &State, heading: DVec3, tick: &Tick) -> f64 {
    let Particle { position, velocity } = state.ball;
    let length = (velocity.length() + tick.tuning.street_speed) * tick.tuning.street_foresight;
    let room = tick.tuning.street_room;
    // A tower's podium is wider than its shaft, so the sweeps slope down to the foot of the swing.
    let foot = state
        .ropes()
        .map(|rope| rope.pivot().y - rope.free_length().min(tick.tuning.preferred_length))
        .fold(position.y, f64::min);
    let drop = DVec3::Y * (foot.max(LOOKAHEAD_FLOOR * room) - position.y).min(0.0);
    let is_clear = |turn: &f64| {
        let ray = Ray::between(
            position,
            position + trig::rotated(heading, DVec3::Y, *turn) * length + drop,
        );
        length == 0.0
            || tick
                .world
                .sweep(ray, room, Layers::MASSIVE)
                .is_none_or(|strike| strike.normal.y > ROOF_SLOPE)
    };
    // The side of the last swerve is tried first, so that the ball does not dither before a corner.
    let side = state.assists.street.swerve.signum();
    SWERVES
        .iter()
        .flat_map(|degrees| [side, -side].map(|sign| sign * degrees.to_radians()))
        .find(is_clear)
        .unwrap_or(0.0)
}

/// The direction across the rope that makes the whole of `velocity` follow `heading`, as seen from
/// above. That direction leans out by as much as the winch draws the ball sideways.
fn swing_towards(heading: DVec3, axis: DVec3, velocity: DVec3) -> DVec3 {
    let sideways = heading.cross(DVec3::Y);
    let (outward, freedom) = sideways.across(axis).normalize_and_length();
    let drawn = velocity.dot(axis) * axis.dot(sideways);
    let lean =
        (-drawn / (velocity.across(axis).length() * freedom).max(1e-6)).clamp(-MAX_LEAN, MAX_LEAN);
    axis.cross(sideways).normalize_or_zero() * (1.0 - lean * lean).sqrt() + outward * lean
}

fn remember_wall(state: &mut State, tick: &Tick) {
    let walls = state.ropes().filter(|rope| is_wall(rope.normal));
    let gap = |rope: &&Rope| (state.ball.position - rope.anchor).dot(rope.normal);
    let nearest = walls.filter(|rope| gap(rope) > 0.0).min_by(|a, b| gap(a).total_cmp(&gap(b)));
    let wall = nearest.map(|rope| Target::fixed(rope.anchor, rope.normal));
    if state.is_hooked() {
        state.assists.street.wall = wall;
        state.assists.street.remembered = tick.tuning.street_memory;
    } else {
        count_down(&mut state.assists.street.remembered);
    }
}
