//! Plays a course through `Command`s alone, under a player's rules. It knows no city and no clock.
//!
//! Its effort is counted in ticks and its chances are seeded, so a course always gets the same run.

mod guide;
mod human;
mod moves;
mod search;

use glam::DVec3;
use guide::Guide;
#[cfg(test)]
pub use human::Human;
pub use human::medal_times;
pub use moves::{Moves, Trick};
pub use search::fly;

use crate::edition::Edition;
use crate::sim::{State, Tuning};
use crate::world::World;

/// Goes up when an edition's pilots change, so that their cached runs are flown again.
pub fn version(edition: Edition) -> u32 {
    edition.number()
}
/// A command is held for at least this long: 0.4 s.
const DECISION_TICKS: u32 = 48;

/// A course to be flown.
pub struct Task<'a> {
    world: &'a World,
    tuning: &'a Tuning,
    start: State,
    guide: Guide<'a>,
}

impl<'a> Task<'a> {
    /// `corners` holds, for each of the world's rings, the places at which the way to it turns.
    pub fn new(world: &'a World, tuning: &'a Tuning, start: State, corners: &[Vec<DVec3>]) -> Self {
        Self { guide: Guide::new(start.ball.position, &world.rings, corners), world, tuning, start }
    }
}
