//! The surfaces on the GPU: three arrays of maps, and a table of what each layer is.

use wgpu::TextureFormat::{R8Unorm, Rgba8Unorm, Rgba8UnormSrgb};

use crate::assets::Surfaces;
use crate::render::textures::Upload;
use crate::render::{Gpu, uniforms};

pub struct SurfaceMaps {
    pub colors: wgpu::TextureView,
    pub details: wgpu::TextureView,
    pub metals: wgpu::TextureView,
    pub materials: wgpu::Buffer,
    pub water: u16,
    pub stains: u16,
}

impl SurfaceMaps {
    pub fn new(gpu: &Gpu, Surfaces { layers, catalogue }: &Surfaces) -> Self {
        let array = |label: &'static str, count: usize, format| {
            // GL takes a square array of any multiple of six layers for cubes, and draws it black.
            // It takes one of a single layer for no array at all.
            let count = (count + usize::from(count.is_multiple_of(6))).max(2);
            let mips = &layers[0].color;
            Upload::new(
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
            // A layer at a time, so that no one frame has them all to copy.
            gpu.queue.submit([]);
        }
        Self {
            colors: colors.view(),
            details: details.view(),
            metals: metals.view(),
            materials: gpu.buffer(
                "materials",
                wgpu::BufferUsages::UNIFORM,
                &uniforms::materials(layers),
            ),
            water: catalogue.water,
            stains: catalogue.stains,
        }
    }
}
