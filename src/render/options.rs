//! The choices that a renderer's pipelines are built for.

use super::quality::Quality;
use crate::frame::{DebugView, Effect, Effects};

pub const STILL_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

#[derive(Clone, Copy)]
pub struct Options {
    pub quality: Quality,
    pub effects: Effects,
    pub debug: Option<DebugView>,
    /// The format of the textures that the renderer will draw into.
    pub format: wgpu::TextureFormat,
}

impl Options {
    /// The options for drawing stills at `quality`, with every effect on.
    pub fn for_stills(quality: Quality) -> Self {
        Self { quality, effects: Effects::default(), debug: None, format: STILL_FORMAT }
    }

    /// Whether `effect` is on.
    pub(super) fn has(self, effect: Effect) -> bool {
        let is_hidden = self.debug.is_some() && effect.needs_prepass();
        self.effects.has(effect) && self.quality.offers(effect) && !is_hidden
    }

    pub(super) fn has_screen_light(self) -> bool {
        [Effect::AmbientOcclusion, Effect::ContactShadows, Effect::Shafts]
            .into_iter()
            .any(|it| self.has(it))
    }

    pub(super) fn has_prepass(self) -> bool {
        self.has_screen_light() || self.has(Effect::Reflections)
    }

    pub(super) fn has_bloom(self) -> bool {
        self.has(Effect::Bloom) && self.debug.is_none()
    }

    /// The MSAA sample count. A debug view has one sample, because a blend would spoil its values.
    pub(super) fn samples(self) -> u32 {
        if self.has(Effect::Msaa) && self.debug.is_none() { self.quality.samples() } else { 1 }
    }
}
