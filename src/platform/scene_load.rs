//! Loads a city's scene on a background thread, so that the window keeps drawing meanwhile.

use std::sync::Arc;

use anyhow::Result;

use super::display::Display;
use crate::assets::Problem;
use crate::city::City;
use crate::game::Profile;
use crate::loading::{BackgroundTask, GpuScene, LoadReport};
use crate::render::Quality;

pub type SceneLoad = BackgroundTask<Result<LoadedCity>>;

pub struct LoadedCity {
    pub city: Arc<City>,
    pub scene: GpuScene,
    pub report: LoadReport,
    /// The quality that was chosen by measuring the GPU, if the settings left it open.
    pub measured: Option<Quality>,
}

/// `make_city` runs on the background thread too. If `is_sky_required`, a sky that cannot be loaded
/// is an error; otherwise the default sky takes its place, and the report says why.
pub fn start(
    display: &Display,
    profile: &Profile,
    is_sky_required: bool,
    make_city: impl FnOnce() -> Arc<City> + Send + 'static,
) -> SceneLoad {
    let (gpu, format) = (display.gpu.clone(), display.format());
    let (mut options, chosen) = (profile.scene_options(), profile.quality(&gpu));
    BackgroundTask::start(move |progress| {
        let quality = match chosen {
            Some(quality) => quality,
            None => {
                progress(0.01, "Measuring the graphics card");
                crate::loading::measure_quality(&gpu)?
            }
        };
        progress(0.03, "Building the city");
        let city = make_city();
        let shaders = options.shaders.take();
        let load =
            |options: &_| GpuScene::new(&gpu, options, quality, format, city.clone(), progress);
        let (mut scene, mut report) = match load(&options) {
            Err(error) if !is_sky_required && let Some(sky) = options.selection.sky.take() => {
                let (scene, mut report) = load(&options)?;
                report.problems.push(Problem::error(&sky, &error));
                (scene, report)
            }
            loaded => loaded?,
        };
        // The shaders are loaded last, so that a half-edited one is a warning and not an error.
        if let Some(folder) = shaders
            && let Err(error) = scene.load_shaders(&folder)
        {
            report.problems.push(Problem::error(&folder, &error));
        }
        Ok(LoadedCity { city, scene, report, measured: chosen.is_none().then_some(quality) })
    })
}
