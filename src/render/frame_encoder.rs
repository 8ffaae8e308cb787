//! Records a frame's render passes, and counts and times them. Every draw of the scene goes through
//! here, so the counts are of what was really issued.

use smallvec::SmallVec;

use super::draw_call::{Batching, Counts, DrawCall};
use super::draw_log::{DrawLog, Probe};
use super::gpu::Gpu;
use super::pass_spec::PassSpec;
use super::timing::GpuTimer;
use super::tracked_pass::TrackedPass;

/// What each pass drew, in order. Consecutive passes with the same name are counted together.
#[derive(Default)]
pub struct PassCounts(pub SmallVec<[(&'static str, Counts); 12]>);

/// The commands of one submission.
pub struct FrameEncoder<'a> {
    pub gpu: &'a Gpu,
    counts: PassCounts,
    timer: Option<&'a mut GpuTimer>,
    /// `Some` while a tool is looking at the frame's draws.
    log: Option<&'a mut DrawLog>,
    pub encoder: wgpu::CommandEncoder,
}

impl<'a> FrameEncoder<'a> {
    pub fn new(
        gpu: &'a Gpu,
        timer: Option<&'a mut GpuTimer>,
        log: Option<&'a mut DrawLog>,
    ) -> Self {
        let descriptor = wgpu::CommandEncoderDescriptor { label: Some("frame") };
        Self {
            gpu,
            counts: PassCounts::default(),
            timer,
            log,
            encoder: gpu.device.create_command_encoder(&descriptor),
        }
    }

    /// The index in the frame that the next draw will have, while draws are being logged.
    pub fn next_index(&self) -> usize {
        self.log.as_ref().map_or(0, |log| log.draws.len())
    }

    /// Records a pass of `draws`. `overlay` is drawn after them, and is neither counted nor logged.
    pub fn pass(&mut self, spec: &PassSpec, draws: &[DrawCall], overlay: Option<DrawCall>) {
        let is_split = self.log.as_ref().is_some_and(|log| log.probe == Probe::EachDraw);
        let counts = if is_split {
            let alone = |(index, draw)| {
                self.record(
                    spec,
                    [index == 0, index + 1 == draws.len()],
                    std::slice::from_ref(draw),
                    None,
                )
            };
            draws.iter().enumerate().map(alone).sum()
        } else {
            self.record(spec, [true; 2], draws, overlay)
        };
        match self.counts.0.last_mut().filter(|(name, _)| *name == spec.name) {
            Some((_, total)) => *total = *total + counts,
            None => self.counts.0.push((spec.name, counts)),
        }
    }

    pub fn submit(mut self) -> PassCounts {
        if let Some(timer) = &mut self.timer {
            timer.profiler.resolve_queries(&mut self.encoder);
        }
        self.gpu.queue.submit([self.encoder.finish()]);
        if let Some(timer) = self.timer {
            // `end_frame` fails only if a query is still open, and then the frame just has no times.
            let _ = timer.profiler.end_frame();
            timer.collect(self.gpu);
        }
        self.counts
    }

    /// Records one render pass, which may be a part of `spec`. Only the first part clears the
    /// targets, and only the last resolves them.
    fn record(
        &mut self,
        spec: &PassSpec,
        [is_first, is_last]: [bool; 2],
        draws: &[DrawCall],
        overlay: Option<DrawCall>,
    ) -> Counts {
        let query = self
            .timer
            .as_ref()
            .map(|it| it.profiler.begin_pass_query(spec.name, &mut self.encoder));
        let mut colors = [spec.color.clone(), spec.second_color.clone()];
        for color in colors.iter_mut().flatten() {
            if !is_first {
                color.ops.load = wgpu::LoadOp::Load;
            }
            if !is_last {
                (color.resolve_target, color.ops.store) = (None, wgpu::StoreOp::Store);
            }
        }
        let depth = spec.depth.map(|(view, clear)| {
            let load = if is_first { wgpu::LoadOp::Clear(clear) } else { wgpu::LoadOp::Load };
            let depth_ops = Some(wgpu::Operations { load, store: wgpu::StoreOp::Store });
            wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None }
        });
        let raw = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(spec.name),
            color_attachments: &colors[..colors.iter().flatten().count()],
            depth_stencil_attachment: depth,
            timestamp_writes: query.as_ref().and_then(|query| query.render_pass_timestamp_writes()),
            occlusion_query_set: self.log.as_ref().and_then(|log| log.queries.as_ref()),
            ..Default::default()
        });
        let mut pass = TrackedPass::new(raw, spec.bind_group);
        let draw = |draw| match &mut self.log {
            Some(log) => log.draw(&mut pass, spec, draw),
            None => pass.draw(draw, spec.batching),
        };
        let counts = draws.iter().map(draw).sum();
        if let Some(overlay) = &overlay {
            pass.draw(overlay, Batching::Instanced);
        }
        drop(pass);
        if let Some((timer, query)) = self.timer.as_ref().zip(query) {
            timer.profiler.end_query(&mut self.encoder, query);
        }
        counts
    }
}

impl PassCounts {
    pub fn total(&self) -> Counts {
        self.0.iter().map(|&(_, counts)| counts).sum()
    }
}
