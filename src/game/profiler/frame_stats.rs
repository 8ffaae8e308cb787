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
}

impl FrameStats {
    pub fn note_frame(&mut self, elapsed: Duration) {
        self.frames.push_back(milliseconds(elapsed));
        self.frames.drain(..self.frames.len().saturating_sub(Readings::HISTORY));
    }

    pub fn note_stage(&mut self, name: &'static str, took: Duration) {
        match self.stages.iter_mut().find(|(known, _)| *known == name) {
            Some((_, smoothed)) => *smoothed += (milliseconds(took) - *smoothed) * SMOOTHING,
            None => self.stages.push((name, milliseconds(took))),
        }
    }

    pub fn note_cost(&mut self, cost: &Cost, renderer: &Renderer) {
        cost.stages.iter().for_each(|&(name, took)| self.note_stage(name, took));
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
