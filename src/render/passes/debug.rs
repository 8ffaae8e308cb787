//! The frame debugger's pipelines. They have no pass of their own: most draw in the scene's.

use wgpu::CompareFunction;

use crate::frame::Shading;
use crate::render::gpu::Gpu;
use crate::render::options::{Options, STILL_FORMAT};
use crate::render::pipeline::{Pipeline, PipelineSpec, depth_test, front_faces};
use crate::render::scene_bindings::SceneBindings;
use crate::render::shaders::Shaders;
use crate::render::targets::{DEPTH_FORMAT, HDR_FORMAT, mirror_target};
use crate::render::vertex_layouts::{MESH_BUFFERS, PROP_BUFFERS};

/// The highlight has a vertex shader of its own, whose depths may differ in their last bits.
const HIGHLIGHT_BIAS: wgpu::DepthBiasState =
    wgpu::DepthBiasState { constant: 256, slope_scale: 0.5, clamp: 0.0 };

/// Each pair has a pipeline for the built-in meshes, and one for props.
pub struct DebugPipelines {
    flat: [Pipeline; 2],
    highlight: [Pipeline; 2],
    pub texture_view: Pipeline,
}

impl DebugPipelines {
    pub fn new(gpu: &Gpu, options: Options, shaders: &Shaders, bindings: &SceneBindings) -> Self {
        let base = |fragment, format| {
            PipelineSpec::fullscreen(&shaders.debug, &bindings.layout, fragment, format)
        };
        let pair = |fragment, blend, depth: Option<wgpu::DepthStencilState>| {
            let kinds = [
                ("vertex_flat", &MESH_BUFFERS, front_faces()),
                ("vertex_flat_prop", &PROP_BUFFERS, wgpu::PrimitiveState::default()),
            ];
            kinds.map(|(vertex, buffers, primitive)| {
                PipelineSpec {
                    vertex,
                    buffers,
                    primitive,
                    blend,
                    depth: depth.clone(),
                    samples: options.samples(),
                    second_target: mirror_target(options).map(|it| wgpu::ColorTargetState {
                        write_mask: wgpu::ColorWrites::empty(),
                        ..it
                    }),
                    ..base(fragment, HDR_FORMAT)
                }
                .build(gpu, shaders)
            })
        };
        let texture_view = PipelineSpec {
            vertex: "vertex_texture_view",
            ..base("fragment_texture_view", STILL_FORMAT)
        };
        Self {
            flat: pair(
                "fragment_flat",
                None,
                depth_test(DEPTH_FORMAT, CompareFunction::Greater, true),
            ),
            highlight: pair(
                "fragment_highlight",
                Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                depth_test(DEPTH_FORMAT, CompareFunction::GreaterEqual, false)
                    .map(|depth| wgpu::DepthStencilState { bias: HIGHLIGHT_BIAS, ..depth }),
            ),
            texture_view: texture_view.build(gpu, shaders),
        }
    }

    pub fn flat(&self, shading: Shading) -> &Pipeline {
        &self.flat[usize::from(shading == Shading::Prop)]
    }

    pub fn highlight(&self, is_prop: bool) -> &Pipeline {
        &self.highlight[usize::from(is_prop)]
    }
}
