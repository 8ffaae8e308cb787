//! The autopilot, which plays a course by beam search. It acts only through `Command`s, under the
//! same rules as a player, and knows no city and no clock.
//!
//! The search's budget is counted in ticks and its random numbers are seeded, so a course always
//! gets the same run.

mod centerline;
mod cost;
mod human;
mod moves;
mod search;
mod shots;
mod stall;
mod style;

use centerline::Centerline;
use glam::DVec3;
#[cfg(test)]
pub use human::HumanPilot;
pub use human::time_medals;
pub use moves::{Habit, Moves, Trick};
pub use search::fly;
pub use style::PilotStyle;

use crate::sim::{State, Tuning};
use crate::world::World;

/// A course to be flown, with the rules and the starting state.
pub struct CourseTask<'a> {
    world: &'a World,
    tuning: &'a Tuning,
    style: PilotStyle,
    start: State,
    centerline: Centerline<'a>,
    /// The pilots ask this between decisions, and give up once it returns true.
    pub is_cancelled: &'a (dyn Fn() -> bool + Sync),
}

impl<'a> CourseTask<'a> {
    /// `via` holds, for each of the world's rings, the points at which the route to it bends.
    pub fn new(
        world: &'a World,
        tuning: &'a Tuning,
        style: PilotStyle,
        start: State,
        via: &[Vec<DVec3>],
    ) -> Self {
        let centerline = Centerline::new(start.ball.position, &world.rings, via, style);
        Self { world, tuning, style, start, centerline, is_cancelled: &|| false }
    }

    /// The same course, to be flown on from `state`.
    #[cfg(test)]
    pub fn resumed_from(self, state: State) -> Self {
        Self { start: state, ..self }
    }

    /// The length that a pilot's effort and patience are in proportion to (m). Getting going takes as
    /// long on a very short course as on any other.
    fn budgeted_length(&self) -> f64 {
        const LEAST: f64 = 300.0;
        self.centerline.length().max(LEAST)
    }
}
