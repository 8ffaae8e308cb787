//! The choices that a renderer's pipelines are built for.

use super::quality::Quality;
use crate::frame::{DebugView, Effect, Effects};

#[derive(Clone, Copy)]
pub struct Options {
    pub quality: Quality,
    pub effects: Effects,
    pub debug: Option<DebugView>,
    /// The format of the textures that the renderer will draw into.
    pub format: wgpu::TextureFormat,
}

impl Options {
    /// Whether `effect` is on.
    pub(super) fn has(self, effect: Effect) -> bool {
        self.effects.has(effect) && self.quality.offers(effect)
    }

    pub(super) fn has_bloom(self) -> bool {
        self.has(Effect::Bloom) && self.debug.is_none()
    }

    /// The MSAA sample count. A debug view has one sample, because a blend would spoil its values.
    pub(super) fn samples(self) -> u32 {
        if self.has(Effect::Msaa) && self.debug.is_none() { self.quality.samples() } else { 1 }
    }
}
