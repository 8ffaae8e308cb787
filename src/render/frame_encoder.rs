//! Records a frame's render passes, and counts and times them. Every scene draw call goes through
//! here, so the counts are of what was really issued.

use std::ops::Range;

use smallvec::SmallVec;

use super::gpu::Gpu;
use super::timing::GpuTimer;

#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    pub draw_calls: u64,
    pub instances: u64,
    pub triangles: u64,
}

/// What each pass drew, in order. Consecutive passes with the same name are counted together.
#[derive(Default)]
pub struct PassCounts(pub SmallVec<[(&'static str, Counts); 4]>);

/// The commands of one submission.
pub struct FrameEncoder<'a> {
    pub gpu: &'a Gpu,
    counts: PassCounts,
    batching: bool,
    timer: Option<&'a mut GpuTimer>,
    /// The timestamp query of the latest pass. It is ended when the next pass begins.
    query: Option<wgpu_profiler::GpuProfilerQuery>,
    encoder: wgpu::CommandEncoder,
}

/// A render pass that counts what is drawn in it.
pub struct CountedPass<'a> {
    raw: wgpu::RenderPass<'a>,
    counts: &'a mut Counts,
    batching: bool,
}

impl<'a> FrameEncoder<'a> {
    /// With `batching` false, each instance of a mesh gets a draw call of its own.
    pub fn new(gpu: &'a Gpu, batching: bool, timer: Option<&'a mut GpuTimer>) -> Self {
        let encoder = gpu
            .device
            .create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("frame") });
        Self { gpu, counts: PassCounts::default(), batching, timer, query: None, encoder }
    }

    /// Begins a pass. `depth` is a depth target and the value that it is cleared to.
    pub fn pass(
        &mut self,
        label: &'static str,
        color: Option<wgpu::RenderPassColorAttachment>,
        depth: Option<(&wgpu::TextureView, f32)>,
        bind_group: &wgpu::BindGroup,
    ) -> CountedPass<'_> {
        self.end_query();
        self.query = self
            .timer
            .as_ref()
            .map(|timer| timer.profiler.begin_pass_query(label, &mut self.encoder));
        let colors = [color];
        let mut raw = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(label),
            color_attachments: if colors[0].is_some() { &colors } else { &[] },
            depth_stencil_attachment: depth.map(|(view, clear_depth)| {
                wgpu::RenderPassDepthStencilAttachment {
                    view,
                    depth_ops: Some(wgpu::Operations {
                        load: wgpu::LoadOp::Clear(clear_depth),
                        store: wgpu::StoreOp::Store,
                    }),
                    stencil_ops: None,
                }
            }),
            timestamp_writes: self
                .query
                .as_ref()
                .and_then(|query| query.render_pass_timestamp_writes()),
            ..Default::default()
        });
        raw.set_bind_group(0, bind_group, &[]);
        let PassCounts(entries) = &mut self.counts;
        if entries.last().is_none_or(|&(name, _)| name != label) {
            entries.push((label, Counts::default()));
        }
        let last = entries.len() - 1;
        CountedPass { raw, counts: &mut entries[last].1, batching: self.batching }
    }

    pub fn submit(mut self) -> PassCounts {
        self.end_query();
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

    fn end_query(&mut self) {
        if let Some((timer, query)) = self.timer.as_ref().zip(self.query.take()) {
            timer.profiler.end_query(&mut self.encoder, query);
        }
    }
}

impl PassCounts {
    pub fn total(&self) -> Counts {
        self.0.iter().map(|&(_, counts)| counts).sum()
    }
}

impl CountedPass<'_> {
    /// Draws one triangle over the whole target.
    pub fn draw_fullscreen(&mut self, pipeline: &wgpu::RenderPipeline) {
        self.raw.set_pipeline(pipeline);
        self.raw.draw(0..3, 0..1);
        self.count(1, 1);
    }

    /// Draws a strip of two triangles for each of `count` instances.
    pub fn draw_quads(
        &mut self,
        pipeline: &wgpu::RenderPipeline,
        instances: &wgpu::Buffer,
        count: usize,
    ) {
        if count > 0 {
            self.raw.set_pipeline(pipeline);
            self.raw.set_vertex_buffer(0, instances.slice(..));
            self.raw.draw(0..4, 0..count as u32);
            self.count(2, count);
        }
    }

    pub fn set_mesh(&mut self, vertices: &wgpu::Buffer, indices: &wgpu::Buffer) {
        self.raw.set_vertex_buffer(0, vertices.slice(..));
        self.raw.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
    }

    pub fn set_instances(&mut self, instances: &wgpu::Buffer) {
        self.raw.set_vertex_buffer(1, instances.slice(..));
    }

    pub fn set_material(&mut self, textures: &wgpu::BindGroup) {
        self.raw.set_bind_group(1, textures, &[]);
    }

    pub fn draw_mesh(
        &mut self,
        pipeline: &wgpu::RenderPipeline,
        indices: Range<u32>,
        instances: Range<u32>,
    ) {
        self.raw.set_pipeline(pipeline);
        let per_call = if self.batching { instances.len() } else { 1 };
        for first in instances.step_by(per_call) {
            self.raw.draw_indexed(indices.clone(), 0, first..first + per_call as u32);
            self.count(indices.len() / 3, per_call);
        }
    }

    fn count(&mut self, triangles_each: usize, instances: usize) {
        self.counts.draw_calls += 1;
        self.counts.instances += instances as u64;
        self.counts.triangles += (triangles_each * instances) as u64;
    }
}

/// Makes `view` a colour attachment, which is cleared to black unless `keep_contents` is true.
pub fn target(
    view: &wgpu::TextureView,
    keep_contents: bool,
) -> wgpu::RenderPassColorAttachment<'_> {
    let load =
        if keep_contents { wgpu::LoadOp::Load } else { wgpu::LoadOp::Clear(wgpu::Color::BLACK) };
    wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
    }
}

impl std::iter::Sum for Counts {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |sum, part| Self {
            draw_calls: sum.draw_calls + part.draw_calls,
            instances: sum.instances + part.instances,
            triangles: sum.triangles + part.triangles,
        })
    }
}
