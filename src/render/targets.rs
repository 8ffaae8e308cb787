//! The textures that a frame is drawn into.

use glam::UVec2;

use super::gpu::Gpu;
use super::{pass_spec, textures};

pub const STILL_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
pub const HDR_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
pub const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

pub struct Targets {
    pub size: UVec2,
    /// The scene in linear light, before bloom and the tone map.
    pub hdr: wgpu::TextureView,
    pub depth: wgpu::TextureView,
    /// Each level is half the size of the one before, and the first is half the size of `hdr`.
    pub bloom_levels: [wgpu::TextureView; 5],
    /// With MSAA, the scene is drawn into this and resolved into `hdr`.
    multisampled: Option<wgpu::TextureView>,
}

impl Targets {
    pub fn new(gpu: &Gpu, size: UVec2, samples: u32) -> Self {
        Self {
            size,
            hdr: textures::render_target(gpu, "hdr", size, HDR_FORMAT, 1),
            depth: textures::render_target(gpu, "depth", size, DEPTH_FORMAT, samples),
            bloom_levels: [1_u32, 2, 3, 4, 5].map(|level| {
                textures::render_target(
                    gpu,
                    "bloom",
                    (size >> level).max(UVec2::ONE),
                    HDR_FORMAT,
                    1,
                )
            }),
            multisampled: (samples > 1)
                .then(|| textures::render_target(gpu, "multisampled", size, HDR_FORMAT, samples)),
        }
    }

    pub fn bytes(&self) -> u64 {
        textures::bytes(
            [&self.hdr, &self.depth]
                .into_iter()
                .chain(&self.bloom_levels)
                .chain(&self.multisampled),
        )
    }

    /// The colour attachment of the scene pass.
    pub fn color_attachment(&self) -> wgpu::RenderPassColorAttachment<'_> {
        let Some(view) = &self.multisampled else {
            return pass_spec::target(&self.hdr, false);
        };
        let mut color = pass_spec::target(view, false);
        color.resolve_target = Some(&self.hdr);
        color.ops.store = wgpu::StoreOp::Discard;
        color
    }
}
