//! The scene pass: opaque pieces from front to back, then the ground, the sky behind them, and then
//! the transparent wires and sprites. Depth is reversed and infinite: 1 is near and 0 is the sky.

use std::iter::once;

use wgpu::CompareFunction;

use super::debug::DebugPipelines;
use crate::frame::{DebugView, Effect, Frame, Instance, Shading, Sprite, Wire};
use crate::render::batches::{Batches, DrawList};
use crate::render::culling::{CullCounts, Culler, ViewFrustum, false_color};
use crate::render::draw_call::{Batching, DrawCall, Subject};
use crate::render::dynamic_buffer::DynamicBuffer;
use crate::render::frame_encoder::FrameEncoder;
use crate::render::gather::Gather;
use crate::render::gpu::Gpu;
use crate::render::halos;
use crate::render::inspection::Inspection;
use crate::render::meshes::Meshes;
use crate::render::options::Options;
use crate::render::pass_spec::PassSpec;
use crate::render::pipeline::{Pipeline, PipelineSpec, depth_test, front_faces};
use crate::render::prop_meshes::PropMeshes;
use crate::render::resident::Resident;
use crate::render::scene_bindings::SceneBindings;
use crate::render::shaders::Shaders;
use crate::render::sources::Sources;
use crate::render::targets::{DEPTH_FORMAT, HDR_FORMAT, Targets, mirror_target};
use crate::render::uniforms::CameraUniforms;
use crate::render::vertex_layouts::{MESH_BUFFERS, PROP_BUFFERS, SPRITE, WIRE};

/// The buffers start this large, so that a usual frame never has to grow them.
const INITIAL_INSTANCES: usize = 1 << 16;
const INITIAL_QUAD_BYTES: usize = 1 << 20;

/// What the pass draws in one frame, and how.
pub struct SceneInputs<'a> {
    pub frame: &'a Frame,
    pub resident: &'a Resident,
    pub meshes: &'a Meshes,
    pub options: Options,
    pub inspection: &'a Inspection,
    pub keeps_instances: bool,
    pub bind_group: &'a wgpu::BindGroup,
    /// Copies of `bind_group`, while each piece binds its own.
    pub bind_groups: &'a [wgpu::BindGroup],
}

pub struct ScenePass {
    culler: Culler,
    batches: Batches,
    pub draw_list: DrawList,
    pub gather: Option<Gather>,
    visible_wires: Vec<Wire>,
    halos: Vec<Sprite>,
    /// A copy of the instances in `draw_list`, while a tool needs it.
    kept_instances: Vec<Instance>,
    facades: Pipeline,
    shops: Pipeline,
    textured: Pipeline,
    steel: Pipeline,
    posters: Pipeline,
    painted: Pipeline,
    roads: Pipeline,
    land: Pipeline,
    water: Pipeline,
    props: Pipeline,
    sky: Pipeline,
    /// The wires and then the sprites. `None` in a debug view, which shows only opaque things.
    transparent: Option<[Quads; 2]>,
}

/// A pipeline that draws one blended quad for each instance, and the buffer of those instances.
struct Quads {
    pipeline: Pipeline,
    instances: DynamicBuffer,
}

impl ScenePass {
    pub fn new(
        gpu: &Gpu,
        options: Options,
        shaders: &Shaders,
        sources: &Sources,
        bindings: &SceneBindings,
    ) -> Self {
        let additive = wgpu::BlendComponent {
            dst_factor: wgpu::BlendFactor::One,
            ..wgpu::BlendComponent::REPLACE
        };
        let base = |fragment| PipelineSpec {
            blend: (options.debug == Some(DebugView::Overdraw))
                .then_some(wgpu::BlendState { color: additive, alpha: additive }),
            depth: depth_test(DEPTH_FORMAT, CompareFunction::GreaterEqual, false),
            samples: options.samples(),
            second_target: mirror_target(options),
            ..PipelineSpec::fullscreen(&shaders.scene, &bindings.layout, fragment, HDR_FORMAT)
        };
        let opaque = |vertex, fragment| PipelineSpec {
            vertex,
            depth: depth_test(DEPTH_FORMAT, CompareFunction::Greater, true),
            ..base(fragment)
        };
        let meshes = |vertex, fragment| {
            PipelineSpec {
                buffers: &MESH_BUFFERS,
                primitive: front_faces(),
                ..opaque(vertex, fragment)
            }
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
            let hide = wgpu::BlendComponent {
                src_factor: wgpu::BlendFactor::Zero,
                ..wgpu::BlendComponent::OVER
            };
            let second_target = mirror_target(options).map(|it| wgpu::ColorTargetState {
                blend: Some(wgpu::BlendState { color: hide, alpha: hide }),
                ..it
            });
            Quads {
                pipeline: PipelineSpec {
                    vertex,
                    buffers,
                    primitive,
                    blend,
                    second_target,
                    ..base(fragment)
                }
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
            gather: Gather::new(gpu, sources),
            visible_wires: Vec::new(),
            halos: Vec::new(),
            kept_instances: Vec::new(),
            facades: meshes("vertex_textured", "fragment_facade"),
            shops: meshes("vertex_textured", "fragment_shop"),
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
        self.draw_list.bytes()
            + self.gather.as_ref().map_or(0, Gather::bytes)
            + quads.map(|quads| quads.instances.buffer.size()).sum::<u64>()
    }

    /// Culls the scene and the frame, and uploads the instances that are left. With a `culling_eye`,
    /// returns how many of the scene's pieces had each result of culling.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        inputs: &SceneInputs,
        camera: &CameraUniforms,
    ) -> Option<CullCounts> {
        let &SceneInputs { frame, resident, options, inspection, .. } = inputs;
        let (frustum, chunks) = (ViewFrustum::new(camera, options), &resident.city.chunks);
        let movers = frame.movers.iter().filter_map(|item| frustum.shown_mover(item));
        movers.for_each(|item| self.batches.add_item(&item));
        self.visible_wires.clear();
        self.visible_wires.extend(frame.wires.iter().filter(|wire| frustum.shows_wire(wire)));

        let cull_counts = inspection.culling_eye.map(|eye| {
            let frozen = camera.seen_from(eye);
            self.visible_wires.extend(false_color::frustum_edges(&frozen));
            let frustums = [&ViewFrustum::new(&frozen, options), &frustum];
            false_color::queue_by_cull_result(
                &mut self.culler,
                chunks,
                frustums,
                options,
                &mut self.batches,
            )
        });
        // A tool that tints or reads the instances needs copies of them on the CPU.
        let needs_copies = inputs.keeps_instances || options.debug == Some(DebugView::Batches);
        let is_wanted = options.has(Effect::ResidentInstances) && !needs_copies;
        let gather =
            self.gather.as_mut().zip(resident.city.instances.as_ref()).filter(|_| is_wanted);
        match (cull_counts, options.debug) {
            (Some(_), _) => {}
            (None, Some(DebugView::Lod)) => false_color::queue_by_detail(
                &mut self.culler,
                chunks,
                &frustum,
                options,
                &mut self.batches,
            ),
            (None, debug) => {
                self.culler.queue_visible(
                    chunks,
                    &frustum,
                    options,
                    gather.is_some(),
                    &mut self.batches,
                );
                if debug == Some(DebugView::Batches) {
                    false_color::tint_by_batch(&mut self.batches);
                }
            }
        }

        self.kept_instances.clear();
        if inputs.keeps_instances {
            self.kept_instances.extend(self.batches.in_order());
        }
        match gather {
            Some((gather, instances)) => {
                self.draw_list.fill_by(gpu, gather, instances, &mut self.batches)
            }
            None => self.draw_list.fill(gpu, &mut self.batches),
        }

        self.halos.clear();
        let strength = resident.sky.light.lights;
        if options.has(Effect::Bloom) && strength > 0.0 {
            let lights = resident.city.lights_near(camera.eye, halos::RANGE).chain(&frame.lights);
            let in_view = lights.filter(|it| {
                it.halo_radius > 0.0 && frustum.intersects([it.position - 2.0, it.position + 2.0])
            });
            self.halos.extend(
                in_view.flat_map(|it| halos::of(it, camera.eye, camera.pixel_angle, strength)),
            );
        }
        if let Some([wires, sprites]) = &mut self.transparent {
            wires.instances.fill(gpu, once(self.visible_wires.as_slice()));
            sprites.instances.fill(gpu, [frame.sprites.as_slice(), &self.halos].into_iter());
        }
        cull_counts
    }

    /// The instance with this index in the last frame's draw list, if that frame kept them.
    pub fn drawn_instance(&self, index: u32) -> Option<Instance> {
        self.kept_instances.get(index as usize).copied()
    }

    pub fn draw(
        &self,
        encoder: &mut FrameEncoder,
        inputs: &SceneInputs,
        debug: &DebugPipelines,
        targets: &Targets,
    ) {
        let &SceneInputs { frame, resident, meshes, options, inspection, bind_groups, .. } = inputs;
        let is_flat = inspection.culling_eye.is_some()
            || matches!(options.debug, Some(DebugView::Batches | DebugView::Lod));
        let mut draws = self.draw_list.draws(meshes, &resident.props, |shading| match shading {
            _ if is_flat => debug.flat(shading),
            Shading::Windows => &self.facades,
            Shading::Shops => &self.shops,
            Shading::Textured => &self.textured,
            Shading::Painted => &self.painted,
            Shading::Steel => &self.steel,
            Shading::Poster => &self.posters,
            Shading::Road => &self.roads,
            Shading::Land => &self.land,
            Shading::Water => &self.water,
            Shading::Prop => &self.props,
        });
        draws.push(DrawCall::fullscreen(Subject::Named("sky"), &self.sky));
        let counts = [
            ("wires", self.visible_wires.len()),
            ("sprites", frame.sprites.len() + self.halos.len()),
        ];
        for (quads, (name, count)) in
            self.transparent.iter().flatten().zip(counts).filter(|it| it.1.1 > 0)
        {
            draws.push(DrawCall::quads(name, &quads.pipeline, &quads.instances.buffer, count));
        }

        let highlighted = inspection
            .highlighted
            .and_then(|index| draws.get(index.checked_sub(encoder.next_index())?));
        let overlay = highlighted.filter(|draw| draw.mesh.is_some());
        let overlay = overlay.map(|draw| DrawCall {
            pipeline: debug.highlight(draw.material.is_some()),
            ..draw.clone()
        });
        let [color, second_color] = targets.scene_attachments();
        let spec = PassSpec {
            name: "scene",
            color,
            second_color,
            depth: Some((&targets.depth, 0.0)),
            bind_group: inputs.bind_group,
            batching: Batching::new(options, bind_groups),
            is_auxiliary: false,
        };
        encoder.pass(&spec, &draws, overlay);
    }
}
