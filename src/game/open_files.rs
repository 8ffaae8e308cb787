//! Opens what the player drops on the window, chooses in a dialog or pastes: a run, a course, a look
//! or an asset.

use std::path::Path;
use std::sync::Arc;

use super::menu::Screen;
use super::{Destination, Game, Opening};
use crate::assets::{DroppedAsset, DroppedLook, Role};
use crate::files;
use crate::records::{Run, UserCourse, read_course_code};
use crate::view::city_key;

impl Game {
    /// Opens a file or folder that was dropped on the window or chosen in the Open menu.
    pub fn open_file(&mut self, path: &Path) {
        if files::has_extension(path, &["run"]) {
            return self.open_run(path, Opening::racing);
        }
        if files::has_extension(path, &["toml"]) {
            return match UserCourse::read(path) {
                Ok(course) => self.go_to(Destination::playing(course.into())),
                Err(error) => self.context.feedback.warn(error),
            };
        }
        match DroppedLook::of(path) {
            Ok(Some(look)) => return self.install_look(look),
            Err(error) => return self.context.feedback.warn(error),
            Ok(None) => {}
        }
        let imports = &mut self.context.imports;
        match DroppedAsset::of(path) {
            Ok(asset) if asset.roles == [Role::Sky] => {
                let folder = &self.context.profile.scene.folder;
                imports.install(asset, Role::Sky, folder, self.context.look.current())
            }
            // All of a scan's maps may be dropped together, and each of them names the same asset.
            Ok(asset) if imports.awaiting_role.contains(&asset) => {}
            Ok(asset) => {
                imports.awaiting_role.push(asset);
                self.close_tools();
                self.show(Screen::Install);
            }
            Err(error) => self.context.feedback.warn(error),
        }
    }

    /// Adds the course whose code is in `text` to the player's own, and plays it.
    pub fn open_code(&mut self, text: &str) {
        let course = match read_course_code(text) {
            Ok(course) => course,
            Err(error) => return self.context.feedback.warn(error.context("the clipboard")),
        };
        match self.context.library().keep(&course) {
            Ok(()) => self.context.feedback.notices.show("Kept in Your courses"),
            Err(error) => self.context.feedback.warn(error.context("this course was not saved")),
        }
        self.go_to(Destination::playing(UserCourse::new(course).into()));
    }

    pub(super) fn open_run(&mut self, path: &Path, opening: fn(Arc<Run>) -> Opening) {
        match Run::read(path) {
            Ok(run) => self.go_to(Destination::of(run, opening)),
            Err(error) => self.context.feedback.warn(error),
        }
    }

    fn install_look(&mut self, dropped: DroppedLook) {
        let (cities, here) =
            (&dropped.look.contents.cities, city_key(self.context.session.city.id));
        let elsewhere = cities.keys().next().filter(|_| !cities.contains_key(&here));
        let note =
            elsewhere.map(|it| format!(". Its own buildings and props are in city {}", it.seed));
        self.context.imports.install_look(
            dropped,
            &self.context.profile.scene.folder,
            note.unwrap_or_default(),
        );
    }
}
