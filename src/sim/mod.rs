//! The game's rules, as a pure fixed step. Knows no clock, file, thread, camera or GPU.
//!
//! The same commands give the same bits on every platform: see docs/architecture.md.

mod aim;
mod assist;
mod boost;
mod command;
mod drive;
mod event;
mod hook;
mod motion;
mod pull;
mod race;
mod rope;
mod state;
mod tuning;
mod winch;

pub use aim::{Aim, Target};
pub use command::{Button, Buttons, Command};
pub use event::Event;
pub use hook::{Hook, Phase, Side};
pub use race::Race;
pub use rope::Rope;
pub use state::State;
pub use tuning::{Tuning, TuningOverrides};

/// The ball's type, for those that may know the rules and not the solver.
pub use crate::verlet::Particle;
use crate::world::World;

pub const TICKS_PER_SECOND: u32 = 120;
/// The length of a tick (s).
pub const DT: f64 = 1.0 / TICKS_PER_SECOND as f64;
/// In metres.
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
        state.go_back(world);
        tick.events.push(Event::Returned);
    }
    let (start, rings) = (state.ball, state.race.rings);

    aim::update(state, tick);
    boost::update(state, tick);
    hook::operate(state, tick);
    drive::jump(state, tick);
    let forces =
        if state.pull.is_some() { pull::draw_in(state, tick) } else { drive::fly(state, tick) };

    let arriving = state.ball.velocity;
    let touches = motion::advance(state, &forces, tick);
    winch::take_up(state, &forces, tick);
    assist::after_motion(state, arriving, &touches, tick);
    pull::end_on_arrival(state, tick);
    state.race.update(start.position, state.ball.position, tick);

    if state.race.rings > rings {
        state.checkpoint = state.ball;
    }

    state.command = command;
    state.tick += 1;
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

/// Runs a timer down by one tick. Rounding never leaves it a sliver of an extra tick.
fn count_down(seconds: &mut f64) {
    *seconds = if *seconds < DT * 1.001 { 0.0 } else { *seconds - DT };
}
