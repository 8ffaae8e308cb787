//! The bloom passes: the scene is downsampled through a chain of levels, and blended back up.

use wgpu::BindingResource::{Sampler, TextureView};

use crate::render::binding_types::{SAMPLER, texture};
use crate::render::frame_encoder::{FrameEncoder, target};
use crate::render::gpu::Gpu;
use crate::render::pipeline::PipelineSpec;
use crate::render::shaders::Shaders;
use crate::render::targets::{HDR_FORMAT, Targets};
use crate::render::textures;

pub struct BloomPass {
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    downsample: wgpu::RenderPipeline,
    upsample: wgpu::RenderPipeline,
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
        for (larger, level) in inputs.iter().zip(&targets.bloom_levels) {
            encoder
                .pass("bloom", Some(target(level, false)), None, larger)
                .draw_fullscreen(&self.downsample);
        }
        for (smaller, level) in inputs[2..].iter().zip(&targets.bloom_levels).rev() {
            encoder
                .pass("bloom", Some(target(level, true)), None, smaller)
                .draw_fullscreen(&self.upsample);
        }
    }
}
