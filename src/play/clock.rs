//! Turns the variable time between frames into fixed ticks.

use std::time::Duration;

use crate::sim::DT;

/// A frame counts for at most this long (s), so that catching up on a stall never causes another.
const MAX_FRAME: f64 = 0.25;

#[derive(Default)]
pub struct Clock {
    /// Time that has passed and is not yet a whole tick, in ticks.
    accumulator: f64,
}

/// How far the game advances in one frame.
#[derive(Clone, Copy)]
pub struct TimeStep {
    pub seconds: f64,
    pub ticks: u32,
    /// The fraction of the last tick at which to draw.
    pub blend: f64,
}

impl Clock {
    /// `speed` is the rate of game time, which is below 1 in slow motion.
    pub fn advance(&mut self, elapsed: Duration, speed: f64) -> TimeStep {
        let seconds = elapsed.as_secs_f64().min(MAX_FRAME);
        self.accumulator += seconds * speed / DT;
        let ticks = self.accumulator as u32;
        self.accumulator -= f64::from(ticks);
        TimeStep { seconds, ticks, blend: self.accumulator }
    }
}
