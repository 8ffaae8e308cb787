//! The shadow pass: one frustum over the whole city, drawn once. Its edges cannot crawl.

use glam::{Mat4, UVec2, Vec3};

use super::meshes::{self, Batches, Meshes};
use super::pass::Recorder;
use super::pipeline::{Pipeline, depth_test};
use super::{Bindings, Gpu, Options, Shaders, bindings, textures};
use crate::frame::{Effect, Item, Model, Scene};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth16Unorm;

pub struct ShadowMap {
    pub view: wgpu::TextureView,
    pub projection: Mat4,
    /// The longer side of a texel (m).
    pub texel: f32,
}

impl ShadowMap {
    /// Fits the map tightly round the scene as the sun sees it, with its long axis level.
    pub fn fit(gpu: &Gpu, options: Options, scene: &Scene, to_sun: Vec3) -> Self {
        let level = Vec3::Y.cross(to_sun).normalize_or(Vec3::X);
        let axes = glam::Mat3::from_cols(level, to_sun.cross(level), -to_sun).transpose();
        let (min, max) = scene.items.iter().fold((Vec3::NEG_ONE, Vec3::ONE), |(min, max), item| {
            let [low, high] = item.instance.bounds();
            // A margin, so that the filter never reads past the edge.
            let (middle, reach) =
                (axes * low.midpoint(high), axes.abs() * (high - low) / 2.0 + 2.0);
            (min.min(middle - reach), max.max(middle + reach))
        });
        let to_unit = Mat4::from_scale(Vec3::new(2.0, 2.0, 1.0) / (max - min))
            * Mat4::from_translation(-min.midpoint(max).with_z(min.z));

        let width = if options.effects.has(Effect::Shadows) {
            options.quality.shadow_width().min(gpu.largest_side())
        } else {
            2
        };
        let size = UVec2::new(width, width / 2);
        Self {
            view: textures::target(gpu, "shadow map", size, FORMAT, 1),
            projection: to_unit * Mat4::from_mat3(axes),
            texel: ((max - min).truncate() / size.as_vec2()).max_element(),
        }
    }

    pub fn draw(
        &self,
        recorder: &mut Recorder,
        shaders: &Shaders,
        meshes: &Meshes,
        bindings: &Bindings,
        scene: &Scene,
    ) {
        let gpu = &recorder.gpu.clone();
        let layout = gpu.layout("shadow", &[bindings::UNIFORM]);
        let pipeline = Pipeline {
            module: &shaders.scene,
            layout: &layout,
            vertex: "cast_shadow",
            buffers: &meshes::BUFFERS,
            fragment: None,
            blend: None,
            primitive: wgpu::PrimitiveState {
                cull_mode: Some(wgpu::Face::Back),
                ..Default::default()
            },
            depth: depth_test(FORMAT, wgpu::CompareFunction::Less, true),
            samples: 1,
        }
        .build(gpu, shaders);

        let mut batches = Batches::new(gpu);
        for item in &scene.items {
            // A texel is larger than a leaf.
            let model = if item.model == Model::Foliage { Model::FarFoliage } else { item.model };
            batches.add_item(&Item { model, ..*item });
        }
        batches.upload(gpu);
        let group = gpu.bind("shadow", &layout, &[bindings.setting.as_entire_binding()]);
        recorder.counts.shadow_passes += 1;
        batches.draw(
            &mut recorder.pass("shadow", None, Some((&self.view, 1.0)), &group),
            meshes,
            |_| &pipeline,
        );
    }
}
