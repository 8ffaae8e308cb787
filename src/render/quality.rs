//! The quality presets, and the sizes and limits that each one sets.

use glam::UVec2;

use super::gpu::Gpu;
use crate::frame::Effect;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    strum::VariantArray,
    strum::EnumMessage,
    strum::IntoStaticStr,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Quality {
    /// For machines with no GPU: at most 640x360 pixels drawn, small maps, plainer light, no MSAA or bloom
    Low,
    /// For integrated GPUs
    Medium,
    /// Full-size maps, a light for each lamp, ambient occlusion, shafts of sun and true reflections
    High,
    /// As high, with twice the samples for each effect, a finer shadow map and more far detail
    Ultra,
}

impl Quality {
    /// Whether switching `effect` changes anything at this quality.
    pub fn offers(self, effect: Effect) -> bool {
        match effect {
            Effect::Bloom | Effect::Msaa | Effect::Parallax | Effect::Wind => self >= Self::Medium,
            Effect::Lights => self >= Self::High,
            _ => self >= Self::High || !effect.needs_prepass(),
        }
    }

    /// The side of each surface texture (pixels).
    pub fn texture_size(self) -> usize {
        self.pick([256, 512, 1024, 1024])
    }

    /// The most memory that the surfaces may take at twice that side, for scans that have the pixels
    /// (bytes). wgpu cannot say how much a GPU has, so high suits one with 4 GB, and ultra one with 8.
    pub fn memory_for_double_size(self) -> usize {
        self.pick([0, 0, 1536 << 20, 3072 << 20])
    }

    /// The triangle budget for all the instances of all the props together.
    pub fn prop_triangles(self) -> usize {
        self.pick([500_000, 1_500_000, 4_000_000, 8_000_000])
    }

    /// The size that the scene is drawn at, for an output of `size` and a dynamic resolution scale.
    pub(super) fn render_size(self, size: UVec2, dynamic_scale: f32) -> UVec2 {
        let max_pixels = if self == Self::Low { 640.0 * 360.0 } else { f32::INFINITY };
        let scale = (max_pixels / size.as_vec2().element_product()).sqrt().min(1.0) * dynamic_scale;
        (size.as_vec2() * scale).round().as_uvec2().max(UVec2::ONE)
    }

    pub(super) fn samples(self) -> u32 {
        self.pick([1, 4, 4, 4])
    }

    /// The sampler's anisotropic filtering. It is off on a software adapter, because Mesa's filter
    /// can take minutes to draw one horizon.
    pub(super) fn sampler_anisotropy(self, gpu: &Gpu) -> u16 {
        if gpu.is_software() { 1 } else { self.pick([1, 4, 16, 16]) }
    }

    /// The samples that the shader takes, to replace anisotropic filtering on a software adapter.
    pub(super) fn anisotropy_taps(self, gpu: &Gpu) -> u32 {
        if gpu.is_software() { self.pick([1, 2, 4, 4]) } else { 1 }
    }

    /// Low quality reads only the nearest mip, because blending two doubles the cost in software.
    pub(super) fn mip_filter(self) -> wgpu::MipmapFilterMode {
        if self == Self::Low {
            wgpu::MipmapFilterMode::Nearest
        } else {
            wgpu::MipmapFilterMode::Linear
        }
    }

    /// The shadow map's width in texels. Its height is half of this.
    pub(super) fn shadow_map_width(self) -> u32 {
        self.pick([4096, 6144, 8192, 12288])
    }

    /// A piece that would be smaller than this is not drawn (pixels).
    pub(super) fn min_piece_pixels(self) -> f32 {
        self.pick([2.5, 1.6, 0.9, 0.6])
    }

    /// In a chunk nearer than this, each piece is culled separately (m). Further off, a GPU draws a
    /// hidden piece sooner than the CPU could test it, but a software adapter does not.
    pub(super) fn per_piece_range(self) -> f32 {
        self.pick([f32::INFINITY, 60.0, 60.0, 60.0])
    }

    /// A wire thinner than this is too faint to be worth drawing (pixels).
    pub(super) fn min_wire_pixels(self) -> f32 {
        self.pick([0.1, 0.0, 0.0, 0.0])
    }

    /// A tree smaller than this has only a few, large leaves (pixels).
    pub(super) fn min_leafy_tree_pixels(self) -> f32 {
        self.pick([50.0, 16.0, 10.0, 7.0])
    }

    /// A vehicle smaller than this has a simpler mesh, or none (pixels).
    pub(super) fn min_detailed_car_pixels(self) -> f32 {
        self.pick([26.0, 24.0, 20.0, 14.0])
    }

    /// A factor on the samples that the screen-space passes and motion blur take.
    pub(super) fn sample_factor(self) -> u32 {
        self.pick([1, 1, 1, 2])
    }

    fn pick<T: Copy>(self, by_quality: [T; 4]) -> T {
        by_quality[self as usize]
    }
}
