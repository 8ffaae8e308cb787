//! Enters in the ledger the work that each force did while the ball moved, and applies the
//! cutoff to that of the winches.

use super::motion::Forces;
use super::{Cause, State, Tick, cutoff, winch};
use crate::verlet::Particle;

/// The ball and its ropes as they were before it moved.
pub(super) struct Departure {
    pub ball: Particle,
    /// The path from each anchor to the ball (m).
    paths: [f64; 2],
}

impl Departure {
    pub fn of(state: &State) -> Self {
        Self { ball: state.ball, paths: paths(state) }
    }
}

/// Enters the work of this tick's move. `taken_in` is the rope that each winch kept (m).
pub(super) fn account_for_move(
    state: &mut State,
    from: &Departure,
    forces: &Forces,
    taken_in: [f64; 2],
    has_touched: bool,
    tick: &Tick,
) {
    let (gravity, moved) = (tick.tuning.gravity, state.ball.position - from.ball.position);
    let kinetic =
        (state.ball.velocity.length_squared() - from.ball.velocity.length_squared()) / 2.0;
    let mut unexplained = kinetic + gravity * moved.y;

    // Gravity is already counted in the energy, so only what differs from it does work.
    let (lifter, pump, dive) = match state.is_pulling() {
        true => (Cause::Pull, 0.0, 0.0),
        false => (Cause::Weight, forces.pump.dot(moved), -forces.dive * moved.y),
    };
    let lift = forces.acceleration.dot(moved) + gravity * moved.y - pump - dive;
    for (cause, work) in [(lifter, lift), (Cause::Pump, pump), (Cause::Dive, dive)] {
        state.ledger.add(cause, work);
        unexplained -= work;
    }

    let mut is_boosting = false;
    for (side, path) in paths(state).into_iter().enumerate() {
        let Some(rope) = state.hooks[side].rope() else { continue };
        let force = forces.ropes[side];
        // A winch either hauls the ball itself, or stretches a spring that lies between them.
        let work = force.winch * (from.paths[side] - path)
            + force.spring.tension(rope, state.ball).max(0.0) * taken_in[side];
        let cause = if rope.winch.manual { Cause::Reel } else { Cause::Winch };
        is_boosting |= rope.winch.boosting;
        let unpaid = work * (1.0 - winch::reel_pay(rope, state.ball, tick.tuning));
        unexplained -= work;
        state.ledger.add(cause, work);
        state.account(cause, |state| cutoff::take_back(&mut state.ball, unpaid, tick.tuning));
    }

    // The rest went into a surface, into boost's spring, or into stopping the ball on its rope.
    let cause = match (has_touched, is_boosting) {
        (true, _) => Cause::Impact,
        (false, true) => Cause::Boost,
        (false, false) => Cause::Catch,
    };
    state.ledger.add(cause, unexplained);
}

fn paths(state: &State) -> [f64; 2] {
    let ball = state.ball.position;
    state.hooks.each_ref().map(|hook| hook.rope().map_or(0.0, |rope| rope.path_length(ball)))
}
