//! The scene pass: solid pieces from front to back, then the ground and sky behind them, then what
//! is see-through. Depth is reversed and infinite: 1 is the near plane and 0 the sky.

use std::iter::once;

use wgpu::CompareFunction;

use super::batches::{Batches, DrawList};
use super::culling::{Culler, Sight};
use super::frame_encoder::FrameEncoder;
use super::meshes::{self, Meshes};
use super::pipeline::{Pipeline, depth_test, per_instance};
use super::stream::Stream;
use super::targets::{DEPTH, LINEAR, Targets};
use super::uniforms::Camera;
use super::{Gpu, Options, PropMeshes, Resident, SceneBindGroup, Shaders};
use crate::frame::{DebugView, Frame, Shading, Sprite, Wire};

pub struct ScenePass {
    culler: Culler,
    runs: DrawList,
    batches: Batches,
    /// Those that show.
    wires: Vec<Wire>,
    windows: wgpu::RenderPipeline,
    textured: wgpu::RenderPipeline,
    painted: wgpu::RenderPipeline,
    props: wgpu::RenderPipeline,
    ground: wgpu::RenderPipeline,
    /// `None` in a debug view, which shows only what is solid.
    see_through: Option<[(wgpu::RenderPipeline, Stream); 2]>,
}

const WIRE: [wgpu::VertexAttribute; 5] = wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32, 2 => Float32x3, 3 => Float32, 4 => Unorm8x4];
const SPRITE: [wgpu::VertexAttribute; 3] =
    wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32, 2 => Float32];

impl ScenePass {
    pub fn new(gpu: &Gpu, options: Options, shaders: &Shaders, bindings: &SceneBindGroup) -> Self {
        let adding = wgpu::BlendComponent {
            dst_factor: wgpu::BlendFactor::One,
            ..wgpu::BlendComponent::REPLACE
        };
        let base = |fragment| Pipeline {
            blend: (options.debug == Some(DebugView::Overdraw))
                .then_some(wgpu::BlendState { color: adding, alpha: adding }),
            depth: depth_test(DEPTH, CompareFunction::GreaterEqual, false),
            samples: options.samples(),
            ..Pipeline::covering(&shaders.scene, &bindings.layout, fragment, LINEAR)
        };
        let material = PropMeshes::layout(gpu);
        let solid = |vertex, fragment| Pipeline {
            vertex,
            depth: depth_test(DEPTH, CompareFunction::Greater, true),
            ..base(fragment)
        };
        let pieces = |vertex, fragment| {
            let primitive =
                wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..Default::default() };
            Pipeline { buffers: &meshes::BUFFERS, primitive, ..solid(vertex, fragment) }
                .build(gpu, shaders)
        };
        let props = Pipeline {
            buffers: &PropMeshes::BUFFERS,
            material: Some(&material),
            ..solid("place_prop", "shade_prop")
        };
        let quads = |(vertex, fragment, buffer)| {
            let primitive = wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            };
            let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
            let pipeline =
                Pipeline { vertex, buffers: &[buffer], primitive, blend, ..base(fragment) }
                    .build(gpu, shaders);
            (pipeline, Stream::with_room(gpu, vertex, 1 << 20))
        };

        let see_through = [
            ("place_wire", "shade_wire", per_instance::<Wire>(&WIRE)),
            ("place_sprite", "shade_sprite", per_instance::<Sprite>(&SPRITE)),
        ];
        Self {
            culler: Culler::default(),
            runs: DrawList::new(gpu, "instances", 1 << 16),
            batches: Batches::default(),
            wires: Vec::new(),
            windows: pieces("place_textured", "shade_windows"),
            textured: pieces("place_textured", "shade_textured"),
            painted: pieces("place_painted", "shade_painted"),
            props: props.build(gpu, shaders),
            ground: base("shade_ground").build(gpu, shaders),
            see_through: options.debug.is_none().then(|| see_through.map(quads)),
        }
    }

    /// Of its buffers.
    pub fn bytes(&self) -> u64 {
        self.runs.bytes()
            + self.see_through.iter().flatten().map(|(_, stream)| stream.buffer.size()).sum::<u64>()
    }

    /// Picks what is to be drawn, and sends it to the GPU.
    pub fn gather(
        &mut self,
        gpu: &Gpu,
        frame: &Frame,
        camera: &Camera,
        resident: &Resident,
        options: Options,
    ) {
        let sight = Sight::new(camera, options);
        let movers = frame.movers.iter().filter(|item| sight.shows_mover(item));
        movers.for_each(|item| self.batches.add_item(item));
        self.culler.queue(&resident.city.chunks, &sight, options, &mut self.batches);
        self.runs.fill(gpu, &mut self.batches);
        self.wires.clear();
        self.wires.extend(frame.wires.iter().filter(|wire| sight.shows_wire(wire)));
        if let Some([(_, wires), (_, sprites)]) = &mut self.see_through {
            wires.fill(gpu, once(self.wires.as_slice()));
            sprites.fill(gpu, once(frame.sprites.as_slice()));
        }
    }

    pub fn draw(
        &self,
        frame_encoder: &mut FrameEncoder,
        frame: &Frame,
        group: &wgpu::BindGroup,
        meshes: &Meshes,
        resident: &Resident,
        targets: &Targets,
    ) {
        let mut pass =
            frame_encoder.pass("scene", Some(targets.color()), Some((&targets.depth, 0.0)), group);
        self.runs.draw(&mut pass, meshes, &resident.props, |shading| match shading {
            Shading::Windows => &self.windows,
            Shading::Textured => &self.textured,
            Shading::Painted => &self.painted,
            Shading::Prop => &self.props,
        });
        pass.cover(&self.ground);
        if let Some([(wire, wires), (sprite, sprites)]) = &self.see_through {
            pass.quads(wire, &wires.buffer, self.wires.len());
            pass.quads(sprite, &sprites.buffer, frame.sprites.len());
        }
    }
}
