//! The one way to issue a draw call, so that the counts are of what was really issued.

use std::ops::Range;

use smallvec::SmallVec;

use super::{Gpu, GpuTimer};

#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    pub draw_calls: u64,
    pub instances: u64,
    pub triangles: u64,
}

/// What each pass issued, in order. Passes of one name are counted together.
#[derive(Default)]
pub struct PassCounts(pub SmallVec<[(&'static str, Counts); 4]>);

/// The commands of one submission.
pub struct FrameEncoder<'a> {
    pub gpu: &'a Gpu,
    ledger: PassCounts,
    batches: bool,
    timer: Option<&'a mut GpuTimer>,
    /// That of the last pass, which is ended when the next begins.
    query: Option<wgpu_profiler::GpuProfilerQuery>,
    encoder: wgpu::CommandEncoder,
}

pub struct Pass<'a> {
    raw: wgpu::RenderPass<'a>,
    counts: &'a mut Counts,
    batches: bool,
}

impl<'a> FrameEncoder<'a> {
    /// Unless it `batches`, each instance of a mesh has a draw call of its own.
    pub fn new(gpu: &'a Gpu, batches: bool, timer: Option<&'a mut GpuTimer>) -> Self {
        let encoder = gpu
            .device
            .create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("frame") });
        Self { gpu, ledger: PassCounts::default(), batches, timer, query: None, encoder }
    }

    /// `depth` is a target and the value that it is cleared to.
    pub fn pass(
        &mut self,
        label: &'static str,
        color: Option<wgpu::RenderPassColorAttachment>,
        depth: Option<(&wgpu::TextureView, f32)>,
        bindings: &wgpu::BindGroup,
    ) -> Pass<'_> {
        self.end_query();
        self.query = self
            .timer
            .as_ref()
            .map(|timer| timer.profiler.begin_pass_query(label, &mut self.encoder));
        let colors = [color];
        let mut raw = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(label),
            color_attachments: if colors[0].is_some() { &colors } else { &[] },
            depth_stencil_attachment: depth.map(|(view, far)| {
                wgpu::RenderPassDepthStencilAttachment {
                    view,
                    depth_ops: Some(wgpu::Operations {
                        load: wgpu::LoadOp::Clear(far),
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
        raw.set_bind_group(0, bindings, &[]);
        let PassCounts(entries) = &mut self.ledger;
        if entries.last().is_none_or(|&(name, _)| name != label) {
            entries.push((label, Counts::default()));
        }
        let last = entries.len() - 1;
        Pass { raw, counts: &mut entries[last].1, batches: self.batches }
    }

    pub fn submit(mut self) -> PassCounts {
        self.end_query();
        if let Some(timer) = &mut self.timer {
            timer.profiler.resolve_queries(&mut self.encoder);
        }
        self.gpu.queue.submit([self.encoder.finish()]);
        if let Some(timer) = self.timer {
            // It fails only with a query open or unresolved, and then there are just no times.
            let _ = timer.profiler.end_frame();
            timer.collect(self.gpu);
        }
        self.ledger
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

impl Pass<'_> {
    /// Draws one triangle over the whole target.
    pub fn cover(&mut self, pipeline: &wgpu::RenderPipeline) {
        self.raw.set_pipeline(pipeline);
        self.raw.draw(0..3, 0..1);
        self.count(1, 1);
    }

    /// Draws a strip of two triangles for each of `count` instances.
    pub fn quads(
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

    pub fn use_meshes(&mut self, vertices: &wgpu::Buffer, indices: &wgpu::Buffer) {
        self.raw.set_vertex_buffer(0, vertices.slice(..));
        self.raw.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
    }

    pub fn use_instances(&mut self, instances: &wgpu::Buffer) {
        self.raw.set_vertex_buffer(1, instances.slice(..));
    }

    pub fn use_material(&mut self, maps: &wgpu::BindGroup) {
        self.raw.set_bind_group(1, maps, &[]);
    }

    pub fn mesh(
        &mut self,
        pipeline: &wgpu::RenderPipeline,
        indices: Range<u32>,
        instances: Range<u32>,
    ) {
        self.raw.set_pipeline(pipeline);
        let each = if self.batches { instances.len() } else { 1 };
        for first in instances.step_by(each) {
            self.raw.draw_indexed(indices.clone(), 0, first..first + each as u32);
            self.count(indices.len() / 3, each);
        }
    }

    fn count(&mut self, triangles_each: usize, instances: usize) {
        self.counts.draw_calls += 1;
        self.counts.instances += instances as u64;
        self.counts.triangles += (triangles_each * instances) as u64;
    }
}

/// `view` as a colour target. It is cleared to black unless it is to be `kept`.
pub fn target(view: &wgpu::TextureView, kept: bool) -> wgpu::RenderPassColorAttachment<'_> {
    let load = if kept { wgpu::LoadOp::Load } else { wgpu::LoadOp::Clear(wgpu::Color::BLACK) };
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
