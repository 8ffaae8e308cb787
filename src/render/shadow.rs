//! The shadow pass: one frustum over the whole city, drawn once. Its edges cannot crawl.

use glam::{Mat4, UVec2, Vec3};

use super::frame_encoder::FrameEncoder;
use super::meshes::{self, Meshes};
use super::pipeline::{Pipeline, depth_test};
use super::resident::PropMeshes;
use super::{Gpu, Options, Resident, SceneBindGroup, Shaders, bindings, textures};
use crate::frame::{Effect, Shading};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth16Unorm;

pub struct ShadowPass {
    pub view: wgpu::TextureView,
    group: wgpu::BindGroup,
    pieces: wgpu::RenderPipeline,
    props: wgpu::RenderPipeline,
}

#[derive(Clone, Copy)]
pub struct Frustum {
    pub projection: Mat4,
    /// The longer side of a texel (m).
    pub texel: f32,
}

impl ShadowPass {
    pub fn new(gpu: &Gpu, options: Options, shaders: &Shaders, bindings: &SceneBindGroup) -> Self {
        let width = if options.effects.has(Effect::Shadows) {
            options.quality.shadow_width().min(gpu.largest_side())
        } else {
            2
        };
        let (layout, material) =
            (gpu.layout("shadow", &[bindings::UNIFORM]), PropMeshes::layout(gpu));
        let casting = |vertex, buffers| Pipeline {
            vertex,
            buffers,
            target: None,
            depth: depth_test(FORMAT, wgpu::CompareFunction::Less, true),
            ..Pipeline::covering(&shaders.scene, &layout, "cut_out", FORMAT)
        };
        let primitive =
            wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..Default::default() };
        Self {
            view: textures::target(gpu, "shadow map", UVec2::new(width, width / 2), FORMAT, 1),
            group: gpu.bind("shadow", &layout, &[bindings.setting.as_entire_binding()]),
            pieces: Pipeline {
                fragment: None,
                primitive,
                ..casting("cast_shadow", &meshes::BUFFERS)
            }
            .build(gpu, shaders),
            props: Pipeline {
                material: Some(&material),
                ..casting("cast_prop_shadow", &PropMeshes::BUFFERS)
            }
            .build(gpu, shaders),
        }
    }

    /// Tightly round `boxes` as the sun sees them, with its long axis level.
    pub fn fit(&self, boxes: impl Iterator<Item = [Vec3; 2]>, to_sun: Vec3) -> Frustum {
        let level = Vec3::Y.cross(to_sun).normalize_or(Vec3::X);
        let axes = glam::Mat3::from_cols(level, to_sun.cross(level), -to_sun).transpose();
        let (min, max) = boxes.fold((Vec3::NEG_ONE, Vec3::ONE), |(min, max), [low, high]| {
            // A margin, so that the filter never reads past the edge.
            let (middle, reach) =
                (axes * low.midpoint(high), axes.abs() * (high - low) / 2.0 + 2.0);
            (min.min(middle - reach), max.max(middle + reach))
        });
        let to_unit = Mat4::from_scale(Vec3::new(2.0, 2.0, 1.0) / (max - min))
            * Mat4::from_translation(-min.midpoint(max).with_z(min.z));
        Frustum {
            projection: to_unit * Mat4::from_mat3(axes),
            texel: ((max - min).truncate() / textures::size(&self.view).as_vec2()).max_element(),
        }
    }

    pub fn draw(&self, frame_encoder: &mut FrameEncoder, meshes: &Meshes, resident: &Resident) {
        let mut pass = frame_encoder.pass("shadow", None, Some((&self.view, 1.0)), &self.group);
        resident.city.casters.draw(&mut pass, meshes, &resident.props, |shading| {
            if shading == Shading::Prop { &self.props } else { &self.pieces }
        });
    }
}
