//! The game's rules, as a pure fixed step. Knows no clock, file, thread, camera or GPU.
//!
//! The same commands give the same bits on every platform: see docs/architecture.md.

mod aim;
mod assist;
mod boost;
mod boundary;
mod charge;
mod checkpoint;
mod command;
mod cutoff;
mod drive;
mod event;
mod hook;
mod ledger;
mod line;
mod motion;
mod pull;
mod race;
mod rope;
mod state;
mod tuning;
mod water;
mod winch;
mod work;

use glam::DVec3;

pub use aim::{Aim, Target};
pub use command::{Button, Buttons, Command};
pub use event::Event;
pub use hook::{Hook, Phase, Side};
pub use ledger::{Cause, Ledger};
pub use line::LineBite;
pub use race::Race;
pub use rope::Rope;
pub use state::{State, SwingCharge};
pub use tuning::{Tuning, TuningOverrides};

use crate::math::Vector;
/// The ball's type, re-exported for modules that may import `sim` but not `verlet`.
pub use crate::verlet::Particle;
use crate::world::World;

pub const TICKS_PER_SECOND: u32 = 120;
/// The length of a tick (s).
pub const DT: f64 = 1.0 / TICKS_PER_SECOND as f64;
/// The ball's radius (m).
pub const BALL_RADIUS: f64 = 0.5;

/// Advances `state` by one tick, and replaces `events` with what happened in it.
pub fn step(
    state: &mut State,
    command: Command,
    world: &World,
    tuning: &Tuning,
    events: &mut Vec<Event>,
) {
    events.clear();
    let tick = &mut Tick { command, before: state.command, world, tuning, events };
    if tick.pressed(Button::Back) {
        checkpoint::go_back(state, tick);
    }
    let (start, rings) = (state.ball.position, state.race.rings);

    aim::update(state, tick);
    state.account(Cause::Boost, |state| boost::update(state, tick));
    hook::operate(state, tick);
    if !checkpoint::hover(state, tick) {
        state.account(Cause::Jump, |state| drive::jump(state, tick));
        move_ball(state, tick);
    }
    state.race.update(start, state.ball.position, tick);

    if state.race.rings > rings {
        state.checkpoint = state.ball;
    }
    if state.race.rings > rings || pull::has_landed(state, tick.tuning) {
        pull::refill(state, tick);
    }

    water::rescue(state, tick);

    state.command = command;
    state.tick += 1;
}

/// Works out the forces, moves the ball under them, and applies the rules that follow the move.
fn move_ball(state: &mut State, tick: &mut Tick) {
    let forces = match state.is_pulling() {
        true => state.account(Cause::Pull, |state| pull::draw_in(state, tick)),
        false => drive::fly(state, tick),
    };
    let departure = work::Departure::of(state);
    let touches = motion::advance(state, &forces, tick);

    charge::build(state, &forces, tick);
    let taken_in = winch::take_up(state, &forces, tick);
    work::account_for_move(state, &departure, &forces, taken_in, !touches.is_empty(), tick);
    let arriving = departure.ball.velocity;
    state.account(Cause::Impact, |state| water::meet(state, arriving, tick));
    state.account(Cause::Impact, |state| assist::after_motion(state, arriving, &touches, tick));
    state.account(Cause::Pull, |state| pull::end_on_arrival(state, tick));
}

/// Everything that a rule may consult in one tick, besides the state.
struct Tick<'a> {
    command: Command,
    /// The command of the tick before.
    before: Command,
    world: &'a World,
    tuning: &'a Tuning,
    events: &'a mut Vec<Event>,
}

impl Tick<'_> {
    fn pressed(&self, button: Button) -> bool {
        self.command.holds(button) && !self.before.holds(button)
    }
}

/// Whether a surface with this normal is steep enough to count as a wall.
fn is_wall(normal: DVec3) -> bool {
    /// The sine of the gentlest slope that counts as a wall.
    const WALL_SLOPE: f64 = 0.7;
    normal.level().length() > WALL_SLOPE
}

/// Runs a timer down by one tick. Rounding never leaves it a sliver of an extra tick.
fn count_down(seconds: &mut f64) {
    *seconds = if *seconds < DT * 1.001 { 0.0 } else { *seconds - DT };
}
