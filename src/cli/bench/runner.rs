//! Draws and times the frames of one configuration, one at a time and with no window.

use std::ops::Range;
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use glam::UVec2;

use super::gains::BASELINE;
use crate::cli::frame_source::FrameSource;
use crate::cli::view_options::ViewOptions;
use crate::frame::{Effects, Frame};
use crate::game::milliseconds;
use crate::render::{GpuTimer, PassCounts, Timings};

/// The flags that say what is drawn, which are those that `--against` may change.
#[derive(Args)]
pub struct Configuration {
    /// Draw each piece by itself, and the shadows every frame
    #[arg(long)]
    baseline: bool,
    #[command(flatten)]
    options: ViewOptions,
}

pub struct Runner {
    pub source: FrameSource,
    pub options: ViewOptions,
    /// Each step of the start-up, and when it began and ended.
    pub startup: Vec<(String, Range<Instant>)>,
    pub samples: Vec<FrameSample>,
    /// The timed frame with the most draw calls, and its index.
    pub busiest: (usize, Frame),
    objects_at_start: u64,
    output: wgpu::TextureView,
}

/// A frame that has been simulated, and the CPU's stages so far.
pub struct Simulated(Frame, [Stage; 2]);

type Stage = (&'static str, Range<Instant>);

/// The measurements of one frame.
pub struct FrameSample {
    pub stages: Vec<Stage>,
    /// From the frame's submission until the GPU finished it.
    pub wait: Range<Instant>,
    pub passes: PassCounts,
    /// The GPU time of each pass. It is empty if the adapter has no timestamp queries.
    pub gpu: Timings,
}

impl Runner {
    pub fn new(Configuration { baseline, mut options }: Configuration) -> Result<Self> {
        options.look.off.extend(BASELINE.iter().filter(|_| baseline));
        let mut source = FrameSource::load(&mut options)?;
        options.view.map_or(Ok(()), |view| source.look_from(view))?;
        let renderer = &mut source.scene.renderer;
        renderer.timer = GpuTimer::new(renderer.gpu());
        let output = renderer.output(options.look.picture_size())?;
        let mut steps = std::mem::take(&mut source.load_steps);
        let mut runner = Self {
            source,
            options,
            startup: Vec::new(),
            samples: Vec::new(),
            busiest: (0, Frame::default()),
            objects_at_start: 0,
            output,
        };

        // The first frame counts as start-up: it creates the render targets, and a driver may finish
        // compiling shaders during it.
        steps.push(("Drawing the first frame".into(), Instant::now()));
        let first = runner.advance();
        runner.draw(&first, runner.source.effects)?;
        let ends = steps.iter().skip(1).map(|step| step.1).chain([Instant::now()]);
        runner.startup = steps
            .iter()
            .zip(ends)
            .map(|((name, began), ended)| (name.clone(), *began..ended))
            .collect();
        runner.objects_at_start = runner.objects_made();
        Ok(runner)
    }

    pub fn size(&self) -> UVec2 {
        self.options.look.picture_size()
    }

    /// How many GPU objects have been made since the first frame.
    pub fn objects_made(&self) -> u64 {
        self.source.scene.renderer.gpu().objects_made() - self.objects_at_start
    }

    /// Simulates, draws and times the next frame, and returns it.
    pub fn time_next(&mut self) -> Result<Simulated> {
        let frame = self.advance();
        let sample = self.draw(&frame, self.source.effects)?;
        let size = |sample: &FrameSample| {
            (sample.passes.total().draw_calls, sample.passes.total().triangles)
        };
        if self.samples.get(self.busiest.0).is_none_or(|busiest| size(&sample) > size(busiest)) {
            self.busiest = (self.samples.len(), frame.0.clone());
        }
        self.samples.push(sample);
        Ok(frame)
    }

    /// Draws a frame, and waits until the GPU has finished.
    pub fn draw(
        &mut self,
        Simulated(frame, stages): &Simulated,
        effects: Effects,
    ) -> Result<FrameSample> {
        let renderer = &mut self.source.scene.renderer;
        renderer.set_effects(effects);
        let cost = renderer.draw(frame, &self.output);
        let submitted = Instant::now();
        renderer.gpu().finish()?;
        Ok(FrameSample {
            wait: submitted..Instant::now(),
            stages: stages.iter().cloned().chain(cost.stages).collect(),
            passes: cost.passes,
            gpu: renderer.finish_timing()?,
        })
    }

    /// One figure of every frame.
    pub fn each(&self, figure: impl Fn(&FrameSample) -> f64) -> Vec<f64> {
        self.samples.iter().map(figure).collect()
    }

    /// The CPU times of the stage `name` in every frame.
    pub fn stage_times(&self, name: &str) -> Vec<f64> {
        self.each(|sample| {
            sample
                .stages
                .iter()
                .filter(|stage| stage.0 == name)
                .map(|stage| duration_ms(&stage.1))
                .sum()
        })
    }

    /// The GPU times of the pass `name` in every frame, unless a frame has none.
    pub fn pass_times(&self, name: &str) -> Option<Vec<f64>> {
        self.samples.iter().map(|sample| sample.gpu.milliseconds(name)).collect()
    }

    /// Every frame has the same stages, and the same passes.
    pub fn stage_names(&self) -> impl Iterator<Item = &'static str> {
        self.samples[0].stages.iter().map(|stage| stage.0)
    }

    pub fn pass_names(&self) -> impl Iterator<Item = &'static str> {
        self.samples[0].passes.0.iter().map(|pass| pass.0)
    }

    fn advance(&mut self) -> Simulated {
        let began = Instant::now();
        self.source.advance();
        let simulated = Instant::now();
        Simulated(
            self.source.frame(),
            [("simulate", began..simulated), ("view", simulated..Instant::now())],
        )
    }
}

impl FrameSample {
    pub fn cpu_ms(&self) -> f64 {
        self.stages.iter().map(|(_, time)| duration_ms(time)).sum()
    }

    pub fn frame_ms(&self) -> f64 {
        self.cpu_ms() + duration_ms(&self.wait)
    }
}

pub fn duration_ms(time: &Range<Instant>) -> f64 {
    milliseconds(time.end - time.start)
}
