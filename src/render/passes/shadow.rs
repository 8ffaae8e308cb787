//! The shadow pass. One shadow map covers the whole city and does not follow the camera, so it is
//! drawn only once and the edges of its shadows cannot crawl.

use glam::UVec2;

use crate::frame::{Effect, Shading};
use crate::render::binding_types::UNIFORM;
use crate::render::draw_call::Batching;
use crate::render::frame_encoder::FrameEncoder;
use crate::render::gpu::Gpu;
use crate::render::meshes::Meshes;
use crate::render::options::Options;
use crate::render::pass_spec::PassSpec;
use crate::render::pipeline::{Pipeline, PipelineSpec, depth_test, front_faces};
use crate::render::prop_meshes::PropMeshes;
use crate::render::resident::Resident;
use crate::render::scene_bindings::SceneBindings;
use crate::render::shaders::Shaders;
use crate::render::textures;
use crate::render::vertex_layouts::{MESH_BUFFERS, PROP_BUFFERS};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth16Unorm;
/// With shadows off, the scene's bind group still needs a map, so the smallest one is made.
const PLACEHOLDER_WIDTH: u32 = 2;

pub struct ShadowPass {
    pub map: wgpu::TextureView,
    bind_group: wgpu::BindGroup,
    mesh_pipeline: Pipeline,
    prop_pipeline: Pipeline,
}

impl ShadowPass {
    pub fn new(gpu: &Gpu, options: Options, shaders: &Shaders, bindings: &SceneBindings) -> Self {
        let width = if options.has(Effect::Shadows) {
            options.quality.shadow_map_width().min(gpu.largest_side())
        } else {
            PLACEHOLDER_WIDTH
        };
        let layout = gpu.bind_group_layout("shadow", &[UNIFORM]);
        let material_layout = PropMeshes::material_layout(gpu);
        let depth_only = |vertex, buffers| PipelineSpec {
            vertex,
            buffers,
            target: None,
            depth: depth_test(FORMAT, wgpu::CompareFunction::Less, true),
            ..PipelineSpec::fullscreen(&shaders.scene, &layout, "fragment_prop_shadow", FORMAT)
        };
        // Only props need a fragment shader, which cuts out their transparent texels.
        let meshes = PipelineSpec {
            fragment: None,
            primitive: front_faces(),
            ..depth_only("vertex_shadow", &MESH_BUFFERS)
        };
        let props = PipelineSpec {
            material_layout: Some(&material_layout),
            ..depth_only("vertex_prop_shadow", &PROP_BUFFERS)
        };
        let size = UVec2::new(width, width / 2);
        let uniforms = bindings.scene_uniforms.as_entire_binding();
        Self {
            map: textures::render_target(gpu, "shadow map", size, FORMAT, 1),
            bind_group: gpu.bind_group("shadow", &layout, &[uniforms]),
            mesh_pipeline: meshes.build(gpu, shaders),
            prop_pipeline: props.build(gpu, shaders),
        }
    }

    pub fn draw(
        &self,
        encoder: &mut FrameEncoder,
        meshes: &Meshes,
        resident: &Resident,
        batching: Batching,
    ) {
        let draws = resident.city.shadow_casters.draws(meshes, &resident.props, |shading| {
            if shading == Shading::Prop { &self.prop_pipeline } else { &self.mesh_pipeline }
        });
        let (depth, bind_group) = (Some((&self.map, 1.0)), &self.bind_group);
        encoder.pass(
            &PassSpec {
                name: "shadow",
                color: None,
                second_color: None,
                depth,
                bind_group,
                batching,
                is_auxiliary: false,
            },
            &draws,
            None,
        );
    }
}
