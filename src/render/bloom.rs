//! The bloom passes: down through the halves of the picture, and back up.

use wgpu::BindingResource::{Sampler, TextureView};

use super::bindings::{SAMPLER, texture};
use super::pass::{self, Recorder};
use super::pipeline::Pipeline;
use super::targets::{LINEAR, Targets};
use super::{Gpu, Shaders, textures};

pub struct Bloom {
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    halve: wgpu::RenderPipeline,
    widen: wgpu::RenderPipeline,
}

impl Bloom {
    pub fn new(gpu: &Gpu, shaders: &Shaders) -> Self {
        let layout = gpu.layout("bloom", &[texture(wgpu::TextureViewDimension::D2), SAMPLER]);
        let pipeline = |fragment, blend| {
            Pipeline { blend, ..Pipeline::covering(&shaders.post, &layout, fragment, LINEAR) }
                .build(gpu, shaders)
        };
        Self {
            halve: pipeline("halve", None),
            widen: pipeline("widen", Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING)),
            sampler: textures::clamped(gpu),
            layout,
        }
    }

    /// Leaves the glare in the first of the targets' halves.
    pub fn draw(&self, recorder: &mut Recorder, targets: &Targets) {
        let mut step = |label: &str, pipeline, source, target| {
            let group = recorder.gpu.bind(
                label,
                &self.layout,
                &[TextureView(source), Sampler(&self.sampler)],
            );
            recorder.pass(label, Some(target), None, &group).cover(pipeline);
        };
        let sources = std::iter::once(&targets.linear).chain(&targets.glare);
        for (source, half) in sources.zip(&targets.glare) {
            step("bloom down", &self.halve, source, pass::target(half, false));
        }
        for pair in targets.glare.windows(2).rev() {
            step("bloom up", &self.widen, &pair[1], pass::target(&pair[0], true));
        }
    }
}
