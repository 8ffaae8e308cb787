//! Keeps the cost of recent frames, for the profiler.

use std::collections::VecDeque;
use std::time::Duration;

use crate::math::Percentiles;
use crate::render::{Cost, Counts, Renderer};
use crate::ui::Readings;

/// The weight of a new reading in a stage's exponential moving average.
const SMOOTHING: f64 = 0.1;

#[derive(Default)]
pub struct FrameStats {
    /// The time of each recent frame (ms), the latest last.
    frames: VecDeque<f64>,
    /// The smoothed CPU time of each stage of a frame (ms).
    stages: Vec<(&'static str, f64)>,
    passes: Vec<(&'static str, Counts, Option<f64>)>,
    memory: Vec<(&'static str, u64)>,
    /// How many of the next frames are left out, because a tool has stalled them.
    frames_to_skip: u32,
}

impl FrameStats {
    /// Forgets the times so far, because what is drawn has changed. The frame in which it changes may
    /// build pipelines, and the time of that arrives a frame later.
    pub fn restart(&mut self) {
        self.frames.clear();
        self.stages.clear();
        self.frames_to_skip = 2;
    }

    pub fn skip_frame(&mut self) {
        self.frames_to_skip = self.frames_to_skip.max(1);
    }

    pub fn note_frame(&mut self, elapsed: Duration) {
        if let Some(left) = self.frames_to_skip.checked_sub(1) {
            self.frames_to_skip = left;
            return;
        }
        self.frames.push_back(milliseconds(elapsed));
        self.frames.drain(..self.frames.len().saturating_sub(Readings::HISTORY));
    }

    pub fn note_stage(&mut self, name: &'static str, took: Duration) {
        match self.stages.iter_mut().find(|(known, _)| *known == name) {
            Some((_, smoothed)) if self.frames.is_empty() => *smoothed = milliseconds(took),
            Some((_, smoothed)) => *smoothed += (milliseconds(took) - *smoothed) * SMOOTHING,
            None => self.stages.push((name, milliseconds(took))),
        }
    }

    pub fn note_cost(&mut self, cost: &Cost, renderer: &Renderer) {
        cost.stages.iter().for_each(|(name, time)| self.note_stage(name, time.end - time.start));
        let timed = |&(name, counts): &(&'static str, Counts)| {
            (
                name,
                counts,
                renderer.timer.as_ref().and_then(|timer| timer.latest.milliseconds(name)),
            )
        };
        self.passes.clear();
        self.passes.extend(cost.passes.0.iter().map(timed));
        self.memory.clear();
        self.memory.extend(renderer.memory());
    }

    pub fn readings(&self) -> Readings<'_> {
        Readings {
            frames: &self.frames,
            spread: Percentiles::of(self.frames.iter().copied()),
            stages: &self.stages,
            passes: &self.passes,
            memory: &self.memory,
        }
    }
}

pub fn milliseconds(duration: Duration) -> f64 {
    duration.as_secs_f64() * 1000.0
}
