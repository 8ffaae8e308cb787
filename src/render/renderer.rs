//! The renderer: owns everything that is on the GPU, and runs the passes of a frame in order.

use std::ops::Range;
use std::time::Instant;

use anyhow::Result;
use glam::{UVec2, Vec3};

use super::culling::{CullCounts, ViewFrustum};
use super::draw_call::Batching;
use super::draw_log::DrawLog;
use super::frame_encoder::{FrameEncoder, PassCounts};
use super::gather::Gather;
use super::gpu::Gpu;
use super::inspection::Inspection;
use super::light_grid;
use super::meshes::Meshes;
use super::options::Options;
use super::passes::{BoundTargets, Passes, SceneInputs};
use super::prop_meshes::PropMeshes;
use super::quality::Quality;
use super::resident::{CityMaps, Resident, SignMap, SkyMaps, SurfaceMaps, Swap};
use super::scene_bindings::SceneBindings;
use super::shaders::Shaders;
use super::shadow_frustum::ShadowFrustum;
use super::sources::Sources;
use super::textures;
use super::timing::GpuTimer;
use super::uniforms::CameraUniforms;
use crate::assets::{LookParams, Sky, Surfaces};
use crate::frame::{DebugView, Effect, Effects, Frame, Scene};

/// With `shared-bindings` off, the pieces bind this many copies of the bind group in turn.
const BIND_GROUP_COPIES: usize = 16;

pub struct Renderer {
    pub inspection: Inspection,
    pub look_params: LookParams,
    /// The fraction of the output's width and height that the scene is drawn at.
    pub scale: f32,
    /// Passes are timed on the GPU while this is `Some`.
    pub timer: Option<GpuTimer>,
    /// How many times the shadow map has been drawn.
    pub shadow_passes: u64,
    pub(super) options: Options,
    /// The targets for the size that was last drawn at.
    pub(super) bound_targets: BoundTargets,
    gpu: Gpu,
    sources: Sources,
    pub(super) resident: Resident,
    bindings: SceneBindings,
    pub(super) bind_group: wgpu::BindGroup,
    /// Copies of `bind_group`. There are none unless `shared-bindings` is off.
    bind_group_copies: Vec<wgpu::BindGroup>,
    meshes: Meshes,
    pub(super) passes: Passes,
    /// The frustum that the shadow map was drawn with. `None` if the map must be drawn again.
    shadow_frustum: Option<ShadowFrustum>,
    /// The look that the scene uniforms were written for. `None` if they must be written again.
    uploaded_look: Option<LookParams>,
}

/// The work that one frame took.
pub struct Cost {
    pub passes: PassCounts,
    /// When the CPU began and ended each stage of [`Renderer::draw`].
    pub stages: [(&'static str, Range<Instant>); 4],
    /// What became of the pieces, if the inspection has a culling eye.
    pub cull_counts: Option<CullCounts>,
}

/// All of a renderer that depends on its effects, so that two sets of them can draw by turns.
pub(super) struct Configuration {
    options: Options,
    passes: Passes,
    bound_targets: BoundTargets,
    shadow_frustum: Option<ShadowFrustum>,
}

impl Renderer {
    pub fn new(gpu: &Gpu, options: Options, resident: Resident) -> Self {
        let (sources, bindings) = (Sources::default(), SceneBindings::new(gpu, options.quality));
        let passes = Passes::new(gpu, options, &sources, &bindings);
        let bound_targets = passes.make_targets(gpu, UVec2::ONE, options, &bindings);
        Self {
            look_params: LookParams::default(),
            inspection: Inspection::default(),
            bind_group_copies: Vec::new(),
            scale: 1.0,
            timer: None,
            shadow_passes: 0,
            bind_group: bindings.bind(
                gpu,
                &resident,
                &passes.shadow.map,
                &bound_targets.targets.screen_light,
            ),
            meshes: Meshes::new(gpu),
            gpu: gpu.clone(),
            shadow_frustum: None,
            uploaded_look: None,
            bound_targets,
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
        self.passes.scene.gather.iter_mut().for_each(Gather::unbind);
        self.rebind();
    }

    pub fn is_raining(&self) -> bool {
        self.resident.sky.light.is_raining && self.options.has(Effect::Rain)
    }

    /// Says what this adapter cannot do of what the options ask for.
    pub fn omissions(&self) -> Vec<String> {
        let (gpu, options) = (&self.gpu, self.options);
        let lacks_compute = options.has(Effect::ResidentInstances) && !gpu.has_compute();
        let side = gpu.largest_side();
        let lacks_size = options.has(Effect::Shadows) && options.quality.shadow_map_width() > side;
        let notices = [
            lacks_compute.then(|| {
                "it has no compute shaders, so the city's instances are uploaded every frame".into()
            }),
            lacks_size.then(|| {
                format!("its textures are at most {side} pixels wide, so the shadows are coarser")
            }),
        ];
        notices.into_iter().flatten().collect()
    }

    pub fn quality(&self) -> Quality {
        self.options.quality
    }

    pub fn set_effects(&mut self, effects: Effects) {
        self.set_options(Options { effects, ..self.options });
    }

    pub fn set_debug_view(&mut self, debug: Option<DebugView>) {
        self.set_options(Options { debug, ..self.options });
    }

    fn set_options(&mut self, options: Options) {
        let before = std::mem::replace(&mut self.options, options);
        if !Shaders::can_reuse_pipelines(before, self.options) {
            self.set_passes(Passes::new(&self.gpu, self.options, &self.sources, &self.bindings));
        }
    }

    pub(super) fn configuration_for(&self, effects: Effects) -> Configuration {
        let options = Options { effects, ..self.options };
        let passes = Passes::new(&self.gpu, options, &self.sources, &self.bindings);
        let bound_targets = passes.make_targets(&self.gpu, UVec2::ONE, options, &self.bindings);
        Configuration { options, passes, bound_targets, shadow_frustum: None }
    }

    /// Draws with `other` from now on, and leaves the present configuration in its place.
    pub(super) fn exchange(&mut self, other: &mut Configuration) {
        std::mem::swap(&mut self.options, &mut other.options);
        std::mem::swap(&mut self.passes, &mut other.passes);
        std::mem::swap(&mut self.bound_targets, &mut other.bound_targets);
        std::mem::swap(&mut self.shadow_frustum, &mut other.shadow_frustum);
        self.uploaded_look = None;
        self.rebind();
    }

    /// Rebuilds the pipelines from `sources`. On an error, the last good pipelines stay in use.
    pub fn set_sources(&mut self, sources: Sources) -> Result<()> {
        self.set_passes(Passes::try_new(&self.gpu, self.options, &sources, &self.bindings)?);
        self.sources = sources;
        Ok(())
    }

    /// A digest of the shaders' text, which tells one edit of them from another.
    pub fn shader_hash(&self) -> u64 {
        let mut digest = crate::math::Digest::default();
        self.sources.files().values().for_each(|text| _ = digest.bytes(text.as_bytes()));
        digest.finish()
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
            + city.instances.as_ref().map_or(0, wgpu::Buffer::size)
            + self.passes.scene.bytes();
        let maps = [&city.visibility, &city.maps, &city.lamplight, &self.bindings.lights.texture];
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
            ("targets", self.bound_targets.targets.bytes()),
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
            let mut encoder = FrameEncoder::new(&self.gpu, None, None);
            self.passes.shadow.draw(
                &mut encoder,
                &self.meshes,
                &self.resident,
                Batching::Instanced,
            );
            self.shadow_passes += 1;
            encoder.submit();
        }
    }

    /// Draws `frame` over the whole of `output`.
    pub fn draw(&mut self, frame: &Frame, output: &wgpu::TextureView) -> Cost {
        self.draw_logged(frame, output, self.inspection.log().as_mut())
    }

    pub(super) fn draw_logged(
        &mut self,
        frame: &Frame,
        output: &wgpu::TextureView,
        log: Option<&mut DrawLog>,
    ) -> Cost {
        let mut stage_began = Instant::now();
        let mut end_stage =
            |name| (name, std::mem::replace(&mut stage_began, Instant::now())..stage_began);
        self.relight();
        let output_size = textures::size(output);
        let size = self.options.quality.render_size(output_size, self.scale);
        if self.bound_targets.targets.size != size {
            self.resize(size);
        }
        if !self.options.has(Effect::SharedBindings) && self.bind_group_copies.is_empty() {
            self.bind_group_copies = (0..BIND_GROUP_COPIES).map(|_| self.bind()).collect();
        }
        let Self { gpu, options, passes, resident, meshes, inspection, .. } = self;
        let BoundTargets { targets, screen_inputs, bloom_inputs, tonemap_inputs } =
            &self.bound_targets;

        let camera = CameraUniforms::new(frame, size, output_size.x as f32 / output_size.y as f32);
        gpu.write(&self.bindings.camera_uniforms, &camera);
        let inputs = SceneInputs {
            frame,
            resident,
            meshes,
            options: *options,
            inspection,
            keeps_instances: log.as_ref().is_some_and(|log| log.queries.is_some()),
            bind_group: &self.bind_group,
            bind_groups: &self.bind_group_copies,
        };
        let cull_counts = passes.scene.prepare(gpu, &inputs, &camera);
        let culling = end_stage("cull");
        if options.has(Effect::Lights) {
            let are_on = resident.sky.light.lights > 0.0;
            let lights =
                frame.lights.iter().chain(resident.city.lights_near(camera.eye, light_grid::REACH));
            self.bindings.lights.fill(
                gpu,
                &ViewFrustum::new(&camera, *options),
                lights.take_while(|_| are_on),
            );
        }
        let lighting = end_stage("lights");

        let mut encoder = FrameEncoder::new(gpu, self.timer.as_mut(), log);
        if options.has(Effect::Shadows) && !options.has(Effect::ShadowCache) {
            passes.shadow.draw(&mut encoder, meshes, resident, Batching::new(*options, &[]));
            self.shadow_passes += 1;
            // A map that lacks some of its draws must not become the cached one.
            self.shadow_frustum.take_if(|_| inspection.shown.is_some());
        }
        passes.scene.gather.iter_mut().for_each(|gather| gather.dispatch(&mut encoder.encoder));
        if let Some(prepass) = &passes.prepass {
            prepass.draw(
                &mut encoder,
                &passes.scene.draw_list,
                (meshes, &resident.props),
                &self.bind_group,
                targets,
            );
        }
        passes.screen.draw_light(&mut encoder, screen_inputs, targets);
        passes.scene.draw(&mut encoder, &inputs, &passes.debug, targets);
        passes.screen.draw_reflections(&mut encoder, screen_inputs, targets);
        if options.has_bloom() {
            passes.bloom.draw(&mut encoder, bloom_inputs, targets);
        }
        passes.tonemap.draw(&mut encoder, frame, &self.look_params, tonemap_inputs, output);
        let recording = end_stage("record");
        let passes = encoder.submit();
        Cost { passes, stages: [culling, lighting, recording, end_stage("submit")], cull_counts }
    }

    /// Installs new passes, and drops whatever referred to the old ones.
    fn set_passes(&mut self, passes: Passes) {
        (self.passes, self.shadow_frustum, self.uploaded_look) = (passes, None, None);
        self.resize(UVec2::ONE);
    }

    fn resize(&mut self, size: UVec2) {
        self.bound_targets =
            self.passes.make_targets(&self.gpu, size, self.options, &self.bindings);
        self.rebind();
    }

    fn rebind(&mut self) {
        self.bind_group_copies.clear();
        self.bind_group = self.bind();
    }

    fn bind(&self) -> wgpu::BindGroup {
        let screen_light = &self.bound_targets.targets.screen_light;
        self.bindings.bind(&self.gpu, &self.resident, &self.passes.shadow.map, screen_light)
    }
}
