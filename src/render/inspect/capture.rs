//! Measures each draw of one frame: its counts, its pixels and its time on the GPU.
//!
//! A timestamp inside a pass means little on a tiled or software adapter, so the frame is drawn again
//! with each draw in a pass of its own. Those times include the cost of the extra passes, so they are
//! only used as shares of the time that the undivided pass took.

use anyhow::Result;
use glam::UVec2;

use crate::frame::Frame;
use crate::math::median;
use crate::render::draw_call::Counts;
use crate::render::draw_log::{DrawLog, DrawRow, Probe};
use crate::render::renderer::Renderer;
use crate::render::timing::{GpuTimer, Timings};

#[derive(Clone, Default)]
pub struct Capture {
    pub passes: Vec<CapturedPass>,
    pub draws: Vec<DrawRow>,
}

#[derive(Clone, serde::Serialize)]
pub struct CapturedPass {
    pub name: &'static str,
    pub gpu_ms: Option<f64>,
    #[serde(flatten)]
    pub counts: Counts,
}

impl Capture {
    /// Says how the draws' times were got.
    pub fn timing(&self) -> &'static str {
        match self.passes.iter().any(|pass| pass.gpu_ms.is_some()) {
            true => {
                "each draw was timed in a pass of its own, and scaled so that the draws sum to their undivided pass"
            }
            false => "this adapter has no timestamps",
        }
    }
}

impl Renderer {
    /// Draws `frame` twice for each of `repeats`. Each time is the median of the repeats.
    pub fn capture(&mut self, frame: &Frame, size: UVec2, repeats: usize) -> Result<Capture> {
        let timer = GpuTimer::new(self.gpu());
        let before =
            (std::mem::replace(&mut self.timer, timer), std::mem::take(&mut self.inspection));
        let capture = self.measure(frame, size, repeats);
        (self.timer, self.inspection) = before;
        capture
    }

    fn measure(&mut self, frame: &Frame, size: UVec2, repeats: usize) -> Result<Capture> {
        let (gpu, output) = (self.gpu().clone(), self.output(size)?);
        let (mut whole, mut split, mut capture, mut samples) =
            (Vec::new(), Vec::new(), Capture::default(), Vec::new());
        for _ in 0..repeats {
            let mut log = DrawLog::probing(&gpu, Probe::EachDraw, None);
            self.draw_logged(frame, &output, Some(&mut log));
            split.push(self.finish_timing()?);
            samples = log.read_queries(&gpu)?;

            let mut log = DrawLog::default();
            let passes = self.draw_logged(frame, &output, Some(&mut log)).passes.0;
            whole.push(self.finish_timing()?);
            let passes = passes.into_iter().map(|(name, counts)| CapturedPass {
                name,
                gpu_ms: None,
                counts,
            });
            capture = Capture { passes: passes.collect(), draws: log.draws };
        }

        // The tone map covers every pixel once. OpenGL says only whether any sample passed.
        let is_exact = samples.last() == Some(&u64::from(size.element_product()));
        for (draw, samples) in capture.draws.iter_mut().zip(samples) {
            draw.pixels = is_exact.then(|| samples.div_ceil(draw.samples_per_pixel.into()));
            draw.gpu_ms =
                median_if_all(split.iter().map(|timings| timings.milliseconds_of_nth(draw.index)));
        }
        for pass in &mut capture.passes {
            pass.gpu_ms =
                median_if_all(whole.iter().map(|timings| timings.milliseconds(pass.name)));
            let of_pass = capture.draws.iter_mut().filter(|draw| draw.pass == pass.name);
            let mut times: Vec<&mut f64> =
                of_pass.filter_map(|draw| draw.gpu_ms.as_mut()).collect();
            let sum: f64 = times.iter().map(|time| **time).sum();
            times
                .iter_mut()
                .for_each(|time| **time *= pass.gpu_ms.unwrap_or(sum) / sum.max(f64::MIN_POSITIVE));
        }
        Ok(capture)
    }

    /// Waits for the frame that was last drawn, and returns its times. It has none with no timer.
    pub fn finish_timing(&mut self) -> Result<Timings> {
        let gpu = self.gpu().clone();
        gpu.finish()?;
        self.timer.iter_mut().for_each(|timer| timer.collect(&gpu));
        Ok(self.timer.as_ref().map(|timer| timer.latest.clone()).unwrap_or_default())
    }
}

fn median_if_all(times: impl Iterator<Item = Option<f64>>) -> Option<f64> {
    Some(median(&times.collect::<Option<Vec<f64>>>()?))
}
