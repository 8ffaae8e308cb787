//! Runs the benchmark's fixed flight with no window, drawing and timing one frame at a time.

use std::time::Instant;

use anyhow::Result;

use crate::assets::Problem;
use crate::cli::course_choice::Choice;
use crate::cli::options::{LoadedScene, LookOptions};
use crate::frame::{Effects, Frame};
use crate::game::milliseconds;
use crate::loading::GpuScene;
use crate::play::{BenchPilot, Session};
use crate::render::{GpuTimer, PassCounts, Timings};
use crate::settings::CameraSettings;
use crate::sim::{DT, Tuning};

/// Each frame advances the game by 1/60 s, however long it really takes to draw.
const TICKS_PER_FRAME: u32 = 2;

pub struct FlightRunner {
    pub scene: GpuScene,
    pub session: Session,
    pub effects: Effects,
    pub problems: Vec<Problem>,
    bench_pilot: BenchPilot,
    output: wgpu::TextureView,
}

/// The measurements of one frame. Times are in milliseconds.
pub struct FrameSample {
    /// The name and duration of each CPU stage, in order.
    pub stages: Vec<(&'static str, f64)>,
    /// The time from the frame's submission until the GPU finished it.
    pub waited: f64,
    pub passes: PassCounts,
    /// The GPU time of each pass. It is empty if the adapter has no timestamp queries.
    pub gpu: Timings,
}

impl FlightRunner {
    pub fn new(choice: &Choice, options: &LookOptions, tuning: Tuning) -> Result<Self> {
        let LoadedScene { mut scene, city, effects, problems } =
            options.load_scene(&choice.destination())?;
        scene.renderer.timer = GpuTimer::new(scene.renderer.gpu());
        let course = choice.course_in(&city)?;
        let mut session =
            Session::new(city, Some(course), tuning, CameraSettings::default(), effects);
        Ok(Self {
            output: scene.renderer.output(options.picture_size())?,
            bench_pilot: BenchPilot::starting(&mut session),
            scene,
            session,
            effects,
            problems,
        })
    }

    /// Simulates the flight's next frame. Returns it with the CPU times of the stages so far.
    pub fn advance(&mut self) -> (Frame, [(&'static str, f64); 2]) {
        let began = Instant::now();
        (0..TICKS_PER_FRAME).for_each(|_| self.bench_pilot.tick(&mut self.session));
        self.session.update_camera(1.0, f64::from(TICKS_PER_FRAME) * DT);
        let simulated = Instant::now();
        let frame = self.scene.adapt(self.session.frame());
        (
            frame,
            [
                ("simulate", milliseconds(simulated - began)),
                ("view", milliseconds(simulated.elapsed())),
            ],
        )
    }

    /// Draws a frame from `advance`, and waits until the GPU has finished.
    pub fn draw(
        &mut self,
        (frame, before): &(Frame, [(&'static str, f64); 2]),
        effects: Effects,
    ) -> Result<FrameSample> {
        let renderer = &mut self.scene.renderer;
        renderer.set_effects(effects);
        let cost = renderer.draw(frame, &self.output);
        let (submitted, gpu) = (Instant::now(), renderer.gpu().clone());
        gpu.finish()?;
        let waited = milliseconds(submitted.elapsed());
        renderer.timer.iter_mut().for_each(|timer| timer.collect(&gpu));
        Ok(FrameSample {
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

impl FrameSample {
    pub fn cpu_ms(&self) -> f64 {
        self.stages.iter().map(|(_, took)| took).sum()
    }

    pub fn frame_ms(&self) -> f64 {
        self.cpu_ms() + self.waited
    }
}
