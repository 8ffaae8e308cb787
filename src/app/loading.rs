//! Builds a city and its stage on another thread, so that the window never freezes.

use std::sync::Arc;

use anyhow::Result;

use super::display::Display;
use super::dresser::Briefing;
use super::errand::Errand;
use super::profile::Profile;
use super::{Opening, Stage};
use crate::assets::Problem;
use crate::city::City;

pub struct Loading {
    /// What to do in the city. `None` if it is the same city, at another quality.
    pub opening: Option<Opening>,
    pub errand: Errand<Result<Loaded>>,
}

pub type Loaded = (Arc<City>, Stage, Briefing);

impl Loading {
    pub fn start(
        display: &Display,
        profile: &Profile,
        opening: Option<Opening>,
        city: impl FnOnce() -> Arc<City> + Send + 'static,
    ) -> Self {
        let (gpu, format, mut look) = (display.gpu.clone(), display.format(), profile.look());
        let (quality, asked_for) =
            (profile.quality(&gpu), opening.is_some() && look.sky == profile.launch.look.sky);
        let errand = Errand::start(move |progress| {
            progress(0.03, "Building the city");
            let (city, shaders) = (city(), look.shaders.take());
            let (mut stage, mut briefing) =
                match Stage::new(&gpu, &look, quality, format, city.clone(), progress) {
                    // A sky that was only remembered may have gone since, and that must not stop the game.
                    Err(error) if !asked_for && let Some(sky) = look.sky.take() => {
                        let (stage, mut briefing) =
                            Stage::new(&gpu, &look, quality, format, city.clone(), progress)?;
                        briefing.problems.push(Problem::error(&sky, &error));
                        (stage, briefing)
                    }
                    staged => staged?,
                };
            // Nor must a shader that is in the middle of being edited.
            if let Some(folder) = shaders
                && let Err(error) = stage.load_shaders(&folder)
            {
                briefing.problems.push(Problem::error(&folder, &error));
            }
            Ok((city, stage, briefing))
        });
        Self { opening, errand }
    }
}
