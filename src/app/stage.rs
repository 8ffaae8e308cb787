//! A city dressed, lit and handed to the renderer.

use std::path::PathBuf;

use anyhow::Result;
use glam::Vec3;

use crate::assets::{Bake, Folder, Problem, Surfaces, sky};
use crate::city::City;
use crate::frame::{DebugView, Effect, Effects, Frame};
use crate::render::{Gpu, Options, Quality, Renderer};
use crate::view;

/// How a city is to look.
#[derive(Clone, Default)]
pub struct Look {
    pub folder: Folder,
    pub sky: Option<PathBuf>,
    pub effects: Effects,
    pub debug: Option<DebugView>,
}

pub struct Stage {
    pub renderer: Renderer,
    pub to_sun: Vec3,
    /// What was wrong with assets that have been done without.
    pub problems: Vec<Problem>,
    debug: Option<DebugView>,
}

impl Stage {
    /// `progress` is told the share that is done, and what comes next.
    pub fn new(
        gpu: &Gpu,
        look: &Look,
        quality: Quality,
        format: wgpu::TextureFormat,
        city: &City,
        progress: &dyn Fn(f32, &'static str),
    ) -> Result<Self> {
        let Look { effects, debug, .. } = *look;
        let bake = Bake {
            size: quality.texture_size(),
            storey: view::STOREY,
            fold_variance: effects.has(Effect::Variance),
        };
        let mut problems = Vec::new();
        progress(0.1, "Lighting the sky");
        let sky = sky::choose(&look.folder, look.sky.as_deref(), 4 * bake.size, &mut problems)?;
        progress(0.3, "Painting the windows");
        let surfaces = Surfaces::bake(&look.folder, bake, &mut problems);
        progress(0.7, "Bouncing the light");
        let scene = view::scene(city, &surfaces, debug);
        progress(0.85, "Casting the shadows");
        let renderer = Renderer::new(
            gpu,
            Options { quality, effects, debug, format },
            &sky,
            &surfaces,
            &scene,
        );
        gpu.check()?;
        Ok(Self { renderer, to_sun: sky.sun_direction, problems, debug })
    }

    /// `frame` as this stage shows it.
    pub fn adapt(&self, mut frame: Frame) -> Frame {
        if self.debug == Some(DebugView::Layers) {
            view::paint_movers(&mut frame);
        }
        frame
    }
}
