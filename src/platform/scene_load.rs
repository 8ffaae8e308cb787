//! Builds a city and its stage on another thread, so that the window never freezes.

use std::sync::Arc;

use anyhow::Result;

use super::display::Display;
use crate::assets::Problem;
use crate::city::City;
use crate::game::Opening;
use crate::game::Profile;
use crate::loading::{BackgroundTask, GpuScene, LoadReport};

pub struct SceneLoad {
    /// What to do in the city. `None` if it is the same city, at another quality.
    pub opening: Option<Opening>,
    pub task: BackgroundTask<Result<Loaded>>,
}

pub type Loaded = (Arc<City>, GpuScene, LoadReport);

impl SceneLoad {
    pub fn start(
        display: &Display,
        profile: &Profile,
        opening: Option<Opening>,
        city: impl FnOnce() -> Arc<City> + Send + 'static,
    ) -> Self {
        let (gpu, format, mut look) =
            (display.gpu.clone(), display.format(), profile.scene_options());
        let (quality, asked_for) =
            (profile.quality(&gpu), opening.is_some() && look.sky == profile.scene.sky);
        let task = BackgroundTask::start(move |progress| {
            progress(0.03, "Building the city");
            let (city, shaders) = (city(), look.shaders.take());
            let (mut stage, mut report) =
                match GpuScene::new(&gpu, &look, quality, format, city.clone(), progress) {
                    // A sky that was only remembered may have gone since, and that must not stop the game.
                    Err(error) if !asked_for && let Some(sky) = look.sky.take() => {
                        let (stage, mut report) =
                            GpuScene::new(&gpu, &look, quality, format, city.clone(), progress)?;
                        report.problems.push(Problem::error(&sky, &error));
                        (stage, report)
                    }
                    staged => staged?,
                };
            // Nor must a shader that is in the middle of being edited.
            if let Some(folder) = shaders
                && let Err(error) = stage.load_shaders(&folder)
            {
                report.problems.push(Problem::error(&folder, &error));
            }
            Ok((city, stage, report))
        });
        Self { opening, task }
    }
}
