//! Plays the whole game by injected input, with a home folder of its own and no window.

mod career;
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
mod rivals;
mod roam;
mod runs;
mod school;
mod scoreboard;
#[cfg(feature = "sound")]
pub mod sound;
mod studio;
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
use crate::play::{Session, Viewer};
use crate::records::{Run, Store};
use crate::settings::Control;
use crate::tests::gameplay::pad_player::PadPlayer;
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
        Self::in_home(tempfile::tempdir().unwrap().into(), opening)
    }

    fn in_home(home: Arc<TempDir>, opening: Opening) -> Self {
        Self::in_city(CITY.clone(), home, opening)
    }

    fn in_city(city: Arc<City>, home: Arc<TempDir>, opening: Opening) -> Self {
        let folder = AssetFolder::at(&home.path().join("assets"));
        let launch =
            Launch { scene: SceneOptions { folder, ..Default::default() }, ..Launch::default() };
        let folders = Folders {
            data: Some(home.path().into()),
            cache: Some(home.path().join("cache")),
            exports: Some(home.path().join("exports")),
        };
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

    /// Flies the course until its results with a stick and the triggers, and fails after `limit` seconds.
    fn fly_with_a_pad(&mut self, limit: f64) {
        let (mut pilot, mut presses, mut was_holding) = (PadPlayer::default(), 0, false);
        while self.menu().is_none() {
            let Session { state, start, tuning, camera, .. } = &self.context.session;
            assert!(state.seconds() < limit, "{}: {:?}", start.data.name, state.race);
            let (wish, heading) = (pilot.decide(state, start, tuning), camera.heading());
            self.tilt(0, 0, wish.way.dot(heading.cross(glam::DVec3::Y)));
            self.tilt(0, 1, wish.way.dot(heading));
            if std::mem::replace(&mut was_holding, wish.hook) != wish.hook {
                presses += usize::from(wish.hook && !self.settings().one_button);
                self.set(["PadLeftTrigger", "PadRightTrigger"][presses % 2], wish.hook);
            }
            if wish.back {
                self.tap("PadEast");
            }
            self.advance(FRAME);
        }
    }

    /// Plays a frame with the left hook's key: holds it on the way down, and lets go in the green.
    fn follow_the_circle(&mut self, key: &str) {
        let Session { state, tuning, .. } = &self.context.session;
        let is_green =
            state.swing_charge(tuning).is_some_and(|it| it.level > 0.9 && it.timing > 0.9);
        let is_over =
            state.ropes().any(|rope| rope.climb(state.ball) > 45.0 && state.ball.velocity.y > 8.0);
        let is_held = state.command.holds(crate::sim::Button::Left);
        self.set(key, if is_held { !is_green && !is_over } else { state.ball.velocity.y < 2.0 });
        self.advance(FRAME);
    }

    /// Stands in for the worker timing course 1, with these gold, silver and bronze times (s).
    fn time_first_course(&mut self, medals: [f64; 3]) {
        let mut ace_run = Run::clone(&FIRST_RUN);
        ace_run.header.medals = Some(medals.map(|seconds| (seconds * 1000.0) as u32));
        self.context.progress.medal_worker.set_ace_run(ace_run.into());
    }

    fn hud(&self) -> crate::ui::Hud<'_> {
        let Mode::Play(play) = &self.mode else { panic!("the game is not in play") };
        play.hud(&self.context)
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
