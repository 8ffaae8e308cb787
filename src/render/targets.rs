//! The textures that a frame is drawn into.

use glam::UVec2;

use super::{Gpu, frame_encoder, textures};

pub const LINEAR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
pub const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

pub struct Targets {
    pub size: UVec2,
    /// The scene in linear light, before bloom, the tone map or any guard.
    pub linear: wgpu::TextureView,
    pub depth: wgpu::TextureView,
    /// Each half the size of the one before.
    pub glare: [wgpu::TextureView; 5],
    multisampled: Option<wgpu::TextureView>,
}

impl Targets {
    pub fn new(gpu: &Gpu, size: UVec2, samples: u32) -> Self {
        Self {
            size,
            linear: textures::target(gpu, "linear", size, LINEAR, 1),
            depth: textures::target(gpu, "depth", size, DEPTH, samples),
            glare: [1_u32, 2, 3, 4, 5].map(|level| {
                textures::target(gpu, "glare", (size >> level).max(UVec2::ONE), LINEAR, 1)
            }),
            multisampled: (samples > 1)
                .then(|| textures::target(gpu, "multisampled", size, LINEAR, samples)),
        }
    }

    pub fn bytes(&self) -> u64 {
        textures::bytes(
            [&self.linear, &self.depth].into_iter().chain(&self.glare).chain(&self.multisampled),
        )
    }

    pub fn color(&self) -> wgpu::RenderPassColorAttachment<'_> {
        let Some(view) = &self.multisampled else {
            return frame_encoder::target(&self.linear, false);
        };
        let mut color = frame_encoder::target(view, false);
        color.resolve_target = Some(&self.linear);
        color.ops.store = wgpu::StoreOp::Discard;
        color
    }
}
