//! An open window, and one frame in it: load, poll the pads, advance the game, sound and draw.

use std::time::{Duration, Instant};

use anyhow::Result;
use glam::DVec2;
use serde_json::json;
use winit::event_loop::ActiveEventLoop;

use super::display::Display;
use super::dynamic_resolution::DynamicResolution;
use super::hot_reload::HotReload;
use super::scene_load::{Loaded, SceneLoad};
use crate::game::profile::{Folders, Profile};
use crate::game::{Destination, Game, Launch, Request};

use super::screenshot;
use crate::city::City;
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
    waiting: Option<(Profile, Vec<String>)>,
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
        let (mut profile, mut mistakes) = Profile::load(launch, folders);
        profile.labels.ask_the_display();
        Ok(Self {
            quitting: false,
            hot_reload: HotReload::new(&profile.look(), &mut mistakes),
            dynamic_resolution: DynamicResolution::default(),
            loading: Some(travel(&display, &profile, destination)),
            playing: None,
            waiting: Some((profile, mistakes)),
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
        let layout =
            Layout::new(self.display.size(), game.profile.settings.interface_scale.share());
        game.point(layout.pointer(pixels));
        let last = self.pointer.replace(pixels);
        if let Some(last) = last.filter(|&last| !self.display.is_recentring(last, pixels)) {
            game.move_mouse(pixels - last, false);
        }
        if !game.profile.settings.raw_mouse {
            self.display.recentre(pixels);
        }
    }

    pub fn next_frame(&self) -> Instant {
        let is_watched = |game: &Game| {
            self.has_drawn && (self.display.window.has_focus() || game.wants_cursor())
        };
        match &self.playing {
            Some((_, game)) if is_watched(game) => {
                self.last_frame + game.profile.settings.frame_interval()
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
        let loaded = loaded.transpose()?.map(|loaded| self.arrive(loaded));
        if let Some((stage, game)) = &mut self.playing {
            if self.loading.is_none() {
                self.hot_reload.follow(stage, game, elapsed);
            }
            let began = Instant::now();
            #[cfg(feature = "pads")]
            self.pads.poll(game);
            game.advance(elapsed);
            game.profiling.frame_stats.note_frame(elapsed);
            game.profiling.frame_stats.note_stage("simulate", began.elapsed());
            self.display.obey(&game.profile.settings, game.wants_cursor());
            #[cfg(feature = "pads")]
            if let Some(strength) = game.rumble() {
                self.pads.rumble(strength);
            }
            #[cfg(feature = "sound")]
            self.speaker.play(game.score());
            game.herald.cues.clear();
        }
        self.govern(elapsed);
        self.has_drawn = self.draw();
        if let Some(game) = self.game().filter(|_| loaded.is_some()) {
            let city = game.session.city.id;
            game.herald
                .report(json!({"event": "ready", "seed": city.seed, "edition": city.edition}));
        }
        self.serve_requests();
        self.display.gpu.check()
    }

    /// A window that is idling is slow on purpose, so only frames of play are judged.
    fn govern(&mut self, elapsed: Duration) {
        match &self.playing {
            Some((_, game)) if !game.profile.settings.adaptive_scale => {
                self.dynamic_resolution = DynamicResolution::default()
            }
            Some((_, game)) if game.wants_cursor() => {
                let capped = game.profile.settings.frame_interval();
                self.dynamic_resolution.note(elapsed, self.display.refresh_interval().max(capped));
            }
            _ => {}
        }
    }

    fn arrive(&mut self, (city, stage, report): Loaded) {
        let opening = self.loading.take().and_then(|loading| loading.opening);
        let mut game = match (self.waiting.take().zip(opening), self.playing.take()) {
            (Some(((profile, mistakes), opening)), _) => {
                let mut game = Game::new(city, profile, opening);
                mistakes.iter().for_each(|mistake| game.herald.warn(mistake));
                game
            }
            (None, Some((_, game))) => game,
            (None, None) => return,
        };
        game.brief(report, true);
        self.playing = Some((stage, game));
    }

    fn serve_requests(&mut self) {
        let Some((stage, game)) = &mut self.playing else { return };
        let mut destination = None;
        for request in std::mem::take(&mut game.requests) {
            match request {
                Request::Quit => self.quitting = true,
                Request::Travel(to) => destination = Some(to),
                Request::ReloadAssets => stage.is_stale = true,
                // One at a time, so that running through a list starts no pile of threads.
                Request::RebuildRenderer if self.loading.is_some() => {
                    game.request_renderer_rebuild()
                }
                Request::RebuildRenderer => {
                    let city = game.session.city.clone();
                    self.loading =
                        Some(SceneLoad::start(&self.display, &game.profile, None, || city));
                }
                Request::Screenshot => {
                    let still =
                        stage.renderer.still(&stage.adapt(game.frame()), self.display.size());
                    keep_screenshot(still, game);
                }
            }
        }
        game.publish();
        if let Some(destination) = destination {
            self.display.obey(&game.profile.settings, false);
            #[cfg(feature = "sound")]
            self.speaker.play(Default::default());
            self.loading = Some(travel(&self.display, &game.profile, destination));
            self.waiting = self.playing.take().map(|(_, game)| (game.profile, Vec::new()));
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
                game.profiling.frame_stats.note_stage("wait", lap());
                let frame = stage.adapt(game.frame());
                game.profiling.frame_stats.note_stage("view", lap());
                let renderer = &mut stage.renderer;
                (renderer.scale, renderer.look_params) = (
                    game.profile.settings.render_scale.share() as f32
                        * self.dynamic_resolution.scale,
                    game.look_sync.drawn,
                );
                renderer.set_effects(game.profile.launch.look.effects);
                let timer = renderer.timer.take();
                renderer.timer = game
                    .profiling
                    .is_shown()
                    .then(|| timer.or_else(|| GpuTimer::new(&self.display.gpu)))
                    .flatten();
                game.profiling.frame_stats.note_cost(&renderer.draw(&frame, &target), renderer);
                lap();
                self.overlay.draw(
                    &target,
                    game.profile.settings.interface_scale.share(),
                    |painter| {
                        game.paint(painter);
                        let share = progress.as_ref().map(|&(share, _)| share).or(stage.progress());
                        if let Some(share) = share {
                            ui::paint_progress_line(painter, share);
                        }
                    },
                );
                game.profiling.frame_stats.note_stage("interface", lap());
            }
            None => self.overlay.draw(&target, 1.0, |painter| {
                ui::paint_loading(
                    painter,
                    progress.as_ref().map_or((0.0, ""), |(share, doing)| (*share, doing)),
                )
            }),
        }
        self.display.window.pre_present_notify();
        self.display.gpu.queue.present(texture);
        if let Some(game) = self.game() {
            game.profiling.frame_stats.note_stage("present", lap());
        }
        true
    }
}

fn keep_screenshot(still: Result<Still>, game: &mut Game) {
    match still.and_then(|still| screenshot::save(&still, game.profile.folders.data.as_deref())) {
        Ok(path) => game.herald.announce(
            format!("Saved {}", path.display()),
            json!({"event": "screenshot", "file": path.to_string_lossy()}),
        ),
        Err(error) => game.herald.warn(error.context("the screenshot was not saved")),
    }
}

fn travel(
    display: &Display,
    profile: &Profile,
    Destination { city, opening }: Destination,
) -> SceneLoad {
    SceneLoad::start(display, profile, Some(opening), move || City::generate(city).into())
}
