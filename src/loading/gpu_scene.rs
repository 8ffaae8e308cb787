//! A city dressed, lit and handed to the renderer, and dressed again while it is drawn.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::{BackgroundTask, LoadReport, ProgressReporter, SceneBuilder};
use crate::assets::AssetFolder;
use crate::city::City;
use crate::files;
use crate::frame::{DebugView, Effects, Frame};
use crate::render::{Gpu, Options, Quality, Renderer, Sources, Swap};
use crate::view;

/// How a city is to look.
#[derive(Clone, Default)]
pub struct SceneOptions {
    pub folder: AssetFolder,
    /// Where baked assets are kept.
    pub cache: Option<PathBuf>,
    pub sky: Option<PathBuf>,
    /// A folder of WGSL, to use in place of what is compiled in.
    pub shaders: Option<PathBuf>,
    pub effects: Effects,
    pub debug: Option<DebugView>,
}

pub struct GpuScene {
    pub renderer: Renderer,
    /// The assets may have changed since they were last looked at.
    pub is_stale: bool,
    /// It is here, or else away on `task`.
    scene_builder: Option<SceneBuilder>,
    task: Option<BackgroundTask<(SceneBuilder, Refreshed)>>,
    debug: Option<DebugView>,
}

/// A file that `folder` lacks is the one compiled in.
pub fn read_shaders(folder: &Path) -> Result<Sources> {
    std::fs::read_dir(folder).map_err(|error| files::describe_io_error(folder, &error))?;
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

type Refreshed = Result<(Swap, LoadReport)>;

impl GpuScene {
    pub fn new(
        gpu: &Gpu,
        look: &SceneOptions,
        quality: Quality,
        format: wgpu::TextureFormat,
        city: Arc<City>,
        progress: ProgressReporter,
    ) -> Result<(Self, LoadReport)> {
        let SceneOptions { effects, debug, .. } = *look;
        let mut scene_builder = SceneBuilder::new(gpu, city, look, quality);
        let (swap, report) = scene_builder.refresh(look.sky.as_deref(), progress)?;
        progress(0.85, "Casting the shadows");
        let resident = swap.whole().context("the city was not wholly dressed")?;
        let mut renderer =
            Renderer::new(gpu, Options { quality, effects, debug, format }, resident);
        renderer.look_params = report.look_params;
        let mut stage = Self {
            renderer,
            is_stale: false,
            scene_builder: Some(scene_builder),
            task: None,
            debug,
        };
        look.shaders.iter().try_for_each(|folder| stage.load_shaders(folder))?;
        stage.renderer.relight();
        gpu.check()?;
        Ok((stage, report))
    }

    pub fn load_shaders(&mut self, folder: &Path) -> Result<()> {
        self.renderer
            .set_sources(read_shaders(folder)?)
            .with_context(|| folder.display().to_string())
    }

    /// Swaps in what has been rebuilt, and starts on whatever has changed since. It never waits.
    pub fn keep_up(&mut self, sky: impl FnOnce() -> Option<PathBuf>) -> Option<Result<LoadReport>> {
        if let Some(mut scene_builder) =
            self.scene_builder.take_if(|_| std::mem::take(&mut self.is_stale))
        {
            let sky = sky();
            self.task = Some(BackgroundTask::start(move |progress| {
                let refreshed = scene_builder.refresh(sky.as_deref(), progress);
                (scene_builder, refreshed)
            }));
        }
        let (scene_builder, refreshed) = self.task.as_ref()?.take()?;
        (self.scene_builder, self.task) = (Some(scene_builder), None);
        Some(refreshed.map(|(swap, report)| {
            self.renderer.swap(swap);
            report
        }))
    }

    /// The share that is done, while it is being dressed again.
    pub fn progress(&self) -> Option<f32> {
        self.task.as_ref().map(|task| task.progress().0)
    }

    /// `frame` as this stage shows it.
    pub fn adapt(&self, mut frame: Frame) -> Frame {
        if self.debug == Some(DebugView::Layers) {
            view::paint_movers(&mut frame);
        }
        frame
    }
}
