//! Plays the whole game by injected input, with a home folder of its own and no window.

mod controls;
mod courses;
mod daily;
mod editor;
mod finish;
mod frame_rate;
mod hud;
mod imports;
mod menus;
mod replays;
mod runs;
mod scoreboard;
#[cfg(feature = "sound")]
pub mod sound;
mod tools;

use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::{Pos2, RawInput, Rect, pos2};
use serde_json::json;
use tempfile::TempDir;

use super::play::PlayMode;
use super::progress::MedalWorker;
use super::*;
use crate::assets::AssetFolder;
use crate::city::{CourseId, Slot};
use crate::loading::SceneOptions;
use crate::play::Viewer;
use crate::records::{Run, Store};
use crate::settings::Control;
use crate::tests::gameplay::{CITY, FIRST_RUN};
use crate::ui::Pointer;

const FIRST_COURSE: CourseId = CourseId { slot: Slot::Numbered(0), fit: 0 };
const FRAME: Duration = Duration::from_micros(16_667);
const SCREEN: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(960.0, 540.0));
/// A wait for background work fails after this long, so that no test can hang.
const DEADLINE: Duration = Duration::from_secs(300);

/// A game, its temporary home folder, and shorthands for playing it.
struct Player {
    game: Game,
    home: Arc<TempDir>,
    egui: egui::Context,
}

impl Player {
    /// A first launch, in the default city.
    fn new(opening: Opening) -> Self {
        Self::require_home(tempfile::tempdir().unwrap().into(), opening)
    }

    fn require_home(home: Arc<TempDir>, opening: Opening) -> Self {
        Self::in_city(CITY.clone(), home, opening)
    }

    fn in_city(city: Arc<City>, home: Arc<TempDir>, opening: Opening) -> Self {
        let folder = AssetFolder::at(&home.path().join("assets"));
        let launch =
            Launch { scene: SceneOptions { folder, ..Default::default() }, ..Launch::default() };
        let folders =
            Folders { data: Some(home.path().into()), cache: Some(home.path().join("cache")) };
        let carryover = Carryover::new(&launch, folders, city.id);
        assert_eq!(carryover.warnings, [""; 0]);
        Self { game: idle_game(city, carryover, opening), home, egui: crate::ui::egui_context() }
    }

    /// Watches `run`, once it has been verified.
    fn watching(run: &Arc<Run>) -> Self {
        let mut player = Self::new(Opening::Watch(run.clone()));
        player.wait_for_verdicts();
        player
    }

    /// Takes the autopilot's run of course 1 over, `seconds` into it, and resumes.
    fn taking_over(seconds: f64) -> Self {
        let mut player = Self::watching(&FIRST_RUN);
        player.seek(seconds);
        player.tap("KeyZ Enter");
        player
    }

    /// Presses or releases the control with this name.
    fn set(&mut self, name: &str, down: bool) {
        self.press(serde_json::from_value(json!(name)).unwrap(), down);
    }

    /// Presses and releases each of the space-separated controls in turn.
    fn tap(&mut self, names: &str) {
        for name in names.split(' ') {
            self.set(name, true);
            self.set(name, false);
        }
    }

    fn point_at(&mut self, position: Pos2) {
        self.point(Pointer { position, screen: SCREEN });
    }

    /// Plays for `seconds` of game time, at 60 frames a second.
    fn wait(&mut self, seconds: f64) {
        (0..(seconds * 60.0).round() as u32).for_each(|_| self.advance(FRAME));
    }

    /// Lets background work finish, with no game time passing.
    fn wait_until(&mut self, is_done: impl Fn(&Game) -> bool) {
        let began = Instant::now();
        while !is_done(&self.game) {
            assert!(began.elapsed() < DEADLINE, "background work did not finish");
            std::thread::sleep(Duration::from_millis(2));
            self.advance(Duration::ZERO);
        }
    }

    fn wait_for_verdicts(&mut self) {
        self.wait_until(|game| !game.is_verifying());
    }

    /// Lays the interface out once, with `events` as egui's input.
    fn run_egui(&mut self, events: Vec<egui::Event>) -> egui::PlatformOutput {
        let input = RawInput { screen_rect: Some(SCREEN), events, ..RawInput::default() };
        let mut output = self.egui.run_ui(input, |ui| self.game.paint(ui));
        output.textures_delta.clear();
        output.platform_output
    }

    /// The open menu's title and selected row, as `title/row`. Empty if no menu is open.
    fn selected(&self) -> String {
        self.menu().map_or(String::new(), |menu| {
            format!("{}/{}", menu.page.title, menu.page.item(menu.selected).row.label)
        })
    }

    /// Moves the selection down to the row with this label, and presses `key` on it.
    fn choose(&mut self, label: &str, key: &str) {
        let is_there = |player: &Self| player.selected().ends_with(&format!("/{label}"));
        for _ in 0..40 {
            if is_there(self) {
                return self.tap(key);
            }
            self.tap("ArrowDown");
        }
        panic!("no row `{label}` beside {}", self.selected());
    }

    /// The number of the built-in course that is being played.
    fn course_number(&self) -> Option<usize> {
        self.context.session.course_id()?.slot.number()
    }

    /// Starts the worker that plans the autopilot's runs, with the player's own cache.
    fn start_medal_worker(&mut self) {
        let city = self.context.session.city.clone();
        let store = Store::within(None, Some(self.home.path().join("cache")), city.id);
        self.context.progress.medal_worker = MedalWorker::new(city, store);
    }

    fn notice(&self) -> &str {
        self.context.feedback.notices.text().unwrap_or_default()
    }

    fn play_mode(&mut self) -> &mut PlayMode {
        let Mode::Play(play) = &mut self.game.mode else { panic!("the game is not in play") };
        play
    }

    fn viewer(&self) -> &Viewer {
        let Mode::Replay(replay) = &self.game.mode else { panic!("no run is being watched") };
        &replay.viewer
    }

    fn seek(&mut self, seconds: f64) {
        let Mode::Replay(replay) = &mut self.game.mode else { panic!("no run is being watched") };
        replay.viewer.seek(seconds, &mut self.game.context.session, 0.0);
    }

    /// The number of ring meshes in the picture. A ghost and a find are each made of three.
    fn ring_meshes(&self) -> usize {
        self.frame().movers.iter().filter(|item| item.model == crate::frame::Model::Ring).count()
    }
}

/// A game whose autopilot plans nothing, so that a test leaves no thread running.
fn idle_game(city: Arc<City>, carryover: Carryover, opening: Opening) -> Game {
    let mut game = Game::new(city, carryover, Opening::Play(None));
    game.context.progress.medal_worker.stop();
    game.open(opening);
    game
}

fn sample(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(path)
}

impl Deref for Player {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}

impl DerefMut for Player {
    fn deref_mut(&mut self) -> &mut Game {
        &mut self.game
    }
}
