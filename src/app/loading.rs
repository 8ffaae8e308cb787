//! Builds a city and its stage on another thread, so that the window never freezes.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use anyhow::Result;

use super::display::Display;
use super::profile::Profile;
use super::{Opening, Stage};
use crate::assets::Problem;
use crate::city::City;

pub struct Loading {
    /// What to do in the city. `None` if it is the same city, dressed anew.
    pub opening: Option<Opening>,
    work: JoinHandle<Result<(Arc<City>, Stage)>>,
    progress: Arc<Mutex<(f32, &'static str)>>,
}

impl Loading {
    pub fn start(
        display: &Display,
        profile: &Profile,
        opening: Option<Opening>,
        city: impl FnOnce() -> Arc<City> + Send + 'static,
    ) -> Self {
        let (gpu, format, mut look) = (display.gpu.clone(), display.format(), profile.look());
        let (quality, asked_for) =
            (profile.quality(gpu.is_software()), look.sky == profile.launch.look.sky);
        let progress = Arc::new(Mutex::new((0.03, "Building the city")));
        let shared = progress.clone();
        let work = thread::spawn(move || {
            let city = city();
            let tell = |share, doing| {
                *shared.lock().unwrap_or_else(PoisonError::into_inner) = (share, doing)
            };
            let stage = match Stage::new(&gpu, &look, quality, format, &city, &tell) {
                // A sky that was only remembered may have gone since, and that must not stop the game.
                Err(error) if !asked_for && let Some(sky) = look.sky.take() => {
                    let mut stage = Stage::new(&gpu, &look, quality, format, &city, &tell)?;
                    stage.problems.push(Problem::error(&sky, &error));
                    stage
                }
                stage => stage?,
            };
            Ok((city, stage))
        });
        Self { opening, work, progress }
    }

    /// The share that is done, and what is being done now.
    pub fn progress(&self) -> (f32, &'static str) {
        *self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn is_finished(&self) -> bool {
        self.work.is_finished()
    }

    pub fn finish(self) -> Result<(Arc<City>, Stage)> {
        self.work.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
