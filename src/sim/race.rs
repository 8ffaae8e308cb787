//! Tracks a race: the rings taken so far, and the clock.

use glam::DVec3;

use super::{DT, Event, Tick};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Race {
    /// How many rings have been taken.
    pub rings: usize,
    /// The time from the first input until now, or until the last ring (s).
    pub seconds: f64,
    pub finished: bool,
    ticks: u32,
}

impl Race {
    pub fn has_started(&self) -> bool {
        self.ticks > 0
    }

    pub(super) fn update(&mut self, from: DVec3, to: DVec3, tick: &mut Tick) {
        if self.finished {
            return;
        }
        let mut passed = 0.0;
        while let Some(ring) = tick.world.rings.get(self.rings)
            && let Some(fraction) = ring.crossing(from, to).filter(|&fraction| fraction >= passed)
        {
            passed = fraction;
            self.rings += 1;
            self.seconds = (f64::from(self.ticks) + fraction) * DT;
            self.finished = self.rings == tick.world.rings.len();
            tick.events.push(Event::Ring { ring: self.rings, seconds: self.seconds });
        }
        if self.finished {
            tick.events.push(Event::Finished { seconds: self.seconds });
        } else if self.has_started() || tick.command.acts() || self.rings > 0 {
            self.ticks += 1;
            self.seconds = f64::from(self.ticks) * DT;
        }
    }
}
