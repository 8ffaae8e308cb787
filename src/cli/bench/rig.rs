//! The fixed flight, drawn with no window, one timed frame at a time.

use std::time::Instant;

use anyhow::Result;

use crate::assets::Problem;
use crate::cli::options::{CityOptions, LoadedScene, LookOptions};
use crate::frame::{Effects, Frame};
use crate::game::milliseconds;
use crate::loading::GpuScene;
use crate::play::{BenchPilot, Session};
use crate::render::{GpuTimer, PassCounts, Timings};
use crate::settings::CameraSettings;
use crate::sim::{DT, Tuning};

/// As at 60 frames a second, however long a frame really takes.
const TICKS_A_FRAME: u32 = 2;

pub struct Rig {
    pub stage: GpuScene,
    pub session: Session,
    pub effects: Effects,
    pub problems: Vec<Problem>,
    bench_pilot: BenchPilot,
    output: wgpu::TextureView,
}

/// One frame. Times are in milliseconds.
pub struct Sample {
    /// On the CPU, in order.
    pub stages: Vec<(&'static str, f64)>,
    /// From its submission until the GPU had finished.
    pub waited: f64,
    pub passes: PassCounts,
    /// Empty if the adapter has no timestamps.
    pub gpu: Timings,
}

impl Rig {
    pub fn new(
        city: &CityOptions,
        course: usize,
        options: &LookOptions,
        tuning: Tuning,
    ) -> Result<Self> {
        let LoadedScene { mut stage, city, effects, problems } =
            options.stage(|| city.generate())?;
        stage.renderer.timer = GpuTimer::new(stage.renderer.gpu());
        let mut session =
            Session::new(city, Some(course), tuning, CameraSettings::default(), effects);
        Ok(Self {
            output: stage.renderer.output(options.size)?,
            bench_pilot: BenchPilot::starting(&mut session),
            stage,
            session,
            effects,
            problems,
        })
    }

    /// The flight's next frame, and what it took to get it.
    pub fn advance(&mut self) -> (Frame, [(&'static str, f64); 2]) {
        let began = Instant::now();
        (0..TICKS_A_FRAME).for_each(|_| self.bench_pilot.tick(&mut self.session));
        self.session.watch(1.0, f64::from(TICKS_A_FRAME) * DT);
        let simulated = Instant::now();
        let frame = self.stage.adapt(self.session.frame());
        (
            frame,
            [
                ("simulate", milliseconds(simulated - began)),
                ("view", milliseconds(simulated.elapsed())),
            ],
        )
    }

    /// Draws it, and waits until the GPU has finished.
    pub fn draw(
        &mut self,
        (frame, before): &(Frame, [(&'static str, f64); 2]),
        effects: Effects,
    ) -> Result<Sample> {
        let renderer = &mut self.stage.renderer;
        renderer.set_effects(effects);
        let cost = renderer.draw(frame, &self.output);
        let (submitted, gpu) = (Instant::now(), renderer.gpu().clone());
        gpu.finish()?;
        let waited = milliseconds(submitted.elapsed());
        renderer.timer.iter_mut().for_each(|timer| timer.collect(&gpu));
        Ok(Sample {
            stages: before
                .iter()
                .copied()
                .chain(cost.stages.map(|(name, took)| (name, milliseconds(took))))
                .collect(),
            gpu: renderer.timer.as_ref().map(|timer| timer.latest.clone()).unwrap_or_default(),
            passes: cost.passes,
            waited,
        })
    }
}

impl Sample {
    pub fn cpu_ms(&self) -> f64 {
        self.stages.iter().map(|(_, took)| took).sum()
    }

    pub fn frame_ms(&self) -> f64 {
        self.cpu_ms() + self.waited
    }
}
