//! Gets from the renderer what the profiler's tabs show: the draws, a pixel, the effects' costs and
//! the textures.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use anyhow::Result;
use glam::{UVec2, Vec2};

use crate::frame::{Effect, Frame};
use crate::loading::{GpuScene, PixelDescription};
use crate::render::{Capture, EffectCost, TextureId, TextureInfo};
use crate::ui::{ProfilerState, ProfilerTab};

/// While the game runs, what is shown is read again this often. Each reading stalls a frame.
const REFRESH_INTERVAL: Duration = Duration::from_secs(2);
/// A frozen frame is captured this many times, for steadier times.
const FROZEN_CAPTURES: usize = 3;
/// The longest side of the picture of a texture (pixels).
const PICTURE_SIDE: u32 = 512;

#[derive(Default)]
pub struct Inspector {
    pub capture: Capture,
    pub textures: Vec<TextureInfo>,
    pub effect_costs: Vec<(Effect, EffectCost)>,
    /// The effects that are still to be measured, one in each frame.
    pub unmeasured: VecDeque<Effect>,
    pub pixel: Option<PixelDescription>,
    /// A click that has not been answered yet, from (0, 0) at the top left to (1, 1).
    pub click: Option<Vec2>,
    /// What was last read, and when.
    last_read: Option<(Subject, Instant)>,
}

#[derive(Clone, Copy, PartialEq)]
struct Subject {
    /// `None` stands for the draws.
    texture: Option<TextureId>,
    size: UVec2,
}

impl Inspector {
    /// Has everything read again, because what is drawn has changed.
    pub fn invalidate(&mut self) {
        (self.last_read, self.pixel) = (None, None);
        self.effect_costs.clear();
    }

    /// Measures the next effect that is waiting, if there is one.
    pub fn measure_effect(
        &mut self,
        scene: &mut GpuScene,
        frame: &Frame,
        size: UVec2,
    ) -> Result<Option<(Effect, EffectCost)>> {
        let Some(effect) = self.unmeasured.pop_front() else { return Ok(None) };
        let cost = scene.renderer.effect_cost(frame, size, effect)?;
        self.effect_costs.retain(|(known, _)| *known != effect);
        self.effect_costs.push((effect, cost));
        Ok(Some((effect, cost)))
    }

    /// Reads what the open tab shows, if that is missing or old. Returns true if it read anything.
    pub fn refresh(
        &mut self,
        state: &mut ProfilerState,
        scene: &mut GpuScene,
        frame: &Frame,
        size: UVec2,
        is_frozen: bool,
    ) -> Result<bool> {
        let texture = match state.tab {
            ProfilerTab::Frame | ProfilerTab::Effects => return Ok(false),
            ProfilerTab::Draws => None,
            ProfilerTab::Textures => Some(state.texture),
        };
        let renderer = &mut scene.renderer;
        let subject = Subject { texture, size };
        if self.last_read.is_some_and(|(last, at)| {
            last == subject && (is_frozen || at.elapsed() < REFRESH_INTERVAL)
        }) {
            return Ok(false);
        }
        self.last_read = Some((subject, Instant::now()));
        if texture.is_none() {
            self.capture =
                renderer.capture(frame, size, if is_frozen { FROZEN_CAPTURES } else { 1 })?;
            return Ok(true);
        }
        self.textures = renderer.textures();
        let chosen =
            self.textures.iter().find(|it| it.kind == state.texture.kind).or(self.textures.first());
        if let Some(info) = chosen {
            state.texture = info.nearest(state.texture);
            state.set_picture(&renderer.read_texture(state.texture, PICTURE_SIDE)?);
        }
        Ok(true)
    }
}
