//! A scene made ready to draw: its pieces in chunks for culling, its shadow casters, and its maps.

use glam::UVec3;
use wgpu::TextureFormat::{Rgba8Unorm, Rgba8UnormSrgb, Rgba16Float};

use crate::frame::{Item, Material, Model, Scene, Visibility};
use crate::render::batches::{Batches, DrawList};
use crate::render::culling::Chunks;
use crate::render::gpu::Gpu;
use crate::render::textures::TextureUpload;

pub struct CityMaps {
    pub chunks: Chunks,
    pub shadow_casters: DrawList,
    pub materials: Vec<Material>,
    pub visibility: wgpu::TextureView,
    pub skyline: wgpu::TextureView,
    pub facades: wgpu::TextureView,
    pub plateaus: wgpu::TextureView,
    pub lamplight: wgpu::TextureView,
    pub water_level: f32,
    pub far_shore: f32,
    /// These three are the `origin`, `cell` and `ceiling` of the scene's skyline.
    pub map_origin: f32,
    pub map_cell_size: f32,
    pub map_ceiling: f32,
}

impl CityMaps {
    pub fn new(gpu: &Gpu, scene: &Scene) -> Self {
        let mut batches = Batches::default();
        for item in scene.items.iter().filter(|item| !item.shading.is_ground()) {
            // A shadow-map texel is larger than a leaf, so the coarsest foliage is enough.
            let model = if item.model == Model::Foliage { Model::FarFoliage } else { item.model };
            batches.add_item(&Item { model, ..*item });
        }
        let mut shadow_casters = DrawList::with_capacity(gpu, "shadow casters", scene.items.len());
        shadow_casters.fill(gpu, &mut batches);

        let square = |side: usize, depth: usize| UVec3::new(side as u32, side as u32, depth as u32);
        let Scene { skyline, visibility, .. } = scene;
        let map = square(skyline.side, 1);
        Self {
            chunks: Chunks::new(scene),
            shadow_casters,
            materials: scene.materials.clone(),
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
                map,
                Rgba8UnormSrgb,
                &skyline.cells,
            ),
            facades: TextureUpload::from_texels(gpu, "facades", map, Rgba8Unorm, &skyline.facades),
            plateaus: TextureUpload::from_texels(
                gpu,
                "plateaus",
                map,
                Rgba8Unorm,
                &skyline.plateaus,
            ),
            lamplight: TextureUpload::from_texels(
                gpu,
                "lamplight",
                map,
                Rgba16Float,
                &scene.lamplight,
            ),
            water_level: scene.water_level,
            far_shore: scene.far_shore,
            map_origin: skyline.origin,
            map_cell_size: skyline.cell,
            map_ceiling: skyline.ceiling,
        }
    }
}
