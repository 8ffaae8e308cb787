//! Uploads the surfaces: the scans' three texture arrays, and the maps and table of the windows.

use glam::UVec3;
use wgpu::TextureFormat::{Rg8Unorm, Rgba8Unorm, Rgba8UnormSrgb};

use crate::assets::{Image, Surfaces};
use crate::render::gpu::Gpu;
use crate::render::textures::TextureUpload;
use crate::render::uniforms::{GlazingUniforms, LayerInfo};

pub struct SurfaceMaps {
    /// After a layer for each scan, this has one for each emission map.
    pub colors: wgpu::TextureView,
    pub details: wgpu::TextureView,
    pub extras: wgpu::TextureView,
    /// Each style of window has a layer of colour and then one of detail.
    pub windows: wgpu::TextureView,
    pub glazings: wgpu::Buffer,
    pub layers: Vec<LayerInfo>,
    pub water_layer: u8,
    /// The layer that holds the noise for weathering.
    pub noise_layer: u8,
}

impl SurfaceMaps {
    pub fn new(gpu: &Gpu, surfaces: &Surfaces) -> Self {
        let Surfaces { layers, windows: styles, catalogue } = surfaces;
        let array = |label: &'static str, side: usize, count: usize, format| {
            // wgpu's GL backend treats a square array with a multiple of six layers as cube maps,
            // and one with a single layer as a plain texture. A spare layer avoids both cases.
            let count = (count + usize::from(count.is_multiple_of(6))).max(2);
            let (size, mips) = (UVec3::splat(side as u32).with_z(count as u32), side.ilog2() + 1);
            TextureUpload::new(
                gpu,
                label,
                wgpu::TextureViewDimension::D2Array,
                size,
                mips as usize,
                format,
            )
        };
        let (side, glowing) = (surfaces.side(), layers.iter().filter(|it| !it.emission.is_empty()));
        let colors = array("colors", side, layers.len() + glowing.count(), Rgba8UnormSrgb);
        let details = array("details", side, layers.len(), Rgba8Unorm);
        let with_extras =
            layers.iter().rposition(|it| !it.extra.is_empty()).map_or(0, |last| last + 1);
        let extras = array("extras", side, with_extras, Rg8Unorm);

        let (mut infos, mut emission_layers) = (Vec::new(), layers.len()..);
        for (index, layer) in layers.iter().enumerate() {
            write_enlarged(&colors, side, index, &layer.color);
            write_enlarged(&details, side, index, &layer.detail);
            write_enlarged(&extras, side, index, &layer.extra);
            let emission_layer = layer.emission.first().and_then(|_| emission_layers.next());
            emission_layer
                .iter()
                .for_each(|&it| write_enlarged(&colors, side, it, &layer.emission));
            // Each layer is submitted separately, so that no frame has to copy them all.
            gpu.queue.submit([]);
            infos.push(LayerInfo {
                name: catalogue.layers[index].name.clone(),
                size: layer.size,
                mean_color: layer.mean_color(),
                has_metal: layer.has_metal,
                has_height: layer.has_height,
                emission_layer,
            });
        }

        let windows = array("windows", styles[0].color[0].width, 2 * styles.len(), Rgba8Unorm);
        for (index, style) in styles.iter().enumerate() {
            windows.write_mips(2 * index, &style.color);
            windows.write_mips(2 * index + 1, &style.detail);
            gpu.queue.submit([]);
        }
        let glazings: Vec<_> = styles.iter().map(|it| GlazingUniforms::new(it.glazing)).collect();
        Self {
            colors: colors.into_view(),
            details: details.into_view(),
            extras: extras.into_view(),
            windows: windows.into_view(),
            glazings: gpu.buffer("glazings", wgpu::BufferUsages::UNIFORM, &glazings),
            layers: infos,
            water_layer: catalogue.water,
            noise_layer: catalogue.stains,
        }
    }
}

/// Writes `mips` to a layer of `side` pixels. If they are half that size, the first is enlarged too.
fn write_enlarged<const N: usize>(
    array: &TextureUpload,
    side: usize,
    layer: usize,
    mips: &[Image<[u8; N]>],
) where
    [u8; N]: bytemuck::Pod,
{
    let enlarged = mips.first().filter(|first| first.width < side).map(Image::doubled);
    for (mip, image) in enlarged.iter().chain(mips).enumerate() {
        array.write_image(layer, mip, image);
    }
}
