//! The prepass: the depth, normals and motion that the screen-space passes work from.

use crate::frame::Model;
use crate::render::batches::DrawList;
use crate::render::frame_encoder::FrameEncoder;
use crate::render::gpu::Gpu;
use crate::render::meshes::Meshes;
use crate::render::pass_spec::{PassSpec, target};
use crate::render::pipeline::{Pipeline, PipelineSpec, depth_test, front_faces};
use crate::render::prop_meshes::PropMeshes;
use crate::render::scene_bindings::SceneBindings;
use crate::render::shaders::Shaders;
use crate::render::targets::{DEPTH_FORMAT, HDR_FORMAT, Targets};
use crate::render::vertex_layouts::MESH_BUFFERS;

/// The meshes that the prepass draws, the most important first. Each costs a draw call, so thin
/// ones are left out.
const MODELS: [Model; 13] = [
    Model::Box,
    Model::Panel,
    Model::Tower,
    Model::Car,
    Model::FarCar,
    Model::Foliage,
    Model::Bus,
    Model::Van,
    Model::Person,
    Model::MiddleFoliage,
    Model::Cylinder,
    Model::Carriage,
    Model::Boat,
];
/// A frame is held to this many draw calls by leaving out the last meshes, but never the first few.
const MAX_FRAME_CALLS: usize = 64;
const MIN_MODELS: usize = 3;
/// The calls of the sky, the wires, the sprites, the screen-space passes, bloom and the tone map.
const OTHER_CALLS: usize = 18;

pub struct Prepass(Pipeline);

impl Prepass {
    pub fn new(gpu: &Gpu, shaders: &Shaders, bindings: &SceneBindings) -> Self {
        let spec = PipelineSpec {
            vertex: "vertex_prepass",
            buffers: &MESH_BUFFERS,
            primitive: front_faces(),
            depth: depth_test(DEPTH_FORMAT, wgpu::CompareFunction::Greater, true),
            ..PipelineSpec::fullscreen(
                &shaders.scene,
                &bindings.layout,
                "fragment_prepass",
                HDR_FORMAT,
            )
        };
        Self(spec.build(gpu, shaders))
    }

    pub fn draw(
        &self,
        encoder: &mut FrameEncoder,
        list: &DrawList,
        (meshes, props): (&Meshes, &PropMeshes),
        bind_group: &wgpu::BindGroup,
        targets: &Targets,
    ) {
        let scene_calls = list.draws(meshes, props, |_| &self.0).len();
        let budget = MAX_FRAME_CALLS.saturating_sub(OTHER_CALLS + scene_calls).max(MIN_MODELS);
        let draws: Vec<_> = MODELS
            .into_iter()
            .filter_map(|model| list.draw_of(model, meshes, &self.0))
            .take(budget)
            .collect();
        let mut geometry = target(&targets.geometry, false);
        geometry.ops.load = wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT);
        let spec = PassSpec {
            depth: Some((&targets.prepass_depth, 0.0)),
            ..PassSpec::post("prepass", geometry, bind_group)
        };
        encoder.pass(&spec, &draws, None);
    }
}
