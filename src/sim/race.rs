//! Tracks a race: the rings taken so far, and the clock.

use glam::DVec3;

use super::{DT, Event, Tick};
use crate::world::{Ring, World};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Race {
    /// How many rings have been taken.
    pub rings: usize,
    /// The time from the first input until now, or until the last ring (s).
    pub seconds: f64,
    pub finished: bool,
    /// The index of the first ring in the world's list that has not been taken.
    pub first_left: usize,
    pub(super) last: Option<usize>,
    /// One bit for each ring after `first_left` that has been taken, where any order is allowed.
    taken_early: u64,
    ticks: u32,
}

impl Race {
    /// A race that is under way, with its first `rings` rings taken.
    pub(super) fn after(rings: usize) -> Self {
        Self { rings, first_left: rings, last: rings.checked_sub(1), ticks: 1, ..Self::default() }
    }

    /// The index of the ring that was taken last.
    pub fn last_ring(&self) -> Option<usize> {
        self.last
    }

    pub fn has_started(&self) -> bool {
        self.ticks > 0
    }

    /// The rings that would count if the ball flew through them now, each with its index.
    pub fn open_rings<'a>(&self, world: &'a World) -> impl Iterator<Item = (usize, &'a Ring)> {
        let count = if world.any_order { world.rings.len() } else { 1 };
        let rings = world.rings.iter().enumerate().skip(self.first_left).take(count);
        rings.filter(|&(index, _)| !self.was_taken_early(index))
    }

    /// The open ring that is nearest to `ball`, with its index.
    pub fn next_ring<'a>(&self, world: &'a World, ball: DVec3) -> Option<(usize, &'a Ring)> {
        let gap = |ring: &Ring| ring.center.distance_squared(ball);
        self.open_rings(world).min_by(|a, b| gap(a.1).total_cmp(&gap(b.1)))
    }

    pub(super) fn update(&mut self, from: DVec3, to: DVec3, tick: &mut Tick) {
        if self.finished {
            return;
        }
        let mut passed = 0.0;
        while let Some((index, fraction)) = self.first_crossing([from, to], passed, tick.world) {
            passed = fraction;
            self.take(index);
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

    /// The open ring that `path` crosses first after the fraction `passed` of its length, and the
    /// fraction at which it does.
    fn first_crossing(&self, path: [DVec3; 2], passed: f64, world: &World) -> Option<(usize, f64)> {
        let crossing =
            |(index, ring): (usize, &Ring)| Some((index, ring.crossing(path[0], path[1])?));
        let crossings = self.open_rings(world).filter_map(crossing);
        crossings.filter(|&(_, fraction)| fraction >= passed).min_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn take(&mut self, index: usize) {
        (self.rings, self.last) = (self.rings + 1, Some(index));
        if index > self.first_left {
            self.taken_early |= 1 << index;
            return;
        }
        self.first_left += 1;
        while self.was_taken_early(self.first_left) {
            self.first_left += 1;
        }
    }

    fn was_taken_early(&self, index: usize) -> bool {
        self.taken_early.unbounded_shr(index as u32) & 1 == 1
    }
}
