//! The compiled shader modules, and the values of the overrides in shaders/switches.wgsl.

use super::gpu::Gpu;
use super::options::Options;
use super::quality::Quality;
use super::sources::{ModuleSource, Sources};
use crate::frame::Effect;

pub struct Shaders {
    pub scene: wgpu::ShaderModule,
    pub screen: wgpu::ShaderModule,
    pub post: wgpu::ShaderModule,
    pub debug: wgpu::ShaderModule,
    overrides: Vec<(&'static str, f64)>,
}

/// The effects that the shaders implement, each with the name of its override.
pub const EFFECT_OVERRIDES: [(&str, Effect); 19] = [
    ("TONEMAP", Effect::Tonemap),
    ("SUN", Effect::Sun),
    ("SHADOWS", Effect::Shadows),
    ("FOG", Effect::Fog),
    ("VISIBILITY", Effect::Visibility),
    ("GLASS", Effect::Glass),
    ("WIRES", Effect::Wires),
    ("VARIANCE", Effect::Variance),
    ("WEATHERING", Effect::Weathering),
    ("BLOOM", Effect::Bloom),
    ("MOTION_BLUR", Effect::MotionBlur),
    ("PARALLAX", Effect::Parallax),
    ("AMBIENT_OCCLUSION", Effect::AmbientOcclusion),
    ("CONTACT_SHADOWS", Effect::ContactShadows),
    ("SHAFTS", Effect::Shafts),
    ("LIGHTS", Effect::Lights),
    ("REFLECTIONS", Effect::Reflections),
    ("RAIN", Effect::Rain),
    ("WIND", Effect::Wind),
];

impl Shaders {
    pub fn new(gpu: &Gpu, options: Options, sources: &Sources) -> Self {
        Self {
            scene: compile(gpu, "scene", &sources.scene),
            screen: compile(gpu, "screen", &sources.screen),
            post: compile(gpu, "post", &sources.post),
            debug: compile(gpu, "debug", &sources.debug),
            overrides: overrides(options, options.quality.anisotropy_taps(gpu)),
        }
    }

    /// Whether pipelines that were built with `before` also serve for `after`.
    pub fn can_reuse_pipelines(before: Options, after: Options) -> bool {
        EFFECT_OVERRIDES.iter().all(|&(_, effect)| before.has(effect) == after.has(effect))
            && (before.samples(), before.debug) == (after.samples(), after.debug)
    }

    pub fn compilation_options(&self) -> wgpu::PipelineCompilationOptions<'_> {
        wgpu::PipelineCompilationOptions { constants: &self.overrides, ..Default::default() }
    }
}

pub fn compile(gpu: &Gpu, label: &str, source: &ModuleSource) -> wgpu::ShaderModule {
    gpu.counted_device().create_shader_module(wgpu::ShaderModuleDescriptor {
        label: Some(label),
        source: wgpu::ShaderSource::Wgsl(source.text().into()),
    })
}

/// The name and value of every override.
pub fn overrides(options: Options, anisotropy_taps: u32) -> Vec<(&'static str, f64)> {
    let effects = EFFECT_OVERRIDES.map(|(name, effect)| (name, options.has(effect).into()));
    let others = [
        ("VIEW", options.debug.map_or(0, |view| view as u8).into()),
        ("ANISOTROPY_TAPS", anisotropy_taps.into()),
        ("SAMPLE_FACTOR", options.quality.sample_factor().into()),
        ("HIGH_DETAIL", (options.quality != Quality::Low).into()),
    ];
    effects.into_iter().chain(others).collect()
}
