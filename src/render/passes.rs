//! Every pipeline. They are built again together when an effect or a shader changes.

use anyhow::{Result, anyhow};
use glam::UVec2;

use super::bloom::Bloom;
use super::scene::ScenePass;
use super::shadow::ShadowPass;
use super::targets::Targets;
use super::tonemap::Tonemap;
use super::{Gpu, Options, SceneBindGroup, Shaders, Sources};

pub struct Passes {
    pub shadow: ShadowPass,
    pub scene: ScenePass,
    pub bloom: Bloom,
    pub tonemap: Tonemap,
}

/// The targets for one size of picture, and the groups through which later passes read them.
pub struct Canvas {
    pub targets: Targets,
    pub bloom: Vec<wgpu::BindGroup>,
    pub tonemap: wgpu::BindGroup,
}

impl Passes {
    pub fn new(gpu: &Gpu, options: Options, sources: &Sources, bindings: &SceneBindGroup) -> Self {
        let shaders = Shaders::new(gpu, options, sources);
        Self {
            shadow: ShadowPass::new(gpu, options, &shaders, bindings),
            scene: ScenePass::new(gpu, options, &shaders, bindings),
            bloom: Bloom::new(gpu, &shaders),
            tonemap: Tonemap::new(gpu, &shaders, options.format),
        }
    }

    /// For `sources` that are sound WGSL, but may not fit the pipelines.
    pub fn try_new(
        gpu: &Gpu,
        options: Options,
        sources: &Sources,
        bindings: &SceneBindGroup,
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

    pub fn canvas(&self, gpu: &Gpu, size: UVec2, samples: u32) -> Canvas {
        let targets = Targets::new(gpu, size, samples);
        Canvas {
            bloom: self.bloom.bind(gpu, &targets),
            tonemap: self.tonemap.bind(gpu, &targets),
            targets,
        }
    }
}
