//! The game as a player meets it: live play, the viewer and the menus. It knows no window, so tests
//! can press its buttons too.

mod cards;
mod choices;
mod devices;
mod knobs;
mod live;
mod menu;
mod pages;
mod picture;
mod profiling;
mod screenshot;
mod studio;
mod supplies;
#[cfg(test)]
mod tests;
mod watching;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use menu::{Menus, Screen};
use serde_json::{Value, json};

use super::clock::Clock;
use super::input::Input;
use super::lessons::Lesson;
use super::meter::Meter;
use super::planner::Planner;
use super::profile::Profile;
use super::sound::Cue;
use super::{Destination, Opening, Session, Viewer};
use crate::city::{COURSES, City};
use crate::cli::output;
use crate::records::{Board, Run, Store};
use crate::settings::{Preset, WatchedTuning};
use crate::ui::Notice;

pub struct Game {
    pub session: Session,
    pub profile: Profile,
    /// What only the window can do.
    pub requests: Vec<Request>,
    /// What has happened since the window last sounded and shook for it.
    pub cues: Vec<Cue>,
    pub meter: Meter,
    /// The switch that is selected, while the profiler shows.
    profiler: Option<usize>,
    input: Input,
    clock: Clock,
    menus: Menus,
    /// A run that is being watched, or that flies behind the title.
    viewer: Option<Viewer>,
    /// Whether the last thing touched was a pad.
    on_pad: bool,
    lesson: Lesson,
    /// The prompt that was last reported.
    prompted: Option<String>,
    notice: Notice,

    store: Store,
    board: Board,
    planner: Planner,
    found: Vec<usize>,
    attempt: live::Attempt,
    tuning_file: Option<WatchedTuning>,

    pub moods: studio::Moods,
    studio: Option<studio::Studio>,
    supplies: supplies::Supplies,
}

pub enum Request {
    Quit,
    Travel(Destination),
    /// The quality has changed.
    Restage,
    /// The sky or the assets have.
    Redress,
    Screenshot,
}

impl Game {
    pub fn new(city: Arc<City>, profile: Profile, opening: Opening) -> Self {
        let [data, cache] = profile.folders.clone();
        let store = Store::within(data, cache, city.zoning.seed, city.zoning.grid.blocks);
        let (board, mut problems) = store.board();
        let launch = &profile.launch;
        let watched = launch.tuning_file.as_deref().map(WatchedTuning::new).transpose();
        let mut game = Self {
            session: Session::new(
                city.clone(),
                Some(0),
                launch.tuning.clone(),
                profile.settings.camera(),
                launch.look.effects,
            ),
            tuning_file: watched
                .map_err(|error| problems.push(format!("{error:#}")))
                .unwrap_or_default(),
            menus: Menus::new(city.zoning.seed),
            planner: Planner::new(city, store.clone()),
            found: store.finds(),
            requests: Vec::new(),
            meter: Meter::default(),
            profiler: None,
            input: Input::default(),
            clock: Clock::default(),
            viewer: None,
            on_pad: false,
            lesson: Lesson::default(),
            prompted: None,
            notice: Notice::default(),
            cues: Vec::new(),
            attempt: Default::default(),
            moods: Default::default(),
            studio: None,
            supplies: Default::default(),
            profile,
            store,
            board,
        };
        game.open(opening);
        problems.iter().for_each(|problem| game.warn(problem));
        game
    }

    pub fn advance(&mut self, elapsed: Duration) {
        self.reload_tuning();
        self.planner.poll();
        self.notice.age(elapsed);
        self.repeat_navigation(elapsed);
        self.attend_to_errands();
        if self.studio.is_some() {
            self.advance_studio(elapsed);
        } else if self.menus.is_on_title() {
            self.fly_behind_title(elapsed);
        } else if self.viewer.is_some() {
            self.advance_viewer(elapsed);
        } else if !self.is_paused() {
            self.advance_live(elapsed);
        }
        match self.menus.top() {
            Some(Screen::Courses) if self.menus.place().0 < COURSES => {
                self.planner.request(self.menus.place().0)
            }
            Some(Screen::Scoreboard(course)) => self.planner.request(course),
            _ => {}
        }
        let prompt = self.prompt();
        if std::mem::replace(&mut self.prompted, prompt.clone()) != prompt && prompt.is_some() {
            self.report(json!({"event": "prompt", "text": prompt}));
        }
    }

    /// The window has lost the keyboard or been hidden, or a pad has been pulled out.
    pub fn interrupt(&mut self) {
        if self.menus.top().is_none() {
            self.show(Screen::Pause);
        }
        self.input = Input::default();
        self.studio.iter_mut().for_each(studio::Studio::let_go);
        self.menus.let_go();
    }

    /// A file that was dropped on the window.
    pub fn open_file(&mut self, path: &Path) {
        if !crate::files::has_extension(path, &["run"]) {
            return self.receive(path);
        }
        match Run::read(path) {
            Ok(run) => self.go(Destination::of(run, Opening::Race)),
            Err(error) => self.warn(&format!("{error:#}")),
        }
    }

    pub fn wants_cursor(&self) -> bool {
        let is_steering =
            self.menus.top().is_none() && self.viewer.as_ref().is_none_or(Viewer::has_free_camera);
        self.studio.as_ref().map_or(is_steering, |studio| studio.is_looking)
    }

    #[cfg(feature = "sound")]
    pub fn score(&self) -> super::sound::Score {
        let is_still = self.is_paused()
            || self.menus.is_on_title()
            || self.viewer.as_ref().is_some_and(|viewer| viewer.paused);
        super::sound::Score::new(
            (!is_still).then_some(&self.session.state),
            self.cues.clone(),
            &self.profile.settings,
        )
    }

    /// How hard a pad should shake for what has just happened, if at all.
    #[cfg(feature = "pads")]
    pub fn rumble(&self) -> Option<f32> {
        let hardest = self.cues.iter().map(|cue| cue.rumble()).fold(0.0, f32::max)
            * self.profile.settings.rumble.share() as f32;
        (self.on_pad && self.viewer.is_none() && hardest > 0.0).then_some(hardest)
    }

    pub fn request_restage(&mut self) {
        if !self.requests.iter().any(|request| matches!(request, Request::Restage)) {
            self.requests.push(Request::Restage);
        }
    }

    pub fn announce(&mut self, notice: &str, event: &str) {
        self.notice = Notice::new(notice);
        self.report(json!({"event": event}));
    }

    /// Says it on the screen, and in the terminal.
    pub fn warn(&mut self, message: &str) {
        output::tell(format_args!("warning: {message}"));
        self.report(json!({"event": "warning", "message": message}));
        self.notice = Notice::new(message);
    }

    /// Prints `event`, with where the ball is, if `--events` was given.
    pub fn report(&self, mut event: Value) {
        if self.profile.launch.events {
            let state = &self.session.state;
            event["t"] = json!(state.seconds());
            event["position"] = json!(state.ball.position);
            event["velocity"] = json!(state.ball.velocity);
            // The game goes on when its listener has left.
            let _ = output::print(event);
        }
    }

    fn go(&mut self, destination: Destination) {
        let zoning = &self.session.city.zoning;
        if (destination.seed, destination.blocks) == (zoning.seed, zoning.grid.blocks) {
            self.open(destination.opening);
        } else {
            self.requests.push(Request::Travel(destination));
        }
    }

    fn open(&mut self, opening: Opening) {
        self.studio = None;
        match opening {
            Opening::Title => {
                self.viewer = None;
                self.session.begin(Some(0), self.profile.launch.tuning.clone());
                self.menus.close();
                self.planner.request(0);
                self.show(if self.profile.is_new { Screen::Welcome } else { Screen::Title });
            }
            Opening::Play(course) => self.start(course),
            Opening::Race(run) => {
                let labels: String =
                    run.header.labels().iter().map(|label| format!(" ({label})")).collect();
                self.notice = Notice::new(format!("Racing {}{labels}", run.header.name));
                let course = run.header.course - 1;
                self.attempt.challenge = Some(run);
                self.start(Some(course));
            }
            Opening::Watch(run) => self.watch(run),
        }
    }

    /// Behind the results, the ball flies on.
    fn is_paused(&self) -> bool {
        self.menus.top().is_some_and(|screen| screen != Screen::Results)
    }

    fn preset(&self) -> Preset {
        if self.on_pad { Preset::Pad } else { self.profile.settings.controls }
    }

    /// Whether the game aims, and the camera follows the travel.
    fn is_guided(&self) -> bool {
        self.preset() != Preset::Mouse || self.profile.settings.one_button
    }

    fn reload_tuning(&mut self) {
        match self.tuning_file.as_mut().and_then(WatchedTuning::poll) {
            None => {}
            Some(Ok(tuning)) => {
                self.profile.launch.tuning = tuning;
                self.retune();
                self.announce("Tuning reloaded", "tuning_reloaded");
            }
            Some(Err(error)) => self.warn(&format!("{error:#}. The last good tuning stays")),
        }
    }
}
