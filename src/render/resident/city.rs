//! A scene made ready to draw: its pieces in chunks for culling, its shadow casters, and its maps.

use glam::UVec3;
use wgpu::TextureFormat::{R8Unorm, Rgba8Unorm, Rgba8UnormSrgb};

use crate::frame::{Item, Model, Scene, Streets, Visibility};
use crate::render::batches::{Batches, DrawList};
use crate::render::culling::Chunks;
use crate::render::gpu::Gpu;
use crate::render::textures::TextureUpload;

pub struct CityMaps {
    pub chunks: Chunks,
    pub shadow_casters: DrawList,
    pub visibility: wgpu::TextureView,
    pub skyline: wgpu::TextureView,
    pub facades: wgpu::TextureView,
    pub streets: Streets,
    /// These three are the `origin`, `cell` and `ceiling` of the scene's skyline.
    pub map_origin: f32,
    pub map_cell_size: f32,
    pub map_ceiling: f32,
}

impl CityMaps {
    pub fn new(gpu: &Gpu, scene: &Scene) -> Self {
        let mut batches = Batches::default();
        for item in &scene.items {
            // A shadow-map texel is larger than a leaf, so the coarsest foliage is enough.
            let model = if item.model == Model::Foliage { Model::FarFoliage } else { item.model };
            batches.add_item(&Item { model, ..*item });
        }
        let mut shadow_casters = DrawList::with_capacity(gpu, "shadow casters", scene.items.len());
        shadow_casters.fill(gpu, &mut batches);

        let square = |side: usize, depth: usize| UVec3::new(side as u32, side as u32, depth as u32);
        let Scene { skyline, visibility, .. } = scene;
        Self {
            chunks: Chunks::new(scene),
            shadow_casters,
            visibility: TextureUpload::from_texels(
                gpu,
                "visibility",
                square(visibility.side, Visibility::LEVELS),
                Rgba8Unorm,
                &visibility.cells,
            ),
            skyline: TextureUpload::from_texels(
                gpu,
                "skyline",
                square(skyline.side, 1),
                Rgba8UnormSrgb,
                &skyline.cells,
            ),
            facades: TextureUpload::from_texels(
                gpu,
                "facades",
                square(skyline.side, 1),
                R8Unorm,
                &skyline.layers,
            ),
            streets: scene.streets,
            map_origin: skyline.origin,
            map_cell_size: skyline.cell,
            map_ceiling: skyline.ceiling,
        }
    }
}
