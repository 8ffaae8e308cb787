//! Draws a `Scene` and a `Frame` with wgpu, one file a pass. It has never heard of a hook.
//!
//! A frame is the scene pass, bloom and the tone map. The shadow pass runs only when the sun or the
//! city has changed.

mod batches;
mod bindings;
mod bloom;
mod culling;
mod gpu;
mod meshes;
mod pass;
mod pipeline;
mod quality;
mod resident;
mod scene;
mod shaders;
mod shadow;
mod still;
mod stream;
mod targets;
mod textures;
mod tonemap;
mod uniforms;

use bindings::Bindings;
use bloom::Bloom;
use glam::Vec3;
pub use gpu::Gpu;
use meshes::Meshes;
pub use meshes::mesh_of;
use pass::Recorder;
pub use pass::{Counts, target};
pub use quality::Quality;
pub use resident::{CityMaps, PropMeshes, Resident, SkyMaps, SurfaceMaps, Swap};
use scene::ScenePass;
use shaders::Shaders;
use shadow::{Frustum, ShadowPass};
pub use still::{STILL_FORMAT, Still};
use targets::Targets;
use tonemap::Tonemap;
use uniforms::{Camera, Setting};

use crate::assets::{Mood, Sky, Surfaces};
use crate::frame::{DebugView, Effect, Effects, Frame, Scene};

pub struct Renderer {
    pub mood: Mood,
    /// The share of the output's width and height that the scene is drawn at.
    pub scale: f32,
    /// Everything issued since it was made.
    pub totals: Counts,
    gpu: Gpu,
    options: Options,
    resident: Resident,
    bindings: Bindings,
    group: wgpu::BindGroup,
    meshes: Meshes,
    shadow: ShadowPass,
    scene: ScenePass,
    bloom: Bloom,
    tonemap: Tonemap,
    /// The way to the sun that the shadow map was drawn for, and its frustum.
    shadowed: Option<(Vec3, Frustum)>,
    /// Made for the size last drawn at.
    targets: Option<Targets>,
}

#[derive(Clone, Copy)]
pub struct Options {
    pub quality: Quality,
    pub effects: Effects,
    pub debug: Option<DebugView>,
    /// Of the textures that it will draw into.
    pub format: wgpu::TextureFormat,
}

impl Renderer {
    pub fn new(gpu: &Gpu, options: Options, resident: Resident) -> Self {
        let (shaders, bindings) = (Shaders::new(gpu, options), Bindings::new(gpu, options.quality));
        let shadow = ShadowPass::new(gpu, options, &shaders, &bindings);
        Self {
            mood: Mood::default(),
            scale: 1.0,
            totals: Counts::default(),
            group: bindings.group(gpu, &resident, &shadow.view),
            meshes: Meshes::new(gpu),
            scene: ScenePass::new(gpu, options, &shaders, &bindings),
            bloom: Bloom::new(gpu, &shaders),
            tonemap: Tonemap::new(gpu, &shaders, options.format),
            gpu: gpu.clone(),
            shadowed: None,
            targets: None,
            options,
            resident,
            bindings,
            shadow,
        }
    }

    /// For a scene with no props.
    pub fn of(gpu: &Gpu, options: Options, sky: &Sky, surfaces: &Surfaces, scene: &Scene) -> Self {
        let (sky, surfaces, city) =
            (SkyMaps::new(gpu, sky), SurfaceMaps::new(gpu, surfaces), CityMaps::new(gpu, scene));
        Self::new(gpu, options, Resident { sky, surfaces, city, props: PropMeshes::default() })
    }

    pub fn swap(&mut self, swap: Swap) {
        self.shadowed.take_if(|_| swap.city.is_some() || swap.props.is_some());
        swap.apply(&mut self.resident);
        self.group = self.bindings.group(&self.gpu, &self.resident, &self.shadow.view);
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// The way that the sunlight comes from.
    pub fn to_sun(&self) -> Vec3 {
        self.mood.sunward(self.resident.sky.sun_direction)
    }

    /// Brings the light, and the shadows if it has moved, into line with the mood.
    pub fn relight(&mut self) {
        let to_sun = self.to_sun();
        let known = self.shadowed.filter(|&(sun, _)| sun == to_sun).map(|(_, frustum)| frustum);
        let frustum =
            known.unwrap_or_else(|| self.shadow.fit(self.resident.city.chunks.island(), to_sun));
        self.shadowed = Some((to_sun, frustum));
        self.gpu.write(&self.bindings.setting, &Setting::new(&self.resident, &self.mood, frustum));
        if known.is_none() && self.options.effects.has(Effect::Shadows) {
            let mut recorder = Recorder::new(&self.gpu);
            self.shadow.draw(&mut recorder, &self.meshes, &self.resident);
            self.totals += recorder.submit();
        }
    }

    /// Draws `frame` over the whole of `output`, and says what that took.
    pub fn draw(&mut self, frame: &Frame, output: &wgpu::TextureView) -> Counts {
        self.relight();
        let whole = textures::size(output);
        let size = self.options.quality.scaled(whole, self.scale);
        self.targets.take_if(|targets| targets.size != size);
        let targets = self
            .targets
            .get_or_insert_with(|| Targets::new(&self.gpu, size, self.options.samples()));

        let camera = Camera::new(frame, size, whole.x as f32 / whole.y as f32);
        self.gpu.write(&self.bindings.camera, &camera);
        self.scene.gather(&self.gpu, frame, &camera, &self.resident);

        let mut recorder = Recorder::new(&self.gpu);
        self.scene.draw(&mut recorder, frame, &self.group, &self.meshes, &self.resident, targets);
        if self.options.effects.has(Effect::Bloom) && self.options.debug.is_none() {
            self.bloom.draw(&mut recorder, targets);
        }
        self.tonemap.draw(&mut recorder, frame, &self.mood, targets, output);
        let counts = recorder.submit();
        self.totals += counts;
        counts
    }
}

impl Options {
    /// A debug view shows values, which a blend of samples would spoil.
    fn samples(self) -> u32 {
        if self.effects.has(Effect::Msaa) && self.debug.is_none() {
            self.quality.samples()
        } else {
            1
        }
    }
}
