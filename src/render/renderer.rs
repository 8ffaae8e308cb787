//! The renderer: owns everything that is on the GPU, and runs the passes of a frame in order.

use std::time::{Duration, Instant};

use anyhow::Result;
use glam::Vec3;

use super::frame_encoder::{FrameEncoder, PassCounts};
use super::gpu::Gpu;
use super::meshes::Meshes;
use super::options::Options;
use super::passes::{BoundTargets, Passes};
use super::prop_meshes::PropMeshes;
use super::resident::{CityMaps, Resident, SignMap, SkyMaps, SurfaceMaps, Swap};
use super::scene_bindings::SceneBindings;
use super::shaders::Shaders;
use super::shadow_frustum::ShadowFrustum;
use super::sources::Sources;
use super::textures;
use super::timing::GpuTimer;
use super::uniforms::CameraUniforms;
use crate::assets::{LookParams, Sky, Surfaces};
use crate::frame::{Effect, Effects, Frame, Scene};

pub struct Renderer {
    pub look_params: LookParams,
    /// The fraction of the output's width and height that the scene is drawn at.
    pub scale: f32,
    /// Passes are timed on the GPU while this is `Some`.
    pub timer: Option<GpuTimer>,
    /// How many times the shadow map has been drawn.
    pub shadow_passes: u64,
    pub(super) options: Options,
    /// The targets for the size that was last drawn at. `None` before the first frame.
    pub(super) bound_targets: Option<BoundTargets>,
    gpu: Gpu,
    sources: Sources,
    resident: Resident,
    bindings: SceneBindings,
    bind_group: wgpu::BindGroup,
    meshes: Meshes,
    passes: Passes,
    /// The frustum that the shadow map was drawn with. `None` if the map must be drawn again.
    shadow_frustum: Option<ShadowFrustum>,
    /// The look that the scene uniforms were written for. `None` if they must be written again.
    uploaded_look: Option<LookParams>,
}

/// The work that one frame took.
pub struct Cost {
    pub passes: PassCounts,
    /// The CPU time of each stage of [`Renderer::draw`].
    pub stages: [(&'static str, Duration); 3],
}

impl Renderer {
    pub fn new(gpu: &Gpu, options: Options, resident: Resident) -> Self {
        let (sources, bindings) = (Sources::default(), SceneBindings::new(gpu, options.quality));
        let passes = Passes::new(gpu, options, &sources, &bindings);
        Self {
            look_params: LookParams::default(),
            scale: 1.0,
            timer: None,
            shadow_passes: 0,
            bind_group: bindings.bind(gpu, &resident, &passes.shadow.map),
            meshes: Meshes::new(gpu),
            gpu: gpu.clone(),
            shadow_frustum: None,
            uploaded_look: None,
            bound_targets: None,
            options,
            sources,
            resident,
            bindings,
            passes,
        }
    }

    /// Uploads a scene that has no props, and makes a renderer for it.
    pub fn of(gpu: &Gpu, options: Options, sky: &Sky, surfaces: &Surfaces, scene: &Scene) -> Self {
        let (sky, surfaces, city) =
            (SkyMaps::new(gpu, sky), SurfaceMaps::new(gpu, surfaces), CityMaps::new(gpu, scene));
        let (props, signs) = (PropMeshes::default(), SignMap::new(gpu, &[]));
        Self::new(gpu, options, Resident { sky, surfaces, city, props, signs })
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// Replaces the resources that `swap` holds, and keeps the others.
    pub fn swap(&mut self, swap: Swap) {
        self.shadow_frustum
            .take_if(|_| (swap.city.is_some() && !swap.keeps_shadows) || swap.props.is_some());
        self.uploaded_look = None;
        swap.apply(&mut self.resident);
        self.bind_group = self.bindings.bind(&self.gpu, &self.resident, &self.passes.shadow.map);
    }

    pub fn set_effects(&mut self, effects: Effects) {
        let before = self.options;
        self.options.effects = effects;
        if !Shaders::can_reuse_pipelines(before, self.options) {
            self.set_passes(Passes::new(&self.gpu, self.options, &self.sources, &self.bindings));
        }
    }

    /// Rebuilds the pipelines from `sources`. On an error, the last good pipelines stay in use.
    pub fn set_sources(&mut self, sources: Sources) -> Result<()> {
        self.set_passes(Passes::try_new(&self.gpu, self.options, &sources, &self.bindings)?);
        self.sources = sources;
        Ok(())
    }

    /// The unit vector towards the sun.
    pub fn to_sun(&self) -> Vec3 {
        self.look_params.sunward(self.resident.sky.light.sun_direction)
    }

    /// The bytes of textures and buffers on the GPU, by purpose.
    pub fn memory(&self) -> [(&'static str, u64); 6] {
        let Resident { sky, surfaces, city, props, signs } = &self.resident;
        let geometry = self.meshes.vertices.size()
            + self.meshes.indices.size()
            + city.shadow_casters.bytes()
            + self.passes.scene.bytes();
        let maps =
            [&city.visibility, &city.skyline, &city.facades, &city.plateaus, &city.lamplight];
        [
            (
                "surfaces",
                textures::bytes([
                    &surfaces.colors,
                    &surfaces.details,
                    &surfaces.extras,
                    &surfaces.windows,
                    &signs.0,
                ]),
            ),
            ("sky", textures::bytes([&sky.panorama, &sky.cube])),
            ("shadow", textures::bytes([&self.passes.shadow.map])),
            ("city", geometry + textures::bytes(maps)),
            ("props", props.bytes()),
            ("targets", self.bound_targets.as_ref().map_or(0, |bound| bound.targets.bytes())),
        ]
    }

    /// Updates the scene uniforms if the look has changed, and the shadow map if the sun has moved.
    pub fn relight(&mut self) {
        let to_sun = self.to_sun();
        let cached = self.shadow_frustum.filter(|frustum| frustum.to_sun == to_sun);
        let frustum = cached.unwrap_or_else(|| {
            let map_size = textures::size(&self.passes.shadow.map);
            ShadowFrustum::fit(self.resident.city.chunks.island_bounds(), to_sun, map_size)
        });
        self.shadow_frustum = Some(frustum);
        let look_changed = self.uploaded_look.replace(self.look_params) != Some(self.look_params);
        if look_changed || cached.is_none() {
            self.bindings.write_scene(&self.gpu, &self.resident, &self.look_params, frustum);
        }
        if cached.is_none() && self.options.has(Effect::Shadows) {
            let mut encoder = FrameEncoder::new(&self.gpu, true, None);
            self.passes.shadow.draw(&mut encoder, &self.meshes, &self.resident);
            self.shadow_passes += 1;
            encoder.submit();
        }
    }

    /// Draws `frame` over the whole of `output`.
    pub fn draw(&mut self, frame: &Frame, output: &wgpu::TextureView) -> Cost {
        let mut stage_began = Instant::now();
        let mut end_stage =
            |name| (name, std::mem::replace(&mut stage_began, Instant::now()).elapsed());
        self.relight();
        let Self { gpu, options, passes, resident, meshes, .. } = self;
        let output_size = textures::size(output);
        let size = options.quality.render_size(output_size, self.scale);
        self.bound_targets.take_if(|bound| bound.targets.size != size);
        let BoundTargets { targets, bloom_inputs, tonemap_inputs } = self
            .bound_targets
            .get_or_insert_with(|| passes.make_targets(gpu, size, options.samples()));

        let camera = CameraUniforms::new(frame, size, output_size.x as f32 / output_size.y as f32);
        gpu.write(&self.bindings.camera_uniforms, &camera);
        passes.scene.prepare(gpu, frame, &camera, resident, *options);
        let culling = end_stage("cull");

        let mut encoder =
            FrameEncoder::new(gpu, options.has(Effect::Batching), self.timer.as_mut());
        if options.has(Effect::Shadows) && !options.has(Effect::ShadowCache) {
            passes.shadow.draw(&mut encoder, meshes, resident);
            self.shadow_passes += 1;
        }
        passes.scene.draw(&mut encoder, frame, &self.bind_group, meshes, resident, targets);
        if options.has(Effect::Bloom) && options.debug.is_none() {
            passes.bloom.draw(&mut encoder, bloom_inputs, targets);
        }
        passes.tonemap.draw(&mut encoder, frame, &self.look_params, tonemap_inputs, output);
        let recording = end_stage("record");
        Cost { passes: encoder.submit(), stages: [culling, recording, end_stage("submit")] }
    }

    /// Installs new passes, and drops whatever referred to the old ones.
    fn set_passes(&mut self, passes: Passes) {
        (self.passes, self.bound_targets, self.shadow_frustum) = (passes, None, None);
        self.swap(Swap::default());
    }
}
