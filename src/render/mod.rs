//! Draws a `Scene` and a `Frame` with wgpu, one file a pass. It has never heard of a hook.
//!
//! A frame is the scene pass, bloom and the tone map. The shadow pass runs once, at the start.

mod bindings;
mod bloom;
mod culling;
mod gpu;
mod meshes;
mod pass;
mod pipeline;
mod quality;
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
use glam::UVec2;
pub use gpu::Gpu;
use meshes::Meshes;
use pass::Recorder;
pub use pass::{Counts, target};
pub use quality::Quality;
use scene::ScenePass;
use shaders::Shaders;
use shadow::ShadowMap;
pub use still::{STILL_FORMAT, Still};
use targets::Targets;
use tonemap::Tonemap;

use crate::assets::{Sky, Surfaces};
use crate::frame::{DebugView, Effect, Effects, Frame, Scene};

pub struct Renderer {
    gpu: Gpu,
    options: Options,
    bindings: Bindings,
    meshes: Meshes,
    scene: ScenePass,
    bloom: Bloom,
    tonemap: Tonemap,
    /// Made for the size last drawn at.
    targets: Option<Targets>,
    /// The share of the output's width and height that the scene is drawn at.
    pub scale: f32,
    /// Everything issued since it was made.
    pub totals: Counts,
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
    pub fn new(gpu: &Gpu, options: Options, sky: &Sky, surfaces: &Surfaces, scene: &Scene) -> Self {
        let shaders = Shaders::new(gpu, options);
        let meshes = Meshes::new(gpu);
        let shadow = ShadowMap::fit(gpu, options, scene, sky.sun_direction);
        let bindings = Bindings::new(gpu, options.quality, sky, surfaces, scene, &shadow);
        let mut recorder = Recorder::new(gpu);
        if options.effects.has(Effect::Shadows) {
            shadow.draw(&mut recorder, &shaders, &meshes, &bindings, scene);
        }
        Self {
            totals: recorder.submit(),
            scene: ScenePass::new(gpu, options, &shaders, &bindings, scene),
            bloom: Bloom::new(gpu, &shaders),
            tonemap: Tonemap::new(gpu, &shaders, options.format),
            gpu: gpu.clone(),
            targets: None,
            scale: 1.0,
            options,
            bindings,
            meshes,
        }
    }

    /// Draws `frame` over the whole of `output`, and says what that took.
    pub fn draw(&mut self, frame: &Frame, output: &wgpu::TextureView) -> Counts {
        let whole = UVec2::new(output.texture().width(), output.texture().height());
        let size = self.options.quality.scaled(whole, self.scale);
        self.targets.take_if(|targets| targets.size != size);
        let targets = self
            .targets
            .get_or_insert_with(|| Targets::new(&self.gpu, size, self.options.samples()));
        let camera = uniforms::Camera::new(frame, size, whole.x as f32 / whole.y as f32);
        self.bindings.set_camera(&self.gpu, &camera);

        let mut recorder = Recorder::new(&self.gpu);
        self.scene.draw(&mut recorder, frame, &camera, &self.bindings, &self.meshes, targets);
        if self.options.effects.has(Effect::Bloom) && self.options.debug.is_none() {
            self.bloom.draw(&mut recorder, targets);
        }
        self.tonemap.draw(&mut recorder, frame, targets, output);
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
