//! Draws a `Scene` and a `Frame` with wgpu, one file a pass. It has never heard of a hook.
//!
//! A frame is the scene pass, bloom and the tone map. The shadow pass runs only when the sun or the
//! city has changed.

mod batches;
mod bindings;
mod bloom;
mod culling;
mod frame_encoder;
mod gpu;
mod meshes;
mod passes;
mod pipeline;
mod quality;
mod resident;
mod scene;
mod shaders;
mod shadow;
mod sources;
mod still;
mod stream;
mod targets;
mod textures;
mod timing;
mod tonemap;
mod uniforms;

use std::time::{Duration, Instant};

use anyhow::Result;
use bindings::SceneBindGroup;
use frame_encoder::FrameEncoder;
pub use frame_encoder::{Counts, PassCounts, target};
use glam::Vec3;
pub use gpu::Gpu;
use meshes::Meshes;
pub use meshes::mesh_of;
use passes::{Canvas, Passes};
pub use quality::Quality;
pub use resident::{CityMaps, PropMeshes, Resident, SkyMaps, SurfaceMaps, Swap};
use shaders::Shaders;
use shadow::Frustum;
pub use sources::Sources;
pub use still::{STILL_FORMAT, Still};
pub use timing::{GpuTimer, Timings};
use uniforms::{Camera, SceneUniforms};

use crate::assets::{LookParams, Sky, Surfaces};
use crate::frame::{DebugView, Effect, Effects, Frame, Scene};

pub struct Renderer {
    pub look_params: LookParams,
    /// The share of the output's width and height that the scene is drawn at.
    pub scale: f32,
    /// While there is one, passes are timed.
    pub timer: Option<GpuTimer>,
    /// How often the shadow map has been drawn.
    pub shadow_passes: u64,
    gpu: Gpu,
    options: Options,
    sources: Sources,
    resident: Resident,
    bindings: SceneBindGroup,
    group: wgpu::BindGroup,
    meshes: Meshes,
    passes: Passes,
    /// The way to the sun that the shadow map was drawn for, and its frustum.
    shadowed: Option<(Vec3, Frustum)>,
    /// The mood that the GPU was last told of.
    lit_for: Option<LookParams>,
    /// Made for the size last drawn at.
    canvas: Option<Canvas>,
}

#[derive(Clone, Copy)]
pub struct Options {
    pub quality: Quality,
    pub effects: Effects,
    pub debug: Option<DebugView>,
    /// Of the textures that it will draw into.
    pub format: wgpu::TextureFormat,
}

/// What one frame took.
pub struct Cost {
    pub passes: PassCounts,
    /// On the CPU.
    pub stages: [(&'static str, Duration); 3],
}

impl Renderer {
    pub fn new(gpu: &Gpu, options: Options, resident: Resident) -> Self {
        let (sources, bindings) = (Sources::default(), SceneBindGroup::new(gpu, options.quality));
        let passes = Passes::new(gpu, options, &sources, &bindings);
        Self {
            look_params: LookParams::default(),
            scale: 1.0,
            timer: None,
            shadow_passes: 0,
            group: bindings.group(gpu, &resident, &passes.shadow.view),
            meshes: Meshes::new(gpu),
            gpu: gpu.clone(),
            shadowed: None,
            lit_for: None,
            canvas: None,
            options,
            sources,
            resident,
            bindings,
            passes,
        }
    }

    /// For a scene with no props.
    pub fn of(gpu: &Gpu, options: Options, sky: &Sky, surfaces: &Surfaces, scene: &Scene) -> Self {
        let (sky, surfaces, city) =
            (SkyMaps::new(gpu, sky), SurfaceMaps::new(gpu, surfaces), CityMaps::new(gpu, scene));
        Self::new(gpu, options, Resident { sky, surfaces, city, props: PropMeshes::default() })
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    pub fn swap(&mut self, swap: Swap) {
        self.shadowed.take_if(|_| swap.city.is_some() || swap.props.is_some());
        self.lit_for = None;
        swap.apply(&mut self.resident);
        self.group = self.bindings.group(&self.gpu, &self.resident, &self.passes.shadow.view);
    }

    pub fn set_effects(&mut self, effects: Effects) {
        let before = self.options;
        self.options.effects = effects;
        if !Shaders::are_alike(before, self.options) {
            self.adopt(Passes::new(&self.gpu, self.options, &self.sources, &self.bindings));
        }
    }

    /// If they do not fit, the last good pipelines stay.
    pub fn set_sources(&mut self, sources: Sources) -> Result<()> {
        self.adopt(Passes::try_new(&self.gpu, self.options, &sources, &self.bindings)?);
        self.sources = sources;
        Ok(())
    }

    /// The way that the sunlight comes from.
    pub fn to_sun(&self) -> Vec3 {
        self.look_params.sunward(self.resident.sky.light.sun_direction)
    }

    /// The bytes of texture and buffer that it holds on the GPU, by purpose.
    pub fn memory(&self) -> [(&'static str, u64); 6] {
        let Resident { sky, surfaces, city, props } = &self.resident;
        let geometry = self.meshes.vertices.size()
            + self.meshes.indices.size()
            + city.casters.bytes()
            + self.passes.scene.bytes();
        [
            ("surfaces", textures::bytes([&surfaces.colors, &surfaces.details, &surfaces.metals])),
            ("sky", textures::bytes([&sky.backdrop, &sky.reflections])),
            ("shadow", textures::bytes([&self.passes.shadow.view])),
            ("city", geometry + textures::bytes([&city.visibility, &city.skyline, &city.facades])),
            ("props", props.bytes()),
            ("targets", self.canvas.as_ref().map_or(0, |canvas| canvas.targets.bytes())),
        ]
    }

    /// Brings the light, and the shadows if it has moved, into line with the mood.
    pub fn relight(&mut self) {
        let to_sun = self.to_sun();
        let known = self.shadowed.filter(|&(sun, _)| sun == to_sun).map(|(_, frustum)| frustum);
        let frustum = known
            .unwrap_or_else(|| self.passes.shadow.fit(self.resident.city.chunks.island(), to_sun));
        self.shadowed = Some((to_sun, frustum));
        if self.lit_for.replace(self.look_params) != Some(self.look_params) || known.is_none() {
            self.gpu.write(
                &self.bindings.setting,
                &SceneUniforms::new(&self.resident, &self.look_params, frustum),
            );
        }
        if known.is_none() && self.options.has(Effect::Shadows) {
            let mut frame_encoder = FrameEncoder::new(&self.gpu, true, None);
            self.passes.shadow.draw(&mut frame_encoder, &self.meshes, &self.resident);
            self.shadow_passes += 1;
            frame_encoder.submit();
        }
    }

    /// Draws `frame` over the whole of `output`.
    pub fn draw(&mut self, frame: &Frame, output: &wgpu::TextureView) -> Cost {
        let mut lap_began = Instant::now();
        let mut lap = |name| (name, std::mem::replace(&mut lap_began, Instant::now()).elapsed());
        self.relight();
        let Self { gpu, options, passes, resident, meshes, .. } = self;
        let whole = textures::size(output);
        let size = options.quality.scaled(whole, self.scale);
        self.canvas.take_if(|canvas| canvas.targets.size != size);
        let canvas = self.canvas.get_or_insert_with(|| passes.canvas(gpu, size, options.samples()));

        let camera = Camera::new(frame, size, whole.x as f32 / whole.y as f32);
        gpu.write(&self.bindings.camera, &camera);
        passes.scene.gather(gpu, frame, &camera, resident, *options);
        let culling = lap("cull");

        let mut frame_encoder =
            FrameEncoder::new(gpu, options.has(Effect::Batching), self.timer.as_mut());
        if options.has(Effect::Shadows) && !options.has(Effect::ShadowCache) {
            passes.shadow.draw(&mut frame_encoder, meshes, resident);
            self.shadow_passes += 1;
        }
        passes.scene.draw(
            &mut frame_encoder,
            frame,
            &self.group,
            meshes,
            resident,
            &canvas.targets,
        );
        if options.has(Effect::Bloom) && options.debug.is_none() {
            passes.bloom.draw(&mut frame_encoder, canvas);
        }
        passes.tonemap.draw(&mut frame_encoder, frame, &self.look_params, canvas, output);
        let recording = lap("record");
        Cost { passes: frame_encoder.submit(), stages: [culling, recording, lap("submit")] }
    }

    fn adopt(&mut self, passes: Passes) {
        (self.passes, self.canvas, self.shadowed) = (passes, None, None);
        self.swap(Swap::default());
    }
}

impl Options {
    fn has(self, effect: Effect) -> bool {
        self.effects.has(effect) && (effect != Effect::Bloom || self.quality != Quality::Low)
    }

    /// A debug view shows values, which a blend of samples would spoil.
    fn samples(self) -> u32 {
        if self.has(Effect::Msaa) && self.debug.is_none() { self.quality.samples() } else { 1 }
    }
}
