//! A scene made ready to draw: its pieces in chunks for culling, its shadow casters, and its maps.

use glam::UVec3;
use wgpu::TextureFormat::{Rgba8Unorm, Rgba16Float};

use crate::frame::{Item, Light, Material, Model, Scene, Visibility};
use crate::render::batches::{Batches, DrawList};
use crate::render::culling::Chunks;
use crate::render::gpu::Gpu;
use crate::render::textures::TextureUpload;

pub struct CityMaps {
    pub chunks: Chunks,
    pub shadow_casters: DrawList,
    pub materials: Vec<Material>,
    pub visibility: wgpu::TextureView,
    /// The skyline's cells, facades and plateaus, as three layers.
    pub maps: wgpu::TextureView,
    /// Every instance of `chunks`, if the adapter can gather them.
    pub instances: Option<wgpu::Buffer>,
    /// The lights, in order of x.
    lights: Vec<Light>,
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
            // A shadow-map texel is larger than a leaf or a mirror, so the coarse meshes are enough.
            let model = match item.model {
                Model::Foliage => Model::FarFoliage,
                Model::Car => Model::FarCar,
                other => other,
            };
            batches.add_item(&Item { model, ..*item });
        }
        let mut shadow_casters = DrawList::with_capacity(gpu, "shadow casters", scene.items.len());
        shadow_casters.fill(gpu, &mut batches);

        let square = |side: usize, depth: usize| UVec3::new(side as u32, side as u32, depth as u32);
        let Scene { skyline, visibility, .. } = scene;
        let map = square(skyline.side, 1);
        let maps = TextureUpload::new(
            gpu,
            "city maps",
            wgpu::TextureViewDimension::D2Array,
            map.with_z(3),
            1,
            Rgba8Unorm,
        );
        for (layer, texels) in
            [&skyline.cells, &skyline.facades, &skyline.plateaus].into_iter().enumerate()
        {
            maps.write(layer, 0, map, texels);
        }
        let (chunks, mut lights) = (Chunks::new(scene), scene.lights.clone());
        lights.sort_by(|a, b| a.position.x.total_cmp(&b.position.x));
        let upload =
            || gpu.buffer("city instances", wgpu::BufferUsages::STORAGE, &chunks.instances());
        Self {
            instances: (gpu.has_compute() && !scene.items.is_empty()).then(upload),
            chunks,
            lights,
            shadow_casters,
            materials: scene.materials.clone(),
            visibility: TextureUpload::from_texels(
                gpu,
                "visibility",
                square(visibility.side, Visibility::LEVELS),
                Rgba8Unorm,
                &visibility.cells,
            ),
            maps: maps.into_view(),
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

    /// The lights within a square that reaches this far to each side of `eye` (m).
    pub fn lights_near(&self, eye: glam::Vec3, reach: f32) -> impl Iterator<Item = &Light> {
        let [first, last] = [eye.x - reach, eye.x + reach]
            .map(|x| self.lights.partition_point(|it| it.position.x < x));
        self.lights[first..last].iter().filter(move |it| (it.position.z - eye.z).abs() < reach)
    }
}
