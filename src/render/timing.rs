//! Times each pass on the GPU, through wgpu-profiler. Results come a frame or two late.

use std::ops::Range;

use wgpu_profiler::{GpuProfiler, GpuProfilerSettings};

use super::Gpu;

pub struct GpuTimer {
    pub(super) profiler: GpuProfiler,
    /// Each pass of the latest frame that has finished, in seconds on the GPU's own clock.
    pub latest: Vec<(String, Range<f64>)>,
}

impl GpuTimer {
    /// `None` if the adapter has no timestamps.
    pub fn new(gpu: &Gpu) -> Option<Self> {
        gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then_some(())?;
        let settings = GpuProfilerSettings { enable_debug_groups: false, ..Default::default() };
        Some(Self { profiler: GpuProfiler::new(&gpu.device, settings).ok()?, latest: Vec::new() })
    }

    pub fn collect(&mut self, gpu: &Gpu) {
        while let Some(passes) =
            self.profiler.process_finished_frame(gpu.queue.get_timestamp_period())
        {
            self.latest =
                passes.into_iter().filter_map(|pass| Some((pass.label, pass.time?))).collect();
        }
    }

    /// Of all the passes called `name`.
    pub fn milliseconds(&self, name: &str) -> f64 {
        self.latest
            .iter()
            .filter(|(label, _)| label == name)
            .map(|(_, time)| (time.end - time.start) * 1000.0)
            .sum()
    }
}
