//! A game together with its scene on the GPU: draws its frames, and rebuilds its renderer when the
//! quality changes.

use std::time::{Duration, Instant};

use super::display::Display;
use super::dynamic_resolution::{DynamicResolution, target_frame_time};
use super::gui::Gui;
use super::hot_reload::HotReload;
use super::scene_load::{self, LoadedCity, SceneLoad};
use super::screenshot;
use crate::city::CityId;
use crate::game::{Game, GameContext, GameEvent};
use crate::loading::GpuScene;
use crate::render::GpuTimer;
use crate::ui;

pub struct LoadedGame {
    pub game: Game,
    scene: GpuScene,
    /// Builds the scene at a new quality. The old scene is drawn until the new one is ready.
    rebuild: Option<SceneLoad>,
    /// The `ready` event is due after the first frame of each new scene.
    is_scene_new: bool,
    dynamic_resolution: DynamicResolution,
}

impl LoadedGame {
    pub fn new(game: Game, scene: GpuScene) -> Self {
        Self {
            game,
            scene,
            rebuild: None,
            is_scene_new: true,
            dynamic_resolution: DynamicResolution::default(),
        }
    }

    /// Starts to build the scene again, at the quality in the settings.
    pub fn start_rebuild(&mut self, display: &Display) {
        let GameContext { session, profile, .. } = &self.game.context;
        let city = session.city.clone();
        self.rebuild = Some(scene_load::start(display, profile, false, || city));
    }

    /// Swaps in whatever has finished loading. A hot reload waits for a rebuild, because it would
    /// otherwise go to the scene that is about to be replaced.
    pub fn update_scene(&mut self, hot_reload: &mut HotReload, frame_time: Duration) {
        self.scene.set_debug_view(self.game.context.profile.scene.debug);
        let Some(rebuild) = &self.rebuild else {
            return hot_reload.update(&mut self.scene, &mut self.game, frame_time);
        };
        match rebuild.take() {
            None => return,
            Some(Ok(LoadedCity { scene, report, measured, .. })) => {
                (self.scene, self.is_scene_new) = (scene, true);
                self.game.renderer_rebuilt(report);
                measured
                    .into_iter()
                    .for_each(|it| self.game.context.profile.keep_measured_quality(it));
            }
            Some(Err(error)) => self.game.renderer_rebuild_failed(error),
        }
        self.rebuild = None;
    }

    /// Only frames of play are judged, because a window in the background is slow on purpose.
    pub fn update_render_scale(&mut self, display: &Display, frame_time: Duration) {
        let settings = self.game.settings();
        if !settings.adaptive_scale {
            self.dynamic_resolution = DynamicResolution::default();
        } else if self.game.wants_cursor() {
            let target = target_frame_time(settings, display.refresh_interval());
            self.dynamic_resolution.record_frame(frame_time, target);
        }
        self.scene.renderer.scale =
            settings.render_scale.fraction() as f32 * self.dynamic_resolution.scale;
    }

    /// Draws the scene and the interface, and times each stage for the profiler. Returns false if
    /// the window had nothing to draw to.
    pub fn draw(&mut self, display: &mut Display, gui: &mut Gui) -> bool {
        let Self { game, scene, rebuild, .. } = self;
        let mut lap_start = Instant::now();
        let mut lap = || std::mem::replace(&mut lap_start, Instant::now()).elapsed();
        let Some(texture) = display.acquire() else { return false };
        let target = Display::view_of(&texture);
        game.profiler.frame_stats.note_stage("wait", lap());

        let frame = scene.adapt(game.frame());
        game.profiler.frame_stats.note_stage("view", lap());

        let renderer = &mut scene.renderer;
        renderer.look_params = game.look_params();
        renderer.set_effects(game.context.profile.scene.effects);
        renderer.timer = match game.profiler.is_shown() {
            true => renderer.timer.take().or_else(|| GpuTimer::new(&display.gpu)),
            false => None,
        };
        renderer.inspection = game.profiler.inspection();
        let cost = renderer.draw(&frame, &target);
        game.profiler.note_cost(&cost, scene);
        game.profiler.inspect(scene, &frame, display.size(), &mut game.context);
        // The renderer times its own stages, so this lap is discarded.
        lap();

        let progress = rebuild.as_ref().map(|load| load.progress().0).or(scene.reload_progress());
        let interface_scale = game.settings().interface_scale.fraction();
        gui.draw(&target, interface_scale, !game.wants_cursor(), |ui| {
            game.paint(ui);
            if let Some(fraction) = progress {
                ui::paint_progress_line(ui.painter(), fraction);
            }
        });
        game.profiler.frame_stats.note_stage("interface", lap());

        display.present(texture);
        game.profiler.frame_stats.note_stage("present", lap());
        true
    }

    /// If this frame was the first of a new scene, frees the last one's memory and reports `ready`.
    pub fn finish_first_frame(&mut self) {
        if std::mem::take(&mut self.is_scene_new) {
            super::memory::release_freed_memory();
            let CityId { seed, edition, .. } = self.game.context.session.city.id;
            self.game.context.feedback.events.log(GameEvent::Ready { seed, edition });
        }
    }

    /// Renders the scene again without the interface, and saves the picture.
    pub fn save_screenshot(&mut self, display: &Display) {
        let frame = self.scene.adapt(self.game.frame());
        let still = self.scene.renderer.still(&frame, display.size());
        let GameContext { profile, feedback, .. } = &mut self.game.context;
        match still.and_then(|still| screenshot::save(&still, profile.folders.data.as_deref())) {
            Ok(path) => feedback.announce(
                format!("Saved {}", path.display()),
                GameEvent::Screenshot { file: path.to_string_lossy().into() },
            ),
            Err(error) => feedback.warn(error.context("the screenshot was not saved")),
        }
    }
}
