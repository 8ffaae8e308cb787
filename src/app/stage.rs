//! A city dressed, lit and handed to the renderer, and dressed again while it is drawn.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::dresser::{Briefing, Dresser};
use super::errand::{Errand, Progress};
use crate::assets::Folder;
use crate::city::City;
use crate::files;
use crate::frame::{DebugView, Effects, Frame};
use crate::render::{Gpu, Options, Quality, Renderer, Sources, Swap};
use crate::view;

/// How a city is to look.
#[derive(Clone, Default)]
pub struct Look {
    pub folder: Folder,
    /// Where baked assets are kept.
    pub cache: Option<PathBuf>,
    pub sky: Option<PathBuf>,
    /// A folder of WGSL, to use in place of what is compiled in.
    pub shaders: Option<PathBuf>,
    pub effects: Effects,
    pub debug: Option<DebugView>,
}

pub struct Stage {
    pub renderer: Renderer,
    /// The assets may have changed since they were last looked at.
    pub is_stale: bool,
    /// It is here, or else away on `errand`.
    dresser: Option<Dresser>,
    errand: Option<Errand<(Dresser, Refreshed)>>,
    debug: Option<DebugView>,
}

/// A file that `folder` lacks is the one compiled in.
pub fn read_shaders(folder: &Path) -> Result<Sources> {
    std::fs::read_dir(folder).map_err(|error| files::describe(folder, &error))?;
    let mut found = false;
    let sources = Sources::replacing(|name| {
        let path = Some(folder.join(name)).filter(|path| path.exists());
        found |= path.is_some();
        path.map(|path| files::read_text(&path).map(|text| (path, text))).transpose()
    })?;
    ensure!(
        found,
        "{}: it has none of the game's .wgsl files; name a copy of shaders/",
        folder.display()
    );
    Ok(sources)
}

type Refreshed = Result<(Swap, Briefing)>;

impl Stage {
    pub fn new(
        gpu: &Gpu,
        look: &Look,
        quality: Quality,
        format: wgpu::TextureFormat,
        city: Arc<City>,
        progress: Progress,
    ) -> Result<(Self, Briefing)> {
        let Look { effects, debug, .. } = *look;
        let mut dresser = Dresser::new(gpu, city, look, quality);
        let (swap, briefing) = dresser.refresh(look.sky.as_deref(), progress)?;
        progress(0.85, "Casting the shadows");
        let resident = swap.whole().context("the city was not wholly dressed")?;
        let mut renderer =
            Renderer::new(gpu, Options { quality, effects, debug, format }, resident);
        renderer.mood = briefing.mood;
        let mut stage =
            Self { renderer, is_stale: false, dresser: Some(dresser), errand: None, debug };
        look.shaders.iter().try_for_each(|folder| stage.load_shaders(folder))?;
        stage.renderer.relight();
        gpu.check()?;
        Ok((stage, briefing))
    }

    pub fn load_shaders(&mut self, folder: &Path) -> Result<()> {
        self.renderer
            .set_sources(read_shaders(folder)?)
            .with_context(|| folder.display().to_string())
    }

    /// Swaps in what has been rebuilt, and starts on whatever has changed since. It never waits.
    pub fn keep_up(&mut self, sky: impl FnOnce() -> Option<PathBuf>) -> Option<Result<Briefing>> {
        if let Some(mut dresser) = self.dresser.take_if(|_| std::mem::take(&mut self.is_stale)) {
            let sky = sky();
            self.errand = Some(Errand::start(move |progress| {
                let refreshed = dresser.refresh(sky.as_deref(), progress);
                (dresser, refreshed)
            }));
        }
        let (dresser, refreshed) = self.errand.as_ref()?.take()?;
        (self.dresser, self.errand) = (Some(dresser), None);
        Some(refreshed.map(|(swap, briefing)| {
            self.renderer.swap(swap);
            briefing
        }))
    }

    /// The share that is done, while it is being dressed again.
    pub fn progress(&self) -> Option<f32> {
        self.errand.as_ref().map(|errand| errand.progress().0)
    }

    /// `frame` as this stage shows it.
    pub fn adapt(&self, mut frame: Frame) -> Frame {
        if self.debug == Some(DebugView::Layers) {
            view::paint_movers(&mut frame);
        }
        frame
    }
}
