//! Turns the uneven time between frames into even ticks.

use std::time::Duration;

use crate::sim::DT;

/// After a longer stall the game drops the rest, so that catching up never causes the next one (s).
const LONGEST_FRAME: f64 = 0.25;

#[derive(Default)]
pub struct Clock {
    /// Time that has passed and is not yet a whole tick, in ticks.
    owed: f64,
}

/// One frame's share of the game.
#[derive(Clone, Copy)]
pub struct TimeStep {
    pub seconds: f64,
    pub ticks: u32,
    /// How far through the last tick to draw.
    pub blend: f64,
}

impl Clock {
    /// `pace` is below 1 in slow motion.
    pub fn advance(&mut self, elapsed: Duration, pace: f64) -> TimeStep {
        let seconds = elapsed.as_secs_f64().min(LONGEST_FRAME);
        self.owed += seconds * pace / DT;
        let ticks = self.owed as u32;
        self.owed -= f64::from(ticks);
        TimeStep { seconds, ticks, blend: self.owed }
    }
}
