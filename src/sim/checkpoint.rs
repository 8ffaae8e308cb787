//! The Back button, which returns the ball to the last ring.

use glam::DVec3;

use super::{BALL_RADIUS, Button, Cause, Event, Race, State, Tick, Tuning, count_down};
use crate::math::{Ray, Vector, trig};
use crate::verlet::Particle;
use crate::world::{Layers, World};

/// The ball hangs still after going back, so that the player can aim.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Hover {
    /// The velocity that the ball will leave with.
    pub velocity: DVec3,
    /// The time until the ball leaves by itself (s).
    left: f64,
}

impl State {
    /// A ball that hovers at `position`, as if it had gone back to there with `rings` rings taken.
    /// It will leave along the level direction `heading`.
    pub fn resuming(
        position: DVec3,
        heading: DVec3,
        rings: usize,
        world: &World,
        tuning: &Tuning,
    ) -> Self {
        let velocity = trig::raised(heading, tuning.back_climb.to_radians()) * tuning.back_speed;
        Self {
            ball: Particle { position, velocity: DVec3::ZERO },
            race: Race::after(rings),
            hover: Some(Hover { velocity, left: f64::INFINITY }),
            ..Self::new(position, velocity, world)
        }
    }
}

/// Puts the ball back at its checkpoint. The race goes on.
pub(super) fn go_back(state: &mut State, tick: &mut Tick) {
    let (checkpoint, gravity) = (state.checkpoint, tick.tuning.gravity);
    let energy = state.energy(gravity);
    *state = State {
        tick: state.tick,
        race: state.race.clone(),
        command: state.command,
        ledger: state.ledger.clone(),
        ..State::new(checkpoint.position, checkpoint.velocity, tick.world)
    };
    if tick.tuning.back_pause > 0.0 && !state.grounded {
        let velocity = safe_velocity(checkpoint, state.race.last, tick);
        state.hover = Some(Hover { velocity, left: tick.tuning.back_pause });
        state.ball.velocity = DVec3::ZERO;
    }
    state.ledger.add(Cause::Back, state.energy(gravity) - energy);
    tick.events.push(Event::Returned);
}

/// Returns true while the ball hovers. A bite, a jump or the end of the pause sets it off.
pub(super) fn hover(state: &mut State, tick: &Tick) -> bool {
    let is_ready = state.is_hooked() || tick.pressed(Button::Jump);
    let Some(hover) = &mut state.hover else { return false };
    count_down(&mut hover.left);
    if let Some(Hover { velocity, .. }) = state.hover.take_if(|it| is_ready || it.left == 0.0) {
        state.account(Cause::Back, |state| state.ball.velocity = velocity);
    }
    state.hover.is_some()
}

/// A gentle climb straight through the last ring, however the ball came to it, and slow enough to
/// leave time before whatever lies ahead.
fn safe_velocity(crossing: Particle, last_ring: Option<usize>, tick: &Tick) -> DVec3 {
    let tuning = tick.tuning;
    let ring = last_ring.map(|last| tick.world.rings[last]);
    let through = ring.map(|ring| ring.normal * ring.normal.dot(crossing.velocity).signum());
    let ways = through.into_iter().chain([crossing.velocity]);
    let Some(heading) = ways.map(Vector::level).find_map(DVec3::try_normalize) else {
        return DVec3::ZERO;
    };
    let speed = crossing.velocity.length().min(tuning.back_speed);
    let ahead =
        Ray { origin: crossing.position, direction: heading, length: speed * tuning.back_room };
    let strike = tick.world.sweep(ahead, BALL_RADIUS, Layers::MASSIVE);
    let speed = strike.map_or(speed, |strike| strike.distance / tuning.back_room);
    trig::raised(heading, tuning.back_climb.to_radians()) * speed
}
