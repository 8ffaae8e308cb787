//! Watches the assets and the shaders, and has the stage follow them.

use std::path::Path;
use std::time::Duration;

use crate::files::Watch;
use crate::game::{Game, GameEvent};
use crate::loading::{GpuScene, SceneOptions};

pub struct HotReload {
    /// On the assets folder, and on a sky that lies outside it.
    assets: Vec<Watch>,
    shaders: Option<Watch>,
    /// The time of the last frame before the assets changed, and of the longest since.
    usual_frame: Duration,
    longest_frame: Duration,
}

impl HotReload {
    /// It starts before anything is read, so that no change can fall between.
    pub fn new(look: &SceneOptions, mistakes: &mut Vec<String>) -> Self {
        let mut watch = |path: &Path| {
            Watch::new(path).map_err(|error| mistakes.push(format!("{error:#}"))).ok()
        };
        let assets = look
            .folder
            .ensure_exists()
            .into_iter()
            .chain(look.sky.as_deref().filter(|sky| sky.is_file()));
        Self {
            assets: assets.filter_map(&mut watch).collect(),
            shaders: look.shaders.as_deref().and_then(watch),
            usual_frame: Duration::ZERO,
            longest_frame: Duration::ZERO,
        }
    }

    /// Once a frame. The last one took `elapsed`.
    pub fn follow(&mut self, stage: &mut GpuScene, game: &mut Game, elapsed: Duration) {
        let changed = game
            .context
            .profile
            .scene
            .shaders
            .as_deref()
            .filter(|_| self.shaders.as_mut().is_some_and(Watch::has_changed));
        match changed.map(|folder| stage.load_shaders(folder)) {
            None => {}
            Some(Ok(())) => {
                game.context.feedback.announce("Shaders reloaded", GameEvent::ShadersReloaded)
            }
            Some(Err(error)) => {
                game.context.feedback.warn(format_args!("{error:#}. The last good shaders stay"))
            }
        }

        if stage.progress().is_some() {
            self.longest_frame = self.longest_frame.max(elapsed);
        } else {
            (self.usual_frame, self.longest_frame) = (elapsed, elapsed);
        }
        self.assets.iter_mut().for_each(|watch| stage.is_stale |= watch.has_changed());
        match stage.keep_up(|| game.context.profile.scene_options().sky) {
            None => {}
            Some(Ok(report)) => {
                let event = GameEvent::Reloaded {
                    baked: report.baked,
                    frame_ms: self.usual_frame.as_millis() as u64,
                    longest_frame_ms: self.longest_frame.as_millis() as u64,
                    hash: crate::math::hex(game.context.session.state.hash()),
                };
                game.assets_loaded(report, false);
                game.context.feedback.events.log(event);
            }
            Some(Err(error)) => game.context.feedback.warn(error),
        }
    }
}
