//! The game as a player meets it. It knows no window, so tests can press its buttons too.
//!
//! `Game` only decides whose turn it is: here for time, in `devices` for input, in `choices` for the
//! menus' rows and in `picture` for the screen. Each part keeps its own state, is handed what else it
//! needs, and never sees the `Game`.

mod asset_imports;
mod choices;
mod devices;
mod frame_stats;
mod herald;
mod hud;
mod key_labels;
mod key_repeat;
mod launch;
mod lessons;
mod live;
mod look_sync;
mod medal_worker;
mod menu;
mod picture;
pub mod profile;
mod profiling;
mod progress;
mod studio;
#[cfg(test)]
mod tests;
mod watching;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use asset_imports::AssetImports;
pub use frame_stats::milliseconds;
use herald::Herald;
use key_repeat::KeyRepeat;
pub use launch::{Destination, Launch, Opening, daily_seed};
use live::{Attempt, Live};
use look_sync::LookSync;
use menu::{Menus, Pages, Screen};
use profile::Profile;
use profiling::Profiling;
use progress::Progress;
use serde_json::json;
use studio::Studio;
use watching::Watching;

use crate::assets::{DroppedAsset, Role};
use crate::city::City;
use crate::files;
use crate::loading::LoadReport;
use crate::play::{Clock, Input, Session, Viewer};
use crate::records::{Practice, Run, Verdict};
use crate::settings::WatchedTuning;
use crate::sim::Buttons;
use crate::ui::Pointer;

pub struct Game {
    pub session: Session,
    pub profile: Profile,
    pub herald: Herald,
    pub profiling: Profiling,
    pub look_sync: LookSync,
    /// What only the window can do.
    pub requests: Vec<Request>,

    input: Input,
    key_repeat: KeyRepeat,
    pointer: Option<Pointer>,
    clock: Clock,
    tuning_file: Option<WatchedTuning>,

    attempt: Attempt,
    progress: Progress,
    asset_imports: AssetImports,
    menus: Menus,
    /// A run that is being watched, or that flies behind the title.
    viewer: Option<Viewer>,
    studio: Option<Studio>,
}

pub enum Request {
    Quit,
    Travel(Destination),
    /// The quality has changed.
    RebuildRenderer,
    /// The sky or the assets have.
    ReloadAssets,
    Screenshot,
}

impl Game {
    pub fn new(city: Arc<City>, profile: Profile, opening: Opening) -> Self {
        let launch = &profile.launch;
        let mut herald = Herald::new(launch.events);
        let watched = launch.tuning_file.as_deref().map(WatchedTuning::new).transpose();
        let (tuning, camera) =
            (launch.tuning.in_edition(city.id.edition), profile.settings.camera());
        let mut game = Self {
            session: Session::new(city.clone(), Some(0), tuning, camera, launch.look.effects),
            tuning_file: watched.map_err(|error| herald.warn(error)).unwrap_or_default(),
            menus: Menus::new(city.zoning.seed),
            progress: Progress::open(city, &profile.folders, &mut herald),
            profiling: Profiling::default(),
            look_sync: LookSync::default(),
            requests: Vec::new(),
            input: Input::default(),
            key_repeat: KeyRepeat::default(),
            pointer: None,
            clock: Clock::default(),
            attempt: Attempt::default(),
            asset_imports: AssetImports::default(),
            viewer: None,
            studio: None,
            herald,
            profile,
        };
        game.open(opening);
        game
    }

    pub fn advance(&mut self, elapsed: Duration) {
        self.publish();
        self.herald.notice.age(elapsed);
        self.progress.medal_worker.poll();
        self.reload_tuning();
        self.take_deliveries();
        if let Some(step) = self.key_repeat.repeat(elapsed) {
            self.take_step(step, false);
        }
        if let Some(course) = self.menus.course_in_view() {
            self.progress.medal_worker.request(course);
        }

        let (is_paused, settings) = (self.is_paused(), &self.profile.settings);
        if let Some(studio) = &mut self.studio {
            studio.fly(self.clock.advance(elapsed, 1.0).seconds, settings);
            self.look_sync.settle(elapsed, &self.profile.launch.look.folder, &mut self.herald);
        } else if self.menus.is_on_title() {
            let (run, step) =
                (self.progress.medal_worker.ace_run(0).run(), self.clock.advance(elapsed, 1.0));
            watching::fly_behind_title(&mut self.viewer, run, &mut self.session, step);
        } else if let Some(viewer) = self.viewer.as_mut().filter(|_| !is_paused) {
            let seconds = self.clock.advance(elapsed, 1.0).seconds;
            Watching { viewer, session: &mut self.session, herald: &mut self.herald }.advance(
                seconds,
                &mut self.input,
                settings,
            );
        } else if !is_paused {
            let step = self.clock.advance(elapsed, settings.game_speed.share());
            if self.live().advance(step) {
                self.show(Screen::Results);
            }
        }
        let prompt = self.prompt();
        self.herald.follow_prompt(prompt);
    }

    /// Prints the events that have been reported.
    pub fn publish(&mut self) {
        self.herald.publish(&self.session.state);
    }

    /// The window has lost the keyboard or been hidden, or a pad has been pulled out.
    pub fn interrupt(&mut self) {
        self.pause();
        self.input = Input::default();
        self.studio.iter_mut().for_each(Studio::let_go);
        self.let_go();
    }

    /// A file that was dropped on the window.
    pub fn open_file(&mut self, path: &Path) {
        if files::has_extension(path, &["run"]) {
            return self.load(path, Opening::Race);
        }
        match DroppedAsset::of(path) {
            Ok(dropped) if dropped.roles == [Role::Sky] => {
                self.asset_imports.install(dropped, Role::Sky, &self.profile.launch)
            }
            // Each of a scan's maps may be dropped, and each brings the others.
            Ok(dropped) if self.asset_imports.dropped_assets.contains(&dropped) => {}
            Ok(dropped) => {
                self.studio = None;
                self.asset_imports.dropped_assets.push(dropped);
                self.show(Screen::Install);
            }
            Err(error) => self.herald.warn(error),
        }
    }

    /// The assets have been read, at launch or since.
    pub fn brief(&mut self, report: LoadReport, is_launch: bool) {
        self.look_sync.follow_file(report.look_params);
        self.herald.tell_of(report.problems, is_launch);
        self.asset_imports.take_stock(
            report.skies,
            report.material_picker,
            &self.profile.launch.look.folder,
        );
    }

    pub fn wants_cursor(&self) -> bool {
        let is_steering =
            self.menus.top().is_none() && self.viewer.as_ref().is_none_or(Viewer::has_free_camera);
        self.studio.as_ref().map_or(is_steering, |studio| studio.is_looking)
    }

    #[cfg(feature = "sound")]
    pub fn score(&self) -> crate::audio::MixState {
        let is_still = self.is_paused() || self.viewer.as_ref().is_some_and(|viewer| viewer.paused);
        let state = (!is_still).then_some(&self.session.state);
        crate::audio::MixState::new(state, self.herald.cues.clone(), &self.profile.settings)
    }

    /// How hard a pad should shake for what has just happened, if at all.
    #[cfg(feature = "pads")]
    pub fn rumble(&self) -> Option<f32> {
        let hardest = self.herald.cues.iter().map(|cue| cue.rumble()).fold(0.0, f32::max)
            * self.profile.settings.rumble.share() as f32;
        (self.profile.on_pad && self.viewer.is_none() && hardest > 0.0).then_some(hardest)
    }

    pub fn request_renderer_rebuild(&mut self) {
        if !self.requests.iter().any(|request| matches!(request, Request::RebuildRenderer)) {
            self.requests.push(Request::RebuildRenderer);
        }
    }

    fn live(&mut self) -> Live<'_> {
        let Self { attempt, session, input, progress, herald, profile, .. } = self;
        Live { attempt, session, input, progress, herald, profile }
    }

    fn watching(&mut self) -> Option<Watching<'_>> {
        let Self { viewer, session, herald, .. } = self;
        Some(Watching { viewer: viewer.as_mut()?, session, herald })
    }

    fn pages(&self) -> Pages<'_> {
        let Self { menus, session, profile, progress, attempt, asset_imports, viewer, .. } = self;
        Pages { menus, session, profile, progress, attempt, asset_imports, viewer: viewer.as_ref() }
    }

    fn load(&mut self, path: &Path, opening: fn(Arc<Run>) -> Opening) {
        match Run::read(path) {
            Ok(run) => self.go(Destination::of(run, opening)),
            Err(error) => self.herald.warn(error),
        }
    }

    fn go(&mut self, destination: Destination) {
        if destination.city == self.session.city.id {
            self.open(destination.opening);
        } else {
            self.requests.push(Request::Travel(destination));
        }
    }

    fn open(&mut self, opening: Opening) {
        (self.studio, self.viewer) = (None, None);
        self.menus.close();
        self.let_go();
        match opening {
            Opening::Title => {
                let tuning = self.profile.launch.tuning.in_edition(self.session.city.id.edition);
                self.session.begin(Some(0), tuning);
                self.progress.medal_worker.request(0);
                self.show(if self.profile.is_new { Screen::Welcome } else { Screen::Title });
            }
            Opening::Play(course) => self.live().start(course),
            Opening::Race(run) => self.live().race(run),
            Opening::Watch(run) => {
                self.viewer = Some(watching::begin(run, &mut self.session, &mut self.herald))
            }
        }
    }

    /// The game then waits on the pause screen, so that the player can get ready.
    fn take_over(&mut self) {
        if self.viewer.as_ref().is_some_and(|viewer| viewer.verdict != Verdict::Holds) {
            self.herald.tell("A run that is only a ghost cannot be taken over");
        } else if self.session.state.race.finished {
            self.herald.tell("Go back a little first: this run is over");
        } else {
            self.viewer = None;
            self.menus.close();
            self.session.recorder.note(Practice::Takeover);
            self.live().hand_over();
            self.herald.report(json!({"event": "taken_over"}));
            self.pause();
        }
    }

    fn pause(&mut self) {
        if self.menus.top().is_none() {
            self.show(Screen::Pause);
        }
    }

    fn show(&mut self, screen: Screen) {
        if self.menus.top().is_none() {
            // A pause in mid-swing does not drop the rope.
            let held = self.session.state.command.buttons;
            self.input.reset(if screen == Screen::Results { Buttons::default() } else { held });
        }
        self.menus.push(screen);
        self.report_menu();
    }

    fn back(&mut self) {
        let Some(left) = self.menus.pop() else { return };
        if left == Screen::Install {
            self.asset_imports.dropped_assets.pop();
        }
        self.let_go();
        self.report_menu();
    }

    /// Forgets what is held in the menus and on the viewer's bar.
    fn let_go(&mut self) {
        self.key_repeat.let_go();
        self.menus.rebinding = None;
        self.viewer.iter_mut().for_each(|viewer| viewer.is_scrubbing = false);
    }

    fn report_menu(&mut self) {
        self.herald.report(self.pages().summary());
    }

    fn is_live(&self) -> bool {
        self.menus.top().is_none() && self.viewer.is_none()
    }

    /// Behind the results, the ball flies on.
    fn is_paused(&self) -> bool {
        self.menus.top().is_some_and(|screen| screen != Screen::Results)
    }

    /// The window and the sound read the settings every frame. This is for everything else.
    fn apply_settings(&mut self) {
        self.session.camera.settings = self.profile.settings.camera();
        self.session.watch(1.0, 0.0);
        self.retune();
        if let Err(error) = self.profile.save() {
            self.herald.warn(error.context("this change lasts only until you quit"));
        }
    }

    /// A run that is being watched keeps its own tuning.
    fn retune(&mut self) {
        if self.viewer.is_none() {
            self.live().retune();
        }
    }

    fn reload_tuning(&mut self) {
        match self.tuning_file.as_mut().and_then(WatchedTuning::poll) {
            None => {}
            Some(Ok(tuning)) => {
                self.profile.launch.tuning = tuning;
                self.retune();
                self.herald.announce("Tuning reloaded", json!({"event": "tuning_reloaded"}));
            }
            Some(Err(error)) => {
                self.herald.warn(format_args!("{error:#}. The last good tuning stays"))
            }
        }
    }

    fn take_deliveries(&mut self) {
        let Some(arrival) = self.asset_imports.poll(&mut self.herald) else { return };
        if let Some(sky) = arrival.sky {
            self.profile.settings.sky = sky;
            self.apply_settings();
        }
        self.requests.push(Request::ReloadAssets);
    }
}
