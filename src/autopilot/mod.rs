//! Plays a course through `Command`s alone, under a player's rules. It knows no city and no clock.
//!
//! Its effort is counted in ticks and its chances are seeded, so a course always gets the same run.

mod cost;
mod guide;
mod human;
mod moves;
mod search;
mod style;

use glam::DVec3;
use guide::Guide;
#[cfg(test)]
pub use human::Human;
pub use human::medal_times;
pub use moves::{Habit, Moves, Trick};
pub use search::fly;
pub use style::Style;

use crate::sim::{State, Tuning};
use crate::world::World;

/// A course to be flown.
pub struct Task<'a> {
    world: &'a World,
    tuning: &'a Tuning,
    style: Style,
    start: State,
    guide: Guide<'a>,
}

impl<'a> Task<'a> {
    /// `corners` holds, for each of the world's rings, the places at which the way to it turns.
    pub fn new(
        world: &'a World,
        tuning: &'a Tuning,
        style: Style,
        start: State,
        corners: &[Vec<DVec3>],
    ) -> Self {
        let guide = Guide::new(start.ball.position, &world.rings, corners);
        Self { world, tuning, style, start, guide }
    }
}
