//! The order of work in one frame: finish loads, read the pads, advance the game, play its sound,
//! draw it, and carry out its requests.

use std::time::{Duration, Instant};

use anyhow::Result;
use glam::{DVec2, UVec2};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;

use super::dialogs::FilePicker;
use super::display::Display;
use super::gui::Gui;
use super::hot_reload::HotReload;
use super::keyboard_layout;
use super::loaded_game::LoadedGame;
use super::loading_screen::LoadingScreen;
use super::window_input::{self, WindowInput};
use crate::files;
use crate::game::{Carryover, Destination, Folders, Launch, Request};

/// The time between frames on the loading screen, and in a window that is hidden or unfocused.
const IDLE_INTERVAL: Duration = Duration::from_millis(50);

pub struct FrameLoop {
    pub should_quit: bool,
    /// Exactly one of `loading_screen` and `loaded` is `Some`.
    loading_screen: Option<LoadingScreen>,
    loaded: Option<LoadedGame>,
    hot_reload: HotReload,
    file_picker: FilePicker,
    input: WindowInput,
    gui: Gui,
    display: Display,
    #[cfg(feature = "sound")]
    speaker: crate::audio::Speaker,
    #[cfg(feature = "pads")]
    pads: super::pad::Pads,
    last_frame_start: Instant,
    was_last_frame_drawn: bool,
}

impl FrameLoop {
    /// Opens the window, and starts to load the first city.
    pub fn open(
        event_loop: &ActiveEventLoop,
        launch: Launch,
        destination: Destination,
        size: Option<UVec2>,
    ) -> Result<Self> {
        let display = Display::open(event_loop, size)?;
        let folders = Folders {
            data: files::data_folder(),
            cache: files::cache_folder(),
            exports: files::export_folder(),
        };
        let mut carryover = Carryover::new(&launch, folders, destination.city);
        let Carryover { profile, warnings, .. } = &mut carryover;
        for (key, letter) in keyboard_layout::letters().unwrap_or_default() {
            profile.labels.learn(key, letter);
        }
        let hot_reload = HotReload::new(&profile.scene_options(), warnings);
        Ok(Self {
            should_quit: false,
            loading_screen: Some(LoadingScreen::start(&display, carryover, destination)),
            loaded: None,
            hot_reload,
            file_picker: FilePicker::default(),
            input: WindowInput::default(),
            gui: Gui::new(&display),
            display,
            #[cfg(feature = "sound")]
            speaker: crate::audio::Speaker::open(),
            #[cfg(feature = "pads")]
            pads: super::pad::Pads::new(),
            last_frame_start: Instant::now(),
            was_last_frame_drawn: true,
        })
    }

    pub fn window_event(&mut self, event: &WindowEvent) {
        let game = self.loaded.as_mut().map(|loaded| &mut loaded.game);
        self.input.handle(event, &mut self.display, &mut self.gui, game);
    }

    pub fn raw_mouse_motion(&mut self, counts: DVec2) {
        if let Some(LoadedGame { game, .. }) = &mut self.loaded {
            window_input::raw_mouse_motion(counts, &self.display, game);
        }
    }

    pub fn next_frame_time(&self) -> Instant {
        let interval = match &self.loaded {
            Some(LoadedGame { game, .. })
                if self.was_last_frame_drawn
                    && (self.display.window.has_focus() || game.wants_cursor()) =>
            {
                game.settings().frame_interval()
            }
            _ => IDLE_INTERVAL,
        };
        self.last_frame_start + interval
    }

    pub fn save_before_exit(&mut self) {
        self.loaded.iter_mut().for_each(|loaded| loaded.game.save_look());
    }

    pub fn request_redraw(&self) {
        self.display.window.request_redraw();
    }

    /// An error ends the game: a city failed to load, or the GPU failed.
    pub fn run_frame(&mut self) -> Result<()> {
        let frame_time = std::mem::replace(&mut self.last_frame_start, Instant::now()).elapsed();
        if let Some(screen) = &self.loading_screen
            && let Some(city) = screen.take_city()?
        {
            self.loaded = self.loading_screen.take().map(|screen| screen.into_game(city));
        }
        #[cfg(feature = "pads")]
        self.pads.poll(
            self.loaded.as_mut().map(|loaded| &mut loaded.game),
            self.display.window.has_focus(),
        );
        self.advance_game(frame_time);
        self.draw();
        self.serve_requests();
        self.display.gpu.check()
    }

    fn advance_game(&mut self, frame_time: Duration) {
        let Some(loaded) = &mut self.loaded else { return };
        loaded.update_scene(&mut self.hot_reload, frame_time);
        loaded.update_render_scale(&self.display, frame_time);
        let game = &mut loaded.game;
        self.file_picker.take_paths().iter().for_each(|path| game.open_file(path));

        let start = Instant::now();
        game.advance(frame_time);
        game.profiler.frame_stats.note_frame(frame_time);
        game.profiler.frame_stats.note_stage("simulate", start.elapsed());

        self.display.apply_settings(game.settings(), game.wants_cursor());
        if let Some(is_on) = self.display.sync_full_screen(game.settings().full_screen) {
            game.set_full_screen(is_on);
        }
        #[cfg(feature = "pads")]
        if let Some(strength) = game.rumble().filter(|_| self.display.window.has_focus()) {
            self.pads.rumble(strength);
        }
        #[cfg(feature = "sound")]
        self.speaker.play(game.mix_state());
        game.context.feedback.cues.clear();
    }

    fn draw(&mut self) {
        if let Some(loaded) = &mut self.loaded {
            self.was_last_frame_drawn = loaded.draw(&mut self.display, &mut self.gui);
            loaded.finish_first_frame();
        } else if let Some(screen) = &mut self.loading_screen {
            screen.draw(&mut self.display, &mut self.gui);
        }
    }

    fn serve_requests(&mut self) {
        let Some(loaded) = &mut self.loaded else { return };
        let mut destination = None;
        for request in std::mem::take(&mut loaded.game.context.requests) {
            match request {
                Request::Quit => self.should_quit = true,
                Request::Travel(to) => destination = Some(to),
                Request::ReloadAssets => self.hot_reload.request_assets(),
                Request::ApplyLook => self.hot_reload.request_look(),
                Request::RebuildRenderer => loaded.start_rebuild(&self.display),
                Request::Screenshot => loaded.save_screenshot(&self.display),
                Request::Copy(text) => self.gui.copy(text),
                Request::Paste => loaded.game.open_code(&self.gui.paste()),
                Request::OpenFile => self.file_picker.pick_files(&self.display.window),
                Request::OpenFolder => self.file_picker.pick_folder(&self.display.window),
            }
        }
        loaded.game.flush_events();
        if let Some(destination) = destination {
            self.change_city(destination);
        }
    }

    /// Ends the current game, frees its scene, and starts to load `destination`.
    fn change_city(&mut self, destination: Destination) {
        let Some(LoadedGame { game, .. }) = self.loaded.take() else { return };
        #[cfg(feature = "sound")]
        self.speaker.play(crate::audio::MixState::default());
        let carryover = game.leave_for(destination.city);
        self.loading_screen = Some(LoadingScreen::start(&self.display, carryover, destination));
    }
}
