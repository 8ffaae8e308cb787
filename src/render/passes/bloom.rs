//! The bloom passes: the scene is downsampled through a chain of levels, and blended back up.

use wgpu::BindingResource::{Sampler, TextureView};

use crate::render::binding_types::{SAMPLER, texture};
use crate::render::draw_call::{DrawCall, Subject};
use crate::render::frame_encoder::FrameEncoder;
use crate::render::gpu::Gpu;
use crate::render::pass_spec::{PassSpec, target};
use crate::render::pipeline::{Pipeline, PipelineSpec};
use crate::render::shaders::Shaders;
use crate::render::targets::{HDR_FORMAT, Targets};
use crate::render::textures;

pub struct BloomPass {
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    downsample: Pipeline,
    upsample: Pipeline,
}

impl BloomPass {
    pub fn new(gpu: &Gpu, shaders: &Shaders) -> Self {
        let entries = [texture(wgpu::TextureViewDimension::D2), SAMPLER];
        let layout = gpu.bind_group_layout("bloom", &entries);
        let pipeline = |fragment, blend| {
            let opaque = PipelineSpec::fullscreen(&shaders.post, &layout, fragment, HDR_FORMAT);
            PipelineSpec { blend, ..opaque }.build(gpu, shaders)
        };
        let blend = wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING;
        Self {
            downsample: pipeline("bloom_downsample", None),
            upsample: pipeline("bloom_upsample", Some(blend)),
            sampler: textures::clamp_sampler(gpu),
            layout,
        }
    }

    /// Makes a bind group that reads the scene, and then one that reads each bloom level.
    pub fn bind(&self, gpu: &Gpu, targets: &Targets) -> Vec<wgpu::BindGroup> {
        let bind = |source| {
            gpu.bind_group("bloom", &self.layout, &[TextureView(source), Sampler(&self.sampler)])
        };
        std::iter::once(&targets.hdr).chain(&targets.bloom_levels).map(bind).collect()
    }

    /// Leaves the result in the largest bloom level. `inputs` are the groups that `bind` made.
    pub fn draw(&self, encoder: &mut FrameEncoder, inputs: &[wgpu::BindGroup], targets: &Targets) {
        for (index, (larger, level)) in inputs.iter().zip(&targets.bloom_levels).enumerate() {
            let draw = DrawCall::fullscreen(Subject::Level("down", index), &self.downsample);
            encoder.pass(&PassSpec::post("bloom", target(level, false), larger), &[draw], None);
        }
        for (index, (smaller, level)) in
            inputs[2..].iter().zip(&targets.bloom_levels).enumerate().rev()
        {
            let draw = DrawCall::fullscreen(Subject::Level("up", index), &self.upsample);
            encoder.pass(&PassSpec::post("bloom", target(level, true), smaller), &[draw], None);
        }
    }
}
