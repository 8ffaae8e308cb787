//! The tone-map pass, which comes last: from linear light to the output, at the output's own size.

use wgpu::BindingResource::{Sampler, TextureView};

use crate::assets::LookParams;
use crate::frame::Frame;
use crate::render::binding_types::{SAMPLER, UNIFORM, texture};
use crate::render::draw_call::{DrawCall, Subject};
use crate::render::frame_encoder::FrameEncoder;
use crate::render::gpu::Gpu;
use crate::render::pass_spec::{PassSpec, target};
use crate::render::pipeline::{Pipeline, PipelineSpec};
use crate::render::shaders::Shaders;
use crate::render::targets::Targets;
use crate::render::textures;
use crate::render::uniforms::PostUniforms;

pub struct TonemapPass {
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    uniforms: wgpu::Buffer,
    pipeline: Pipeline,
}

impl TonemapPass {
    pub fn new(gpu: &Gpu, shaders: &Shaders, format: wgpu::TextureFormat) -> Self {
        let image = texture(wgpu::TextureViewDimension::D2);
        let layout = gpu.bind_group_layout("tone map", &[image, SAMPLER, image, UNIFORM, image]);
        let usage = wgpu::BufferUsages::UNIFORM;
        Self {
            pipeline: PipelineSpec::fullscreen(&shaders.post, &layout, "tonemap", format)
                .build(gpu, shaders),
            uniforms: gpu.buffer("post uniforms", usage, &[PostUniforms::default()]),
            sampler: textures::clamp_sampler(gpu),
            layout,
        }
    }

    pub fn bind(&self, gpu: &Gpu, targets: &Targets) -> wgpu::BindGroup {
        let resources = [
            TextureView(&targets.hdr),
            Sampler(&self.sampler),
            TextureView(&targets.bloom_levels[0]),
            self.uniforms.as_entire_binding(),
            TextureView(&targets.geometry),
        ];
        gpu.bind_group("tone map", &self.layout, &resources)
    }

    /// `inputs` is the group that `bind` made.
    pub fn draw(
        &self,
        encoder: &mut FrameEncoder,
        frame: &Frame,
        look_params: &LookParams,
        inputs: &wgpu::BindGroup,
        output: &wgpu::TextureView,
    ) {
        encoder.gpu.write(&self.uniforms, &PostUniforms::new(frame, look_params, output));
        let draw = DrawCall::fullscreen(Subject::Named("tone map"), &self.pipeline);
        encoder.pass(&PassSpec::post("tone map", target(output, false), inputs), &[draw], None);
    }
}
