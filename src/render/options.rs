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
    /// Whether `effect` is on. Low quality never has bloom.
    pub(super) fn has(self, effect: Effect) -> bool {
        self.effects.has(effect) && (effect != Effect::Bloom || self.quality != Quality::Low)
    }

    /// The MSAA sample count. A debug view has one sample, because a blend would spoil its values.
    pub(super) fn samples(self) -> u32 {
        if self.has(Effect::Msaa) && self.debug.is_none() { self.quality.samples() } else { 1 }
    }
}
