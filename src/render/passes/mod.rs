//! The render passes, one to a file. Their pipelines are all rebuilt together when an effect or a
//! shader changes. A pass knows nothing of the other passes, or of the order that they run in.

mod bloom;
mod debug;
mod prepass;
mod scene;
mod screen;
mod shadow;
mod tonemap;

use anyhow::{Result, anyhow};
use bloom::BloomPass;
use debug::DebugPipelines;
use glam::UVec2;
use prepass::Prepass;
pub use scene::SceneInputs;
use scene::ScenePass;
use screen::{ScreenInputs, ScreenPasses};
use shadow::ShadowPass;
use tonemap::TonemapPass;

use super::gpu::Gpu;
use super::options::Options;
use super::scene_bindings::SceneBindings;
use super::shaders::Shaders;
use super::sources::Sources;
use super::targets::Targets;

pub struct Passes {
    pub shadow: ShadowPass,
    pub prepass: Option<Prepass>,
    pub screen: ScreenPasses,
    pub scene: ScenePass,
    pub bloom: BloomPass,
    pub tonemap: TonemapPass,
    pub debug: DebugPipelines,
}

/// The targets for one size of picture, and the bind groups through which the post passes read them.
pub struct BoundTargets {
    pub targets: Targets,
    pub screen_inputs: ScreenInputs,
    pub bloom_inputs: Vec<wgpu::BindGroup>,
    pub tonemap_inputs: wgpu::BindGroup,
}

impl Passes {
    pub fn new(gpu: &Gpu, options: Options, sources: &Sources, bindings: &SceneBindings) -> Self {
        let shaders = Shaders::new(gpu, options, sources);
        Self {
            shadow: ShadowPass::new(gpu, options, &shaders, bindings),
            prepass: options.has_prepass().then(|| Prepass::new(gpu, &shaders, bindings)),
            screen: ScreenPasses::new(gpu, options, &shaders),
            scene: ScenePass::new(gpu, options, &shaders, sources, bindings),
            bloom: BloomPass::new(gpu, &shaders),
            tonemap: TonemapPass::new(gpu, &shaders, options.format),
            debug: DebugPipelines::new(gpu, options, &shaders, bindings),
        }
    }

    /// The same as `new`, for a user's WGSL, which may lack an entry point or misdeclare a binding.
    pub fn try_new(
        gpu: &Gpu,
        options: Options,
        sources: &Sources,
        bindings: &SceneBindings,
    ) -> Result<Self> {
        let scope = gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let passes = Self::new(gpu, options, sources, bindings);
        pollster::block_on(scope.pop()).map_or(Ok(passes), |error| {
            Err(anyhow!(
                "the shaders do not fit the game's pipelines: {}",
                error.to_string().split_whitespace().collect::<Vec<_>>().join(" ")
            ))
        })
    }

    pub fn make_targets(
        &self,
        gpu: &Gpu,
        size: UVec2,
        options: Options,
        bindings: &SceneBindings,
    ) -> BoundTargets {
        let targets = Targets::new(gpu, size, options);
        BoundTargets {
            screen_inputs: self.screen.bind(
                gpu,
                &bindings.common_resources(&self.shadow.map),
                &targets,
            ),
            bloom_inputs: self.bloom.bind(gpu, &targets),
            tonemap_inputs: self.tonemap.bind(gpu, &targets),
            targets,
        }
    }
}
