//! A city that is loaded on the GPU and ready to draw, and the reloading of its assets.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::{BackgroundTask, LoadReport, ProgressReporter, Reload, SceneBuilder};
use crate::assets::{AssetFolder, Problem, Selection};
use crate::city::{City, CourseSky};
use crate::files;
use crate::frame::{DebugView, Effects, Frame};
use crate::render::{Gpu, Options, Quality, Renderer, Sources, Swap};
use crate::view::{self, Picker};

/// Where a scene's assets and shaders come from, and which effects it is drawn with.
#[derive(Clone, Default)]
pub struct SceneOptions {
    pub folder: AssetFolder,
    /// Where baked assets are kept.
    pub cache: Option<PathBuf>,
    pub selection: Selection,
    /// A folder of WGSL files to use in place of the built-in shaders.
    pub shaders: Option<PathBuf>,
    pub effects: Effects,
    pub debug: Option<DebugView>,
}

impl SceneOptions {
    /// These options, with a course's sky. A course under the default sky leaves the
    /// choice open, so that the sky in an artist's folder is shown.
    pub fn under(mut self, sky: CourseSky) -> Self {
        self.selection.course_sky = (sky != CourseSky::default()).then(|| sky.name().into());
        self
    }
}

pub struct GpuScene {
    pub renderer: Renderer,
    /// `None` while `reload` is using the builder.
    builder: Option<SceneBuilder>,
    reload: Option<BackgroundTask<FinishedReload>>,
    debug: Option<DebugView>,
    pub(super) city: Arc<City>,
    pub(super) picker: Arc<Picker>,
}

/// A reload hands the builder back, together with the resources that changed.
type FinishedReload = (SceneBuilder, Result<(Swap, LoadReport)>);

impl GpuScene {
    /// Loads everything, which takes seconds. If the GPU fails, for instance by running out of
    /// memory, the error is returned and any other scene on the same device can still be drawn.
    pub fn new(
        gpu: &Gpu,
        options: &SceneOptions,
        quality: Quality,
        format: wgpu::TextureFormat,
        city: Arc<City>,
        progress: ProgressReporter,
    ) -> Result<(Self, LoadReport)> {
        let SceneOptions { effects, debug, .. } = *options;
        catch_gpu_errors(gpu, || {
            let mut builder = SceneBuilder::new(gpu, city.clone(), options, quality);
            let (resources, mut report) =
                builder.build(Reload::Files, &options.selection, progress)?;
            progress(0.85, "Casting the shadows");
            let resources = resources.whole().context("a part of the scene was not built")?;
            let mut renderer =
                Renderer::new(gpu, Options { quality, effects, debug, format }, resources);
            renderer.look_params = report.look.as_ref().map(|look| look.params).unwrap_or_default();
            let warning = |cause| Problem::warning(Path::new(&gpu.name()), cause);
            report.problems.extend(renderer.omissions().into_iter().map(warning));
            let picker = report.picker.clone();
            let mut scene =
                Self { renderer, builder: Some(builder), reload: None, debug, city, picker };
            if let Some(folder) = &options.shaders {
                scene.load_shaders(folder)?;
            }
            gpu.upload(|| scene.renderer.relight());
            Ok((scene, report))
        })
    }

    pub fn load_shaders(&mut self, folder: &Path) -> Result<()> {
        self.renderer
            .set_sources(read_shaders(folder)?)
            .with_context(|| folder.display().to_string())
    }

    /// The layers view draws other pieces, so a change to it or from it needs a reload as well.
    pub fn set_debug_view(&mut self, debug: Option<DebugView>) {
        self.debug = debug;
        self.renderer.set_debug_view(debug);
    }

    /// Starts to rebuild and upload, in the background, whatever has changed. Does nothing if a
    /// reload is already under way.
    pub fn start_reload(&mut self, reload: Reload, selection: Selection) {
        let Some(mut builder) = self.builder.take() else { return };
        builder.set_debug_view(self.debug);
        self.reload = Some(BackgroundTask::start(move |progress| {
            let changes = builder.build(reload, &selection, progress);
            (builder, changes)
        }));
    }

    /// If a reload has finished, gives its resources to the renderer and returns its report.
    pub fn finish_reload(&mut self) -> Option<Result<LoadReport>> {
        let (builder, changes) = self.reload.as_ref()?.take()?;
        (self.builder, self.reload) = (Some(builder), None);
        Some(changes.map(|(resources, report)| {
            self.renderer.swap(resources);
            self.picker = report.picker.clone();
            report
        }))
    }

    /// The fraction of the reload that is done, or `None` if no reload is under way.
    pub fn reload_progress(&self) -> Option<f32> {
        self.reload.as_ref().map(|task| task.progress().0)
    }

    /// Gives `frame` the look's ball and cars and the sky's rain, or recolours its moving things for
    /// the layers view.
    pub fn adapt(&self, mut frame: Frame) -> Frame {
        if self.debug == Some(DebugView::Layers) {
            view::paint_movers(&mut frame);
            return frame;
        }
        let props = &self.picker.props;
        props.ball.iter().for_each(|ball| ball.replace_ball(&mut frame));
        frame.movers.iter_mut().for_each(|item| props.replace_car(item));
        if self.renderer.is_raining() {
            view::add_rain(&mut frame);
        }
        frame
    }
}

/// Reads the WGSL files in `folder`. For any file that the folder lacks, the built-in one is used.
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
        "{}: it has none of the game's .wgsl files; write them with `grapnel shaders --out DIR`",
        folder.display()
    );
    Ok(sources)
}

/// Runs `work` in wgpu error scopes, and returns any GPU error that it causes on this thread.
/// Outside a scope, such an error would mark the whole device as failed and end the game.
pub(super) fn catch_gpu_errors<T>(gpu: &Gpu, work: impl FnOnce() -> Result<T>) -> Result<T> {
    use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
    let scopes = [Validation, Internal, OutOfMemory].map(|kind| gpu.device.push_error_scope(kind));
    let outcome = work();
    // Scopes are popped innermost first. That puts a lack of memory before the errors it causes.
    let errors: Vec<_> =
        scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
    if let Some(error) = errors.first() {
        bail!("{} failed; try a lower --quality or --size: {error}", gpu.name());
    }
    gpu.check()?;
    outcome
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gpu_error_during_a_load_is_returned_and_leaves_the_device_usable() {
        let gpu = Gpu::headless().unwrap();
        let too_large = wgpu::BufferDescriptor {
            label: Some("too large"),
            size: 1 << 62,
            usage: wgpu::BufferUsages::VERTEX,
            mapped_at_creation: false,
        };
        let error = catch_gpu_errors(&gpu, || Ok(gpu.device.create_buffer(&too_large)));
        assert!(error.unwrap_err().to_string().contains("too large"));
        gpu.finish().unwrap();
    }
}
