//! Uploads the surfaces: three texture arrays, and a table with the material of each layer.

use wgpu::TextureFormat::{R8Unorm, Rgba8Unorm, Rgba8UnormSrgb};

use crate::assets::Surfaces;
use crate::render::gpu::Gpu;
use crate::render::textures::TextureUpload;
use crate::render::uniforms::MaterialUniforms;

pub struct SurfaceMaps {
    pub colors: wgpu::TextureView,
    pub details: wgpu::TextureView,
    pub metals: wgpu::TextureView,
    pub materials: wgpu::Buffer,
    pub water_layer: u16,
    /// The layer that holds the noise for weathering.
    pub noise_layer: u16,
}

impl SurfaceMaps {
    pub fn new(gpu: &Gpu, Surfaces { layers, catalogue }: &Surfaces) -> Self {
        let array = |label: &'static str, count: usize, format| {
            // wgpu's GL backend treats a square array with a multiple of six layers as cube maps,
            // and one with a single layer as a plain texture. A spare layer avoids both cases.
            let count = (count + usize::from(count.is_multiple_of(6))).max(2);
            let mips = &layers[0].color;
            TextureUpload::new(
                gpu,
                label,
                wgpu::TextureViewDimension::D2Array,
                mips[0].size().extend(count as u32),
                mips.len(),
                format,
            )
        };
        let (colors, details) = (
            array("colors", layers.len(), Rgba8UnormSrgb),
            array("details", layers.len(), Rgba8Unorm),
        );
        let metals = array(
            "metals",
            layers.iter().rposition(|layer| !layer.metal.is_empty()).map_or(0, |last| last + 1),
            R8Unorm,
        );
        for (index, layer) in layers.iter().enumerate() {
            colors.write_mips(index, &layer.color);
            details.write_mips(index, &layer.detail);
            metals.write_mips(index, &layer.metal);
            // Each layer is submitted separately, so that no frame has to copy them all.
            gpu.queue.submit([]);
        }
        Self {
            colors: colors.into_view(),
            details: details.into_view(),
            metals: metals.into_view(),
            materials: gpu.buffer(
                "materials",
                wgpu::BufferUsages::UNIFORM,
                &MaterialUniforms::table(layers),
            ),
            water_layer: catalogue.water,
            noise_layer: catalogue.stains,
        }
    }
}
