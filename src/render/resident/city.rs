//! A scene on the GPU: its maps, its pieces by chunk, and all that casts a shadow.

use glam::UVec3;
use wgpu::TextureFormat::{R8Unorm, Rgba8Unorm, Rgba8UnormSrgb};

use crate::frame::{Item, Model, Scene, Streets, Visibility};
use crate::render::Gpu;
use crate::render::batches::{Batches, DrawList};
use crate::render::culling::Chunks;
use crate::render::textures::Upload;

pub struct CityMaps {
    pub chunks: Chunks,
    pub casters: DrawList,
    pub visibility: wgpu::TextureView,
    pub skyline: wgpu::TextureView,
    pub facades: wgpu::TextureView,
    pub streets: Streets,
    /// The skyline's origin, cell and ceiling.
    pub extent: [f32; 3],
}

impl CityMaps {
    pub fn new(gpu: &Gpu, scene: &Scene) -> Self {
        let mut batches = Batches::default();
        for item in &scene.items {
            // A texel is larger than a leaf.
            let model = if item.model == Model::Foliage { Model::FarFoliage } else { item.model };
            batches.add_item(&Item { model, ..*item });
        }
        let mut casters = DrawList::new(gpu, "shadow casters", scene.items.len());
        casters.fill(gpu, &mut batches);

        let square = |side: usize, depth: usize| UVec3::new(side as u32, side as u32, depth as u32);
        let Scene { skyline, visibility, .. } = scene;
        Self {
            chunks: Chunks::new(scene),
            casters,
            visibility: Upload::whole(
                gpu,
                "visibility",
                square(visibility.side, Visibility::LEVELS),
                Rgba8Unorm,
                &visibility.cells,
            ),
            skyline: Upload::whole(
                gpu,
                "skyline",
                square(skyline.side, 1),
                Rgba8UnormSrgb,
                &skyline.cells,
            ),
            facades: Upload::whole(
                gpu,
                "facades",
                square(skyline.side, 1),
                R8Unorm,
                &skyline.layers,
            ),
            streets: scene.streets,
            extent: [skyline.origin, skyline.cell, skyline.ceiling],
        }
    }
}
