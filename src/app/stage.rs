//! A city dressed, lit and handed to the renderer.

use std::path::PathBuf;

use anyhow::Result;
use glam::Vec3;

use crate::assets::{Assets, Bake, Folder, Problem};
use crate::city::City;
use crate::frame::{DebugView, Effect, Effects, Frame};
use crate::render::{Gpu, Options, Quality, Renderer};
use crate::view;

/// How a city is to look.
#[derive(Default)]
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
    pub fn new(
        gpu: &Gpu,
        look: &Look,
        quality: Quality,
        format: wgpu::TextureFormat,
        city: &City,
    ) -> Result<Self> {
        let Look { effects, debug, .. } = *look;
        let bake = Bake {
            size: quality.texture_size(),
            storey: view::STOREY,
            fold_variance: effects.has(Effect::Variance),
        };
        let assets = Assets::load(&look.folder, look.sky.as_deref(), bake)?;
        let scene = view::scene(city, &assets.surfaces, debug);
        let renderer = Renderer::new(
            gpu,
            Options { quality, effects, debug, format },
            &assets.sky,
            &assets.surfaces,
            &scene,
        );
        gpu.check()?;
        Ok(Self { renderer, to_sun: assets.sky.sun_direction, problems: assets.problems, debug })
    }

    /// `frame` as this stage shows it.
    pub fn adapt(&self, mut frame: Frame) -> Frame {
        if self.debug == Some(DebugView::Layers) {
            view::paint_movers(&mut frame);
        }
        frame
    }
}
