//! The one way to issue a draw call, so that the counts are of what was really issued.

use std::ops::{AddAssign, Range};

use super::Gpu;

#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    pub draw_calls: u64,
    pub instances: u64,
    pub triangles: u64,
    pub shadow_passes: u64,
}

/// The commands of one submission.
pub struct Recorder {
    pub gpu: Gpu,
    pub counts: Counts,
    encoder: wgpu::CommandEncoder,
}

pub struct Pass<'a> {
    raw: wgpu::RenderPass<'a>,
    counts: &'a mut Counts,
}

impl Recorder {
    pub fn new(gpu: &Gpu) -> Self {
        let encoder = gpu
            .device
            .create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("frame") });
        Self { gpu: gpu.clone(), counts: Counts::default(), encoder }
    }

    /// `depth` is a target and the value that it is cleared to.
    pub fn pass(
        &mut self,
        label: &str,
        color: Option<wgpu::RenderPassColorAttachment>,
        depth: Option<(&wgpu::TextureView, f32)>,
        bindings: &wgpu::BindGroup,
    ) -> Pass<'_> {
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
            ..Default::default()
        });
        raw.set_bind_group(0, bindings, &[]);
        Pass { raw, counts: &mut self.counts }
    }

    pub fn submit(self) -> Counts {
        self.gpu.queue.submit([self.encoder.finish()]);
        self.counts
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
        self.count(indices.len() / 3, instances.len());
        self.raw.set_pipeline(pipeline);
        self.raw.draw_indexed(indices, 0, instances);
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

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.draw_calls += other.draw_calls;
        self.instances += other.instances;
        self.triangles += other.triangles;
        self.shadow_passes += other.shadow_passes;
    }
}
