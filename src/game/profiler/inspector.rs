//! Gets from the renderer what the profiler's tabs show: the draws, a pixel and the textures.

use std::time::{Duration, Instant};

use anyhow::Result;
use glam::{UVec2, Vec2};

use crate::frame::Frame;
use crate::loading::{GpuScene, PixelDescription};
use crate::render::{Capture, TextureId, TextureInfo};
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
            ProfilerTab::Frame => return Ok(false),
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
