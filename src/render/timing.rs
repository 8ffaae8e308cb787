//! Times each pass on the GPU, through wgpu-profiler. Results come a frame or two late.

use std::ops::Range;

use wgpu_profiler::{GpuProfiler, GpuProfilerSettings};

use super::gpu::Gpu;

pub struct GpuTimer {
    pub(super) profiler: GpuProfiler,
    /// The timings of the latest frame that the GPU has finished.
    pub latest: Timings,
}

/// The name, start and end of each pass of a frame, in seconds on the GPU's own clock.
#[derive(Clone, Default)]
pub struct Timings(pub Vec<(String, Range<f64>)>);

impl GpuTimer {
    /// Returns `None` if the adapter has no timestamp queries.
    pub fn new(gpu: &Gpu) -> Option<Self> {
        if !gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY) {
            return None;
        }
        let settings = GpuProfilerSettings { enable_debug_groups: false, ..Default::default() };
        Some(Self {
            profiler: GpuProfiler::new(&gpu.device, settings).ok()?,
            latest: Timings::default(),
        })
    }

    /// Reads whatever results have arrived into `latest`.
    pub fn collect(&mut self, gpu: &Gpu) {
        while let Some(passes) =
            self.profiler.process_finished_frame(gpu.queue.get_timestamp_period())
        {
            self.latest.0 =
                passes.into_iter().filter_map(|pass| Some((pass.label, pass.time?))).collect();
        }
    }
}

impl Timings {
    /// The time of the pass with this index in the frame.
    pub fn milliseconds_of_nth(&self, index: usize) -> Option<f64> {
        self.0.get(index).map(|(_, time)| (time.end - time.start) * 1000.0)
    }

    /// The total time of all the passes called `name`, or `None` if none was timed.
    pub fn milliseconds(&self, name: &str) -> Option<f64> {
        let passes = self.0.iter().filter(|(label, _)| label == name);
        passes.map(|(_, time)| (time.end - time.start) * 1000.0).reduce(|sum, took| sum + took)
    }
}
