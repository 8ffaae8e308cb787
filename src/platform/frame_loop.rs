//! An open window, and one frame in it: load, poll the pads, advance the game, sound and draw.

use std::time::{Duration, Instant};

use anyhow::Result;
use glam::DVec2;
use winit::event_loop::ActiveEventLoop;

use super::display::Display;
use super::dynamic_resolution::DynamicResolution;
use super::hot_reload::HotReload;
use super::scene_load::{Loaded, SceneLoad};
use crate::game::{Carryover, Destination, Folders, Game, GameEvent, Launch, Profile, Request};

use super::screenshot;
use crate::city::{City, CityId};
use crate::files;
use crate::loading::GpuScene;
use crate::render::{GpuTimer, Still};
use crate::ui::{self, Layout, Overlay};

/// The time between frames while loading, or while nobody is looking.
const IDLE: Duration = Duration::from_millis(50);

pub struct FrameLoop {
    pub quitting: bool,
    loading: Option<SceneLoad>,
    playing: Option<(GpuScene, Game)>,
    /// For a game that is yet to be made: the player, and what they have to be told.
    waiting: Option<Carryover>,
    hot_reload: HotReload,
    dynamic_resolution: DynamicResolution,
    overlay: Overlay,
    display: Display,
    #[cfg(feature = "sound")]
    speaker: crate::audio::Speaker,
    #[cfg(feature = "pads")]
    pads: crate::platform::pad::Pads,
    pointer: Option<DVec2>,
    last_frame: Instant,

    has_drawn: bool,
}

impl FrameLoop {
    pub fn open(
        events: &ActiveEventLoop,
        launch: Launch,
        destination: Destination,
    ) -> Result<Self> {
        let display = Display::open(events, launch.size)?;
        let folders = Folders { data: files::data_folder(), cache: files::cache_folder() };
        let mut carryover = Carryover::new(&launch, folders, destination.city);
        let Carryover { profile, warnings, .. } = &mut carryover;
        for (key, letter) in super::keyboard_layout::letters().unwrap_or_default() {
            profile.labels.learn(key, letter);
        }
        Ok(Self {
            quitting: false,
            hot_reload: HotReload::new(&profile.scene_options(), warnings),
            dynamic_resolution: DynamicResolution::default(),
            loading: Some(travel(&display, profile, destination)),
            playing: None,
            waiting: Some(carryover),
            overlay: Overlay::new(&display.gpu, display.format()),
            display,
            #[cfg(feature = "sound")]
            speaker: crate::audio::Speaker::open(),
            #[cfg(feature = "pads")]
            pads: crate::platform::pad::Pads::new(),
            pointer: None,
            last_frame: Instant::now(),

            has_drawn: true,
        })
    }

    pub fn game(&mut self) -> Option<&mut Game> {
        self.playing.as_mut().map(|(_, game)| game)
    }

    pub fn set_hidden(&mut self, hidden: bool) {
        self.display.hidden = hidden;
        if let Some(game) = self.game().filter(|_| hidden) {
            game.interrupt();
        }
    }

    pub fn move_pointer(&mut self, pixels: DVec2) {
        let Some((_, game)) = &mut self.playing else { return };
        let layout = Layout::new(self.display.size(), game.settings().interface_scale.share());
        game.point(layout.pointer(pixels));
        let last = self.pointer.replace(pixels);
        if let Some(last) = last.filter(|&last| !self.display.is_recentring(last, pixels)) {
            game.move_mouse(pixels - last, false);
        }
        if !game.settings().raw_mouse {
            self.display.recentre(pixels);
        }
    }

    pub fn next_frame(&self) -> Instant {
        let is_watched = |game: &Game| {
            self.has_drawn && (self.display.window.has_focus() || game.wants_cursor())
        };
        match &self.playing {
            Some((_, game)) if is_watched(game) => {
                self.last_frame + game.settings().frame_interval()
            }
            _ => self.last_frame + IDLE,
        }
    }

    pub fn request_frame(&self) {
        self.display.window.request_redraw();
    }

    pub fn frame(&mut self) -> Result<()> {
        let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        let loaded = self.loading.as_ref().and_then(|loading| loading.task.take());
        let loaded = match (loaded, &mut self.playing) {
            (Some(Err(error)), Some((_, game))) => {
                game.renderer_rebuild_failed(error);
                self.loading = None;
                None
            }
            (loaded, _) => loaded.transpose()?.map(|loaded| self.arrive(loaded)),
        };
        if let Some((stage, game)) = &mut self.playing {
            if self.loading.is_none() {
                self.hot_reload.follow(stage, game, elapsed);
            }
            let began = Instant::now();
            #[cfg(feature = "pads")]
            self.pads.poll(game);
            game.advance(elapsed);
            game.profiler.frame_stats.note_frame(elapsed);
            game.profiler.frame_stats.note_stage("simulate", began.elapsed());
            self.display.obey(game.settings(), game.wants_cursor());
            #[cfg(feature = "pads")]
            if let Some(strength) = game.rumble() {
                self.pads.rumble(strength);
            }
            #[cfg(feature = "sound")]
            self.speaker.play(game.mix_state());
            game.context.feedback.cues.clear();
        }
        self.govern(elapsed);
        self.has_drawn = self.draw();
        if let Some(game) = self.game().filter(|_| loaded.is_some()) {
            let CityId { seed, edition, .. } = game.context.session.city.id;
            game.context.feedback.events.log(GameEvent::Ready { seed, edition });
        }
        self.serve_requests();
        self.display.gpu.check()
    }

    /// A window that is idling is slow on purpose, so only frames of play are judged.
    fn govern(&mut self, elapsed: Duration) {
        match &self.playing {
            Some((_, game)) if !game.settings().adaptive_scale => {
                self.dynamic_resolution = DynamicResolution::default()
            }
            Some((_, game)) if game.wants_cursor() => {
                let capped = game.settings().frame_interval();
                self.dynamic_resolution.note(elapsed, self.display.refresh_interval().max(capped));
            }
            _ => {}
        }
    }

    fn arrive(&mut self, (city, stage, report): Loaded) {
        let opening = self.loading.take().and_then(|loading| loading.opening);
        let game = match (self.waiting.take().zip(opening), self.playing.take()) {
            (Some((carryover, opening)), _) => {
                let mut game = Game::new(city, carryover, opening);
                game.assets_loaded(report, true);
                game
            }
            (None, Some((_, mut game))) => {
                game.renderer_rebuilt(report);
                game
            }
            (None, None) => return,
        };
        self.playing = Some((stage, game));
    }

    fn serve_requests(&mut self) {
        let Some((stage, game)) = &mut self.playing else { return };
        let mut destination = None;
        for request in std::mem::take(&mut game.context.requests) {
            match request {
                Request::Quit => self.quitting = true,
                Request::Travel(to) => destination = Some(to),
                Request::ReloadAssets => stage.is_stale = true,
                Request::OpenFile | Request::OpenFolder => {}
                Request::RebuildRenderer => {
                    let city = game.context.session.city.clone();
                    self.loading =
                        Some(SceneLoad::start(&self.display, &game.context.profile, None, || city));
                }
                Request::Screenshot => {
                    let still =
                        stage.renderer.still(&stage.adapt(game.frame()), self.display.size());
                    keep_screenshot(still, game);
                }
            }
        }
        game.flush_events();
        if let Some(destination) = destination {
            self.display.obey(game.settings(), false);
            #[cfg(feature = "sound")]
            self.speaker.play(Default::default());
            let city = destination.city;
            self.loading = Some(travel(&self.display, &game.context.profile, destination));
            self.waiting = self.playing.take().map(|(_, game)| game.leave_for(city));
        }
    }

    /// False if there is nothing to draw to.
    fn draw(&mut self) -> bool {
        let mut lap_began = Instant::now();
        let mut lap = || std::mem::replace(&mut lap_began, Instant::now()).elapsed();
        let Some(texture) = self.display.acquire() else { return false };
        let target = texture.texture.create_view(&wgpu::TextureViewDescriptor {
            label: Some("window"),
            ..Default::default()
        });
        let progress = self.loading.as_ref().map(|loading| loading.task.progress());
        match &mut self.playing {
            Some((stage, game)) => {
                game.profiler.frame_stats.note_stage("wait", lap());
                let frame = stage.adapt(game.frame());
                game.profiler.frame_stats.note_stage("view", lap());
                let renderer = &mut stage.renderer;
                (renderer.scale, renderer.look_params) = (
                    game.settings().render_scale.share() as f32 * self.dynamic_resolution.scale,
                    game.look_params(),
                );
                renderer.set_effects(game.context.profile.scene.effects);
                let timer = renderer.timer.take();
                renderer.timer = game
                    .profiler
                    .is_shown()
                    .then(|| timer.or_else(|| GpuTimer::new(&self.display.gpu)))
                    .flatten();
                game.profiler.frame_stats.note_cost(&renderer.draw(&frame, &target), renderer);
                lap();
                self.overlay.draw(&target, game.settings().interface_scale.share(), |ui| {
                    game.paint(ui);
                    let share = progress.as_ref().map(|&(share, _)| share).or(stage.progress());
                    if let Some(share) = share {
                        ui::paint_progress_line(ui.painter(), share);
                    }
                });
                game.profiler.frame_stats.note_stage("interface", lap());
            }
            None => self.overlay.draw(&target, 1.0, |ui| {
                ui::paint_loading(
                    ui.painter(),
                    progress.as_ref().map_or((0.0, ""), |(share, doing)| (*share, doing)),
                )
            }),
        }
        self.display.window.pre_present_notify();
        self.display.gpu.queue.present(texture);
        if let Some(game) = self.game() {
            game.profiler.frame_stats.note_stage("present", lap());
        }
        true
    }
}

fn keep_screenshot(still: Result<Still>, game: &mut Game) {
    match still
        .and_then(|still| screenshot::save(&still, game.context.profile.folders.data.as_deref()))
    {
        Ok(path) => game.context.feedback.announce(
            format!("Saved {}", path.display()),
            GameEvent::Screenshot { file: path.to_string_lossy().into() },
        ),
        Err(error) => game.context.feedback.warn(error.context("the screenshot was not saved")),
    }
}

fn travel(
    display: &Display,
    profile: &Profile,
    Destination { city, opening }: Destination,
) -> SceneLoad {
    SceneLoad::start(display, profile, Some(opening), move || City::generate(city).into())
}
