//! The textures that a frame is drawn into.

use glam::UVec2;

use super::gpu::Gpu;
use super::options::Options;
use super::{pass_spec, textures};
use crate::frame::Effect;

pub const HDR_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
pub const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// A texture that the options have no use for is one pixel, so that the bind groups stay alike.
pub struct Targets {
    pub size: UVec2,
    /// The scene in linear light, before bloom and the tone map.
    pub hdr: wgpu::TextureView,
    pub depth: wgpu::TextureView,
    /// Each level is half the size of the one before, and the first is half the size of `hdr`.
    pub bloom_levels: [wgpu::TextureView; 5],
    /// The prepass's depth, and its normals and motion.
    pub prepass_depth: wgpu::TextureView,
    pub geometry: wgpu::TextureView,
    /// The screen-space light, before and after its blur.
    pub noisy_light: wgpu::TextureView,
    pub screen_light: wgpu::TextureView,
    /// With screen-space reflections, the scene pass draws into these two in place of `hdr`.
    pub unreflected: wgpu::TextureView,
    pub mirror: wgpu::TextureView,
    has_reflections: bool,
    /// With MSAA, each of the scene's targets is drawn into one of these and then resolved.
    multisampled: Vec<wgpu::TextureView>,
}

impl Targets {
    pub fn new(gpu: &Gpu, size: UVec2, options: Options) -> Self {
        let (samples, has_reflections) = (options.samples(), options.has(Effect::Reflections));
        let target = |label, format, is_used| {
            textures::render_target(gpu, label, if is_used { size } else { UVec2::ONE }, format, 1)
        };
        let multisampled =
            |_| textures::render_target(gpu, "multisampled", size, HDR_FORMAT, samples);
        Self {
            size,
            hdr: target("hdr", HDR_FORMAT, true),
            depth: textures::render_target(gpu, "depth", size, DEPTH_FORMAT, samples),
            bloom_levels: [1_u32, 2, 3, 4, 5].map(|level| {
                let size = if options.has_bloom() { size >> level } else { UVec2::ONE };
                textures::render_target(gpu, "bloom", size.max(UVec2::ONE), HDR_FORMAT, 1)
            }),
            prepass_depth: target("prepass depth", DEPTH_FORMAT, options.has_prepass()),
            geometry: target("geometry", HDR_FORMAT, options.has_prepass()),
            noisy_light: target("noisy light", HDR_FORMAT, options.has_screen_light()),
            screen_light: target("screen light", HDR_FORMAT, options.has_screen_light()),
            unreflected: target("unreflected", HDR_FORMAT, has_reflections),
            mirror: target("mirror", HDR_FORMAT, has_reflections),
            has_reflections,
            multisampled: (0..=usize::from(has_reflections))
                .filter(|_| samples > 1)
                .map(multisampled)
                .collect(),
        }
    }

    pub fn bytes(&self) -> u64 {
        let Self {
            hdr,
            depth,
            prepass_depth,
            geometry,
            noisy_light,
            screen_light,
            unreflected,
            mirror,
            ..
        } = self;
        let single =
            [hdr, depth, prepass_depth, geometry, noisy_light, screen_light, unreflected, mirror];
        textures::bytes(single.into_iter().chain(&self.bloom_levels).chain(&self.multisampled))
    }

    /// The colour attachments of the scene pass.
    pub fn scene_attachments(&self) -> [Option<wgpu::RenderPassColorAttachment<'_>>; 2] {
        let attach = |index: usize, view| {
            let Some(multisampled) = self.multisampled.get(index) else {
                return pass_spec::target(view, false);
            };
            let mut color = pass_spec::target(multisampled, false);
            (color.resolve_target, color.ops.store) = (Some(view), wgpu::StoreOp::Discard);
            color
        };
        if !self.has_reflections {
            return [Some(attach(0, &self.hdr)), None];
        }
        let mut mirror = attach(1, &self.mirror);
        mirror.ops.load = wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT);
        [Some(attach(0, &self.unreflected)), Some(mirror)]
    }
}

/// The scene pass's second target, for a pipeline that replaces what is in it.
pub fn mirror_target(options: Options) -> Option<wgpu::ColorTargetState> {
    options.has(Effect::Reflections).then(|| HDR_FORMAT.into())
}
