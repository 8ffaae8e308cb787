//! The compiled WGSL, and the switches that every pipeline is built with.

use super::sources::Module;
use super::{Gpu, Options, Quality, Sources};
use crate::frame::Effect;

pub struct Shaders {
    pub scene: wgpu::ShaderModule,
    pub post: wgpu::ShaderModule,
    switches: Vec<(&'static str, f64)>,
}

const SWITCHES: [(&str, Effect); 10] = [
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
];

impl Shaders {
    pub fn new(gpu: &Gpu, options: Options, sources: &Sources) -> Self {
        let module = |label: &'static str, module: &Module| {
            gpu.create().create_shader_module(wgpu::ShaderModuleDescriptor {
                label: Some(label),
                source: wgpu::ShaderSource::Wgsl(module.text().into()),
            })
        };
        let mut switches =
            SWITCHES.map(|(name, effect)| (name, f64::from(options.has(effect)))).to_vec();
        switches.push(("VIEW", options.debug.map_or(0.0, |view| f64::from(view as u8))));
        switches.push(("TAPS", options.quality.anisotropy(gpu).1.into()));
        switches.push(("FINE", (options.quality != Quality::Low).into()));
        Self {
            scene: module("scene", &sources.scene),
            post: module("post", &sources.post),
            switches,
        }
    }

    /// Whether pipelines that were built for `one` also serve for `other`.
    pub fn are_alike(one: Options, other: Options) -> bool {
        SWITCHES.iter().all(|&(_, effect)| one.has(effect) == other.has(effect))
            && one.samples() == other.samples()
    }

    pub fn compilation(&self) -> wgpu::PipelineCompilationOptions<'_> {
        wgpu::PipelineCompilationOptions { constants: &self.switches, ..Default::default() }
    }
}
