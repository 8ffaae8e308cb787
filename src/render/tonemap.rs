//! The last pass: from linear light to the output, at the output's own size.

use wgpu::BindingResource::{Sampler, TextureView};

use super::bindings::{SAMPLER, UNIFORM, texture};
use super::frame_encoder::{self, FrameEncoder};
use super::passes::Canvas;
use super::pipeline::Pipeline;
use super::targets::Targets;
use super::uniforms::Lens;
use super::{Gpu, Shaders, textures};
use crate::assets::LookParams;
use crate::frame::Frame;

pub struct Tonemap {
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,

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
            lens: gpu.buffer("lens", wgpu::BufferUsages::UNIFORM, &[Lens::default()]),
            sampler: textures::clamped(gpu),
            layout,
        }
    }

    pub fn draw(
        &self,
        frame_encoder: &mut FrameEncoder,
        frame: &Frame,
        look_params: &LookParams,
        canvas: &Canvas,
        output: &wgpu::TextureView,
    ) {
        frame_encoder.gpu.write(&self.lens, &Lens::new(frame, look_params, output));
        frame_encoder
            .pass("tone map", Some(frame_encoder::target(output, false)), None, &canvas.tonemap)
            .cover(&self.pipeline);
    }

    pub fn bind(&self, gpu: &Gpu, targets: &Targets) -> wgpu::BindGroup {
        let resources = [
            TextureView(&targets.linear),
            Sampler(&self.sampler),
            TextureView(&targets.glare[0]),
            self.lens.as_entire_binding(),
        ];
        gpu.bind("tone map", &self.layout, &resources)
    }
}
