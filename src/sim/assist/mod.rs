//! The assists: where feel beats physics. Each does nothing at all at a strength of zero.

mod ceiling_grace;
pub(super) mod fling;
mod ledge_pop;
pub(super) mod preferred_length;
mod release_grace;
pub(super) mod ring_lift;
pub(super) mod soft_catch;
mod street_keeping;
mod swing_entry;
pub(super) mod targeting;
mod wall_roll;
mod weight;

use glam::DVec3;

use super::{State, Tick, Tuning};

/// What the assists remember from tick to tick.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Memory {
    ceiling: ceiling_grace::Cling,
    grace: release_grace::RecentSpeeds,
    street: street_keeping::StreetMemory,
    wall: wall_roll::WallRoll,
    weight: weight::Stage,
}

impl Memory {
    pub fn is_clinging(&self) -> bool {
        self.ceiling.is_active()
    }
}

pub(super) fn on_bite(state: &mut State) {
    state.assists.weight = weight::Stage::Bitten;
}

/// Called when the last rope is let go in a swing. `earned` is the fraction of the release assists
/// that the swing has earned.
pub(super) fn on_release(state: &mut State, earned: f64, tick: &Tick) {
    state.assists.weight = weight::Stage::Released { earned };
    state.ball.velocity = state.assists.grace.restore(state.ball.velocity, earned, tick.tuning);
}

/// The strength of the kick, from 0 to 1, if there is a wall to kick off.
pub(super) fn kick_off_wall(state: &mut State, tick: &Tick) -> Option<f64> {
    state.assists.wall.kick(&mut state.ball, tick.tuning)
}

pub(super) fn gravity_scale(state: &mut State, tick: &Tick) -> f64 {
    let rolling = state.assists.wall.gravity_scale(tick.tuning);
    rolling * state.assists.weight.gravity_scale(state.ball.velocity.y, tick.tuning)
}

/// What a dive adds to gravity (m/s²).
pub(super) fn dive_acceleration(state: &State, tuning: &Tuning) -> f64 {
    if state.is_hooked() { 0.0 } else { weight::dive(-state.ball.velocity.y, tuning) }
}

/// Called before the ball moves. `rope_axis` is the direction in which the loaded ropes pull, if
/// there are any.
pub(super) fn before_motion(state: &mut State, rope_axis: Option<DVec3>, tick: &Tick) {
    street_keeping::steer(state, rope_axis, tick);
    swing_entry::dip(state, tick);
    if !state.grounded && rope_axis.is_none() {
        ledge_pop::lift(&mut state.ball, tick);
    }
    state.assists.ceiling.press(&mut state.ball, tick.tuning);
}

/// Called after the ball has moved. It began at the velocity `arriving`, and touched surfaces with
/// the normals `touches`.
pub(super) fn after_motion(state: &mut State, arriving: DVec3, touches: &[DVec3], tick: &Tick) {
    swing_entry::take_up_slack(state, tick.tuning);
    let hooked = state.is_hooked();
    let (ball, memory) = (&mut state.ball, &mut state.assists);
    memory.wall.update(ball, arriving, touches, hooked || state.grounded, tick);
    memory.ceiling.update(arriving, touches, tick.tuning);
    memory.grace.record(ball.velocity.length(), hooked && touches.is_empty(), tick.tuning);
    if state.grounded {
        memory.weight = weight::Stage::Plain;
    }
}
