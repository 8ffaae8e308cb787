//! The bloom passes: down through the halves of the picture, and back up.

use wgpu::BindingResource::{Sampler, TextureView};

use super::bindings::{SAMPLER, texture};
use super::frame_encoder::{self, FrameEncoder};
use super::passes::Canvas;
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

    /// A group that reads the picture, and then one for each of its halves.
    pub fn bind(&self, gpu: &Gpu, targets: &Targets) -> Vec<wgpu::BindGroup> {
        let sources = std::iter::once(&targets.linear).chain(&targets.glare);
        sources
            .map(|source| {
                gpu.bind("bloom", &self.layout, &[TextureView(source), Sampler(&self.sampler)])
            })
            .collect()
    }

    /// Leaves the glare in the first of the targets' halves.
    pub fn draw(
        &self,
        frame_encoder: &mut FrameEncoder,
        Canvas { targets, bloom: sources, .. }: &Canvas,
    ) {
        for (source, half) in sources.iter().zip(&targets.glare) {
            frame_encoder
                .pass("bloom", Some(frame_encoder::target(half, false)), None, source)
                .cover(&self.halve);
        }
        for (source, double) in sources[2..].iter().zip(&targets.glare).rev() {
            frame_encoder
                .pass("bloom", Some(frame_encoder::target(double, true)), None, source)
                .cover(&self.widen);
        }
    }
}
