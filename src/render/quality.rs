//! What each quality spends.

use glam::UVec2;

use super::Gpu;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::EnumMessage, strum::IntoStaticStr,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Quality {
    /// For machines with no GPU: at most 640x360 pixels drawn, small maps, plainer light, no MSAA or bloom
    Low,
    /// For integrated GPUs
    Medium,
    /// Full-size maps, and every piece that shows
    High,
}

impl Quality {
    /// The pixels a side of each surface layer.
    pub fn texture_size(self) -> usize {
        self.pick(256, 512, 1024)
    }

    /// For all the copies of all the props together.
    pub fn prop_triangles(self) -> usize {
        self.pick(500_000, 1_500_000, 4_000_000)
    }

    /// The size that the scene is drawn at, for a picture of `size`.
    pub(super) fn scaled(self, size: UVec2, wish: f32) -> UVec2 {
        let most = if self == Self::Low { 640.0 * 360.0 } else { f32::INFINITY };
        let scale = (most / size.as_vec2().element_product()).sqrt().min(1.0) * wish;
        (size.as_vec2() * scale).round().as_uvec2().max(UVec2::ONE)
    }

    pub(super) fn samples(self) -> u32 {
        self.pick(1, 4, 4)
    }

    /// The sampler's anisotropy, and the taps that the shader adds. Mesa's software filter can take
    /// minutes over one horizon, so there the shader does it all.
    pub(super) fn anisotropy(self, gpu: &Gpu) -> (u16, u32) {
        if gpu.is_software() { (1, self.pick(1, 2, 4)) } else { (self.pick(1, 4, 16), 1) }
    }

    /// Blending two mips doubles the cost of a sample in software.
    pub(super) fn mip_filter(self) -> wgpu::MipmapFilterMode {
        if self == Self::Low {
            wgpu::MipmapFilterMode::Nearest
        } else {
            wgpu::MipmapFilterMode::Linear
        }
    }

    /// The shadow map is half as high.
    pub(super) fn shadow_width(self) -> u32 {
        self.pick(4096, 6144, 8192)
    }

    /// A piece that would be smaller than this is not drawn (pixels).
    pub(super) fn least_piece(self) -> f32 {
        self.pick(2.5, 1.6, 0.9)
    }

    /// A wire thinner than this is too faint to be worth drawing (pixels).
    pub(super) fn least_wire(self) -> f32 {
        self.pick(0.1, 0.0, 0.0)
    }

    /// A tree smaller than this has only a few, large leaves (pixels).
    pub(super) fn least_leafy(self) -> f32 {
        self.pick(50.0, 16.0, 10.0)
    }

    fn pick<T>(self, low: T, medium: T, high: T) -> T {
        match self {
            Self::Low => low,
            Self::Medium => medium,
            Self::High => high,
        }
    }
}
