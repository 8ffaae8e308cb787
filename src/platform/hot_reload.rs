//! Reloads assets and shaders while the game runs.
//!
//! Every asset reload takes the same path, whether a file changed, the sky setting changed or an
//! import finished: `request_assets`, then a build and an upload in the background, then a swap
//! between two frames, then a report to the game. An edit in the studio takes it too, by
//! `request_look`, but reads no file.

use std::path::Path;
use std::time::Duration;

use crate::files::Watch;
use crate::game::{Game, GameEvent};
use crate::loading::{GpuScene, Reload, SceneOptions};

pub struct HotReload {
    /// These watch the assets folder, and a sky file that lies outside it.
    asset_watches: Vec<Watch>,
    shader_watch: Option<Watch>,
    /// A reload has been requested and has not started yet.
    is_requested: bool,
    is_look_requested: bool,
    /// The time of the last frame before the reload, and of the longest frame during it.
    frame_before: Duration,
    longest_frame: Duration,
}

impl HotReload {
    /// Call this before the first load, so that no change to a file is missed. A path that cannot
    /// be watched adds to `warnings`.
    pub fn new(options: &SceneOptions, warnings: &mut Vec<String>) -> Self {
        let mut watch = |path: &Path| {
            Watch::new(path).map_err(|error| warnings.push(format!("{error:#}"))).ok()
        };
        let sky_file = options.selection.sky.as_deref().filter(|sky| sky.is_file());
        let asset_paths = options.folder.ensure_exists().into_iter().chain(sky_file);
        Self {
            asset_watches: asset_paths.filter_map(&mut watch).collect(),
            shader_watch: options.shaders.as_deref().and_then(watch),
            is_requested: false,
            is_look_requested: false,
            frame_before: Duration::ZERO,
            longest_frame: Duration::ZERO,
        }
    }

    /// Asks for the assets to be read again. If a load is under way, the reload follows it.
    pub fn request_assets(&mut self) {
        self.is_requested = true;
    }

    /// Asks for the scene to be built from the look as the game has it.
    pub fn request_look(&mut self) {
        self.is_look_requested = true;
    }

    /// Call this once a frame. `frame_time` is how long the last frame took.
    pub fn update(&mut self, scene: &mut GpuScene, game: &mut Game, frame_time: Duration) {
        if self.shader_watch.as_mut().is_some_and(Watch::has_changed) {
            reload_shaders(scene, game);
        }
        let mut changed_paths = self.asset_watches.iter_mut().flat_map(Watch::take_changed_paths);
        if changed_paths.any(|path| !game.is_own_write(&path)) {
            self.request_assets();
        }

        if scene.reload_progress().is_some() {
            self.longest_frame = self.longest_frame.max(frame_time);
        } else {
            (self.frame_before, self.longest_frame) = (frame_time, frame_time);
        }
        match scene.finish_reload() {
            None => {}
            Some(Ok(report)) => {
                let event = GameEvent::Reloaded {
                    baked: report.baked,
                    frame_ms: self.frame_before.as_millis() as u64,
                    longest_frame_ms: self.longest_frame.as_millis() as u64,
                    hash: crate::math::hex(game.context.session.state.hash()),
                };
                game.assets_loaded(report, false);
                game.context.feedback.events.log(event);
                // Releasing memory has a thread of its own here, so that no frame of play waits for it.
                std::thread::spawn(super::memory::release_freed_memory);
            }
            Some(Err(error)) => game.context.feedback.warn(error),
        }

        if scene.reload_progress().is_none() {
            let reload = match std::mem::take(&mut self.is_requested) {
                true => Reload::Files,
                false if std::mem::take(&mut self.is_look_requested) => {
                    Reload::Look(game.shown_look().into())
                }
                false => return,
            };
            scene.start_reload(reload, game.context.profile.scene_options().selection);
        }
    }
}

fn reload_shaders(scene: &mut GpuScene, game: &mut Game) {
    let Some(folder) = &game.context.profile.scene.shaders else { return };
    match scene.load_shaders(folder) {
        Ok(()) => {
            game.profiler.restart();
            game.context.feedback.announce("Shaders reloaded", GameEvent::ShadersReloaded)
        }
        Err(error) => {
            game.context.feedback.warn(format_args!("{error:#}. The last good shaders stay"))
        }
    }
}
