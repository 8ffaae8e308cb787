//! The state that every mode and menu shares.

use std::sync::Arc;

use glam::DVec2;

use super::asset_imports::AssetImports;
use super::coaching::Coaching;
use super::feedback::Feedback;
use super::progress::Progress;
use super::reloads::AssetCatalog;
use super::studio::LookSync;
use super::{Destination, GameEvent, Profile};
use crate::coach::Tip;
use crate::play::Session;
use crate::records::{CourseLibrary, Run, UserCourse, export_run};
use crate::settings::WatchedTuning;
use crate::sim::Tuning;
use crate::ui::Pointer;

pub struct GameContext {
    /// The city, the ball and the chase camera, which every mode shows.
    pub session: Session,
    pub profile: Profile,
    pub feedback: Feedback,
    /// What the game has asked of the platform, which takes these once a frame.
    pub requests: Vec<Request>,
    pub(super) progress: Progress,
    /// The player's own courses, as they were when their list was last opened.
    pub(super) user_courses: Vec<Arc<UserCourse>>,
    /// The study of the run that was just finished, is being watched or is being practised.
    pub(super) coaching: Option<Coaching>,
    pub(super) imports: AssetImports,
    pub(super) assets: AssetCatalog,
    pub(super) look: LookSync,
    pub(super) tuning_file: Option<WatchedTuning>,
    /// Where the cursor last was. `None` until it has moved.
    pub(super) pointer: Option<Pointer>,
    /// The pad's left and right sticks. A pad only reports them when they move, so they are kept
    /// here, across changes of mode.
    pub(super) sticks: [DVec2; 2],
}

/// Something that only the platform can do.
pub enum Request {
    Quit,
    /// Loads another city, and starts a new game in it.
    Travel(Destination),
    /// Builds a renderer at the quality in the settings. The platform answers with
    /// `Game::renderer_rebuilt` or `Game::renderer_rebuild_failed`.
    RebuildRenderer,
    /// Reads the sky and the assets again.
    ReloadAssets,
    /// Builds the scene again from `Game::shown_look`.
    ApplyLook,
    Screenshot,
    /// Puts this text on the clipboard.
    Copy(String),
    /// Passes the clipboard's text to `Game::open_code`.
    Paste,
    /// Shows the system's dialog for choosing files, and passes each to `Game::open_file`.
    OpenFile,
    /// Shows the system's dialog for choosing a folder, and passes it to `Game::open_file`.
    OpenFolder,
}

impl GameContext {
    pub(super) fn library(&self) -> CourseLibrary {
        CourseLibrary::within(self.profile.folders.data.as_deref())
    }

    /// The name of the look that has been chosen, which may still be loading.
    pub(super) fn look_name(&self) -> &str {
        let chosen = Some(&self.profile.settings.look).filter(|name| !name.is_empty());
        chosen.or(self.assets.looks.first()).map_or("", String::as_str)
    }

    /// Changes to the look called `name`, under its own sky.
    pub(super) fn switch_look(&mut self, name: String) {
        self.look.save(&mut self.feedback);
        let is_default = self.assets.looks.iter().rposition(|it| *it == name) == Some(0);
        self.profile.settings.look = if is_default { String::new() } else { name };
        self.forget_chosen_sky();
        self.requests.push(Request::ReloadAssets);
    }

    /// Clears the sky in the settings, which would hide the look's, and saves them.
    pub(super) fn forget_chosen_sky(&mut self) {
        self.profile.settings.sky.clear();
        self.save_settings();
    }

    pub(super) fn save_settings(&mut self) {
        if let Err(error) = self.profile.save() {
            self.feedback.warn(error.context("this change lasts only until you quit"));
        }
    }

    /// Puts `text` on the clipboard, and shows `notice`.
    pub(super) fn copy(&mut self, text: String, notice: &str) {
        self.feedback.announce(notice, GameEvent::Copied { text: text.clone() });
        self.requests.push(Request::Copy(text));
    }

    /// The coach's tips, of which there are none until it has studied a run.
    pub(super) fn tips(&self) -> &[Tip] {
        self.coaching.as_ref().map_or(&[], Coaching::tips)
    }

    /// Saves a copy of `run` where the player can find it, and says where.
    pub(super) fn export(&mut self, run: &Run) {
        let course = run.header.course_in(&self.session.city);
        match export_run(run, &course.data.name, self.profile.folders.exports.as_deref()) {
            Ok(path) => self.feedback.announce(
                format!("Saved {}", path.display()),
                GameEvent::Exported { file: path.to_string_lossy().into() },
            ),
            Err(error) => self.feedback.warn(error.context("the run was not exported")),
        }
    }

    /// The tuning that the player's own runs use in this city.
    pub(super) fn player_tuning(&self) -> Tuning {
        self.profile.tuning(self.session.city.id.edition)
    }
}
