//! The last pass: from linear light to the output, at the output's own size.

use wgpu::BindingResource::{Sampler, TextureView};

use super::bindings::{SAMPLER, UNIFORM, texture};
use super::pass::{self, Recorder};
use super::pipeline::Pipeline;
use super::targets::Targets;
use super::{Gpu, Shaders, textures};
use crate::frame::Frame;

pub struct Tonemap {
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    /// `Lens` in shaders/tonemap.wgsl.
    lens: wgpu::Buffer,
    pipeline: wgpu::RenderPipeline,
}

impl Tonemap {
    pub fn new(gpu: &Gpu, shaders: &Shaders, format: wgpu::TextureFormat) -> Self {
        let picture = texture(wgpu::TextureViewDimension::D2);
        let layout = gpu.layout("tone map", &[picture, SAMPLER, picture, UNIFORM]);
        Self {
            pipeline: Pipeline::covering(&shaders.post, &layout, "develop", format)
                .build(gpu, shaders),
            lens: gpu.buffer("lens", wgpu::BufferUsages::UNIFORM, &[0.0_f32; 4]),
            sampler: textures::clamped(gpu),
            layout,
        }
    }

    pub fn draw(
        &self,
        recorder: &mut Recorder,
        frame: &Frame,
        targets: &Targets,
        output: &wgpu::TextureView,
    ) {
        let aspect = targets.size.x as f32 / targets.size.y as f32;
        let lens =
            [frame.speed_lines, frame.seconds, aspect, output.texture().format().is_srgb().into()];
        recorder.gpu.queue.write_buffer(&self.lens, 0, bytemuck::bytes_of(&lens));
        let resources = [
            TextureView(&targets.linear),
            Sampler(&self.sampler),
            TextureView(&targets.glare[0]),
            self.lens.as_entire_binding(),
        ];
        let group = recorder.gpu.bind("tone map", &self.layout, &resources);
        recorder
            .pass("tone map", Some(pass::target(output, false)), None, &group)
            .cover(&self.pipeline);
    }
}
