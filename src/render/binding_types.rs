//! Short names for the kinds of entry that the bind group layouts are made of.

use wgpu::{BindingType, SamplerBindingType, TextureSampleType, TextureViewDimension};

pub const UNIFORM: BindingType = BindingType::Buffer {
    ty: wgpu::BufferBindingType::Uniform,
    has_dynamic_offset: false,
    min_binding_size: None,
};
pub const SAMPLER: BindingType = BindingType::Sampler(SamplerBindingType::Filtering);
pub const COMPARISON_SAMPLER: BindingType = BindingType::Sampler(SamplerBindingType::Comparison);
pub const DEPTH_TEXTURE: BindingType = BindingType::Texture {
    sample_type: TextureSampleType::Depth,
    view_dimension: TextureViewDimension::D2,
    multisampled: false,
};

/// A filterable float texture.
pub const fn texture(view_dimension: TextureViewDimension) -> BindingType {
    BindingType::Texture {
        sample_type: TextureSampleType::Float { filterable: true },
        view_dimension,
        multisampled: false,
    }
}

/// A float texture that is only ever loaded from. A depth texture can be bound as one.
pub const UNFILTERED_TEXTURE: BindingType = BindingType::Texture {
    sample_type: TextureSampleType::Float { filterable: false },
    view_dimension: TextureViewDimension::D2,
    multisampled: false,
};
