//! The WGSL, compiled in, and the switches that every pipeline is built with.

use super::{Gpu, Options};
use crate::frame::Effect;

pub struct Shaders {
    /// Everything that is drawn in the world.
    pub scene: wgpu::ShaderModule,
    /// Bloom and the tone map.
    pub post: wgpu::ShaderModule,
    switches: Vec<(&'static str, f64)>,
}

macro_rules! joined {
    ($($name:literal),*) => {
        concat!($(include_str!(concat!("../../shaders/", $name, ".wgsl"))),*)
    };
}

const SCENE: &str = joined!(
    "common",
    "globals",
    "sky",
    "shadow",
    "light",
    "mirror",
    "face",
    "weathering",
    "window",
    "room",
    "sign",
    "pieces",
    "props",
    "ground",
    "wires",
    "sprites"
);
const POST: &str = joined!("common", "bloom", "tonemap");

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
    pub fn new(gpu: &Gpu, options: Options) -> Self {
        let module = |label: &str, text: &'static str| {
            gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor {
                label: Some(label),
                source: wgpu::ShaderSource::Wgsl(text.into()),
            })
        };
        let mut switches =
            SWITCHES.map(|(name, effect)| (name, f64::from(options.effects.has(effect)))).to_vec();
        switches.push(("VIEW", options.debug.map_or(0.0, |view| f64::from(view as u8))));
        switches.push(("TAPS", options.quality.anisotropy(gpu).1.into()));
        Self { scene: module("scene", SCENE), post: module("post", POST), switches }
    }

    pub fn compilation(&self) -> wgpu::PipelineCompilationOptions<'_> {
        wgpu::PipelineCompilationOptions { constants: &self.switches, ..Default::default() }
    }
}
