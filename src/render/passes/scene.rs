//! The scene pass: opaque pieces from front to back, then the ground, the sky behind them, and then
//! the transparent wires and sprites. Depth is reversed and infinite: 1 is near and 0 is the sky.

use std::iter::once;

use wgpu::CompareFunction;

use crate::frame::{DebugView, Frame, Shading, Wire};
use crate::render::batches::{Batches, DrawList};
use crate::render::culling::{Culler, ViewFrustum};
use crate::render::dynamic_buffer::DynamicBuffer;
use crate::render::frame_encoder::FrameEncoder;
use crate::render::gpu::Gpu;
use crate::render::meshes::Meshes;
use crate::render::options::Options;
use crate::render::pipeline::{PipelineSpec, depth_test};
use crate::render::prop_meshes::PropMeshes;
use crate::render::resident::Resident;
use crate::render::scene_bindings::SceneBindings;
use crate::render::shaders::Shaders;
use crate::render::targets::{DEPTH_FORMAT, HDR_FORMAT, Targets};
use crate::render::uniforms::CameraUniforms;
use crate::render::vertex_layouts::{MESH_BUFFERS, PROP_BUFFERS, SPRITE, WIRE};

/// The buffers start this large, so that a usual frame never has to grow them.
const INITIAL_INSTANCES: usize = 1 << 16;
const INITIAL_QUAD_BYTES: usize = 1 << 20;

pub struct ScenePass {
    culler: Culler,
    batches: Batches,
    draw_list: DrawList,
    visible_wires: Vec<Wire>,
    facades: wgpu::RenderPipeline,
    textured: wgpu::RenderPipeline,
    steel: wgpu::RenderPipeline,
    posters: wgpu::RenderPipeline,
    painted: wgpu::RenderPipeline,
    roads: wgpu::RenderPipeline,
    land: wgpu::RenderPipeline,
    water: wgpu::RenderPipeline,
    props: wgpu::RenderPipeline,
    sky: wgpu::RenderPipeline,
    /// The wires and then the sprites. `None` in a debug view, which shows only opaque things.
    transparent: Option<[Quads; 2]>,
}

/// A pipeline that draws one blended quad for each instance, and the buffer of those instances.
struct Quads {
    pipeline: wgpu::RenderPipeline,
    instances: DynamicBuffer,
}

impl ScenePass {
    pub fn new(gpu: &Gpu, options: Options, shaders: &Shaders, bindings: &SceneBindings) -> Self {
        let additive = wgpu::BlendComponent {
            dst_factor: wgpu::BlendFactor::One,
            ..wgpu::BlendComponent::REPLACE
        };
        let base = |fragment| PipelineSpec {
            blend: (options.debug == Some(DebugView::Overdraw))
                .then_some(wgpu::BlendState { color: additive, alpha: additive }),
            depth: depth_test(DEPTH_FORMAT, CompareFunction::GreaterEqual, false),
            samples: options.samples(),
            ..PipelineSpec::fullscreen(&shaders.scene, &bindings.layout, fragment, HDR_FORMAT)
        };
        let opaque = |vertex, fragment| PipelineSpec {
            vertex,
            depth: depth_test(DEPTH_FORMAT, CompareFunction::Greater, true),
            ..base(fragment)
        };
        let meshes = |vertex, fragment| {
            let primitive =
                wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..Default::default() };
            PipelineSpec { buffers: &MESH_BUFFERS, primitive, ..opaque(vertex, fragment) }
                .build(gpu, shaders)
        };
        let material_layout = PropMeshes::material_layout(gpu);
        let props = PipelineSpec {
            buffers: &PROP_BUFFERS,
            material_layout: Some(&material_layout),
            ..opaque("vertex_prop", "fragment_prop")
        };
        let quads = |(vertex, fragment, layout)| {
            let primitive = wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            };
            let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
            let buffers = &[Some(layout)];
            Quads {
                pipeline: PipelineSpec { vertex, buffers, primitive, blend, ..base(fragment) }
                    .build(gpu, shaders),
                instances: DynamicBuffer::with_capacity(gpu, vertex, INITIAL_QUAD_BYTES),
            }
        };
        let transparent =
            [("vertex_wire", "fragment_wire", WIRE), ("vertex_sprite", "fragment_sprite", SPRITE)];

        Self {
            culler: Culler::default(),
            batches: Batches::default(),
            draw_list: DrawList::with_capacity(gpu, "instances", INITIAL_INSTANCES),
            visible_wires: Vec::new(),
            facades: meshes("vertex_textured", "fragment_facade"),
            textured: meshes("vertex_textured", "fragment_textured"),
            painted: meshes("vertex_painted", "fragment_painted"),
            steel: meshes("vertex_textured", "fragment_steel"),
            posters: meshes("vertex_textured", "fragment_poster"),
            roads: meshes("vertex_ground", "fragment_road"),
            land: meshes("vertex_ground", "fragment_land"),
            water: meshes("vertex_ground", "fragment_water"),
            props: props.build(gpu, shaders),
            sky: base("fragment_sky").build(gpu, shaders),
            transparent: options.debug.is_none().then(|| transparent.map(quads)),
        }
    }

    /// The total size of the pass's instance buffers.
    pub fn bytes(&self) -> u64 {
        let quads = self.transparent.iter().flatten();
        self.draw_list.bytes() + quads.map(|quads| quads.instances.buffer.size()).sum::<u64>()
    }

    /// Culls the scene and the frame, and uploads the instances that are left.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        frame: &Frame,
        camera: &CameraUniforms,
        resident: &Resident,
        options: Options,
    ) {
        let frustum = ViewFrustum::new(camera, options);
        let movers = frame.movers.iter().filter(|item| frustum.shows_mover(item));
        movers.for_each(|item| self.batches.add_item(item));
        self.culler.queue_visible(&resident.city.chunks, &frustum, options, &mut self.batches);
        self.draw_list.fill(gpu, &mut self.batches);
        self.visible_wires.clear();
        self.visible_wires.extend(frame.wires.iter().filter(|wire| frustum.shows_wire(wire)));
        if let Some([wires, sprites]) = &mut self.transparent {
            wires.instances.fill(gpu, once(self.visible_wires.as_slice()));
            sprites.instances.fill(gpu, once(frame.sprites.as_slice()));
        }
    }

    pub fn draw(
        &self,
        encoder: &mut FrameEncoder,
        frame: &Frame,
        bind_group: &wgpu::BindGroup,
        meshes: &Meshes,
        resident: &Resident,
        targets: &Targets,
    ) {
        let (color, depth) = (targets.color_attachment(), (&targets.depth, 0.0));
        let mut pass = encoder.pass("scene", Some(color), Some(depth), bind_group);
        self.draw_list.draw(&mut pass, meshes, &resident.props, |shading| match shading {
            Shading::Windows => &self.facades,
            Shading::Textured => &self.textured,
            Shading::Painted => &self.painted,
            Shading::Steel => &self.steel,
            Shading::Poster => &self.posters,
            Shading::Road => &self.roads,
            Shading::Land => &self.land,
            Shading::Water => &self.water,
            Shading::Prop => &self.props,
        });
        pass.draw_fullscreen(&self.sky);
        if let Some([wires, sprites]) = &self.transparent {
            pass.draw_quads(&wires.pipeline, &wires.instances.buffer, self.visible_wires.len());
            pass.draw_quads(&sprites.pipeline, &sprites.instances.buffer, frame.sprites.len());
        }
    }
}
