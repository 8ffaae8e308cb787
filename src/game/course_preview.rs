//! The course that the player is looking at: shows its fly-over, asks for its medals, loads its sky.

use std::sync::Arc;
use std::time::Duration;

use glam::Quat;

use super::menu::{MenuAction, Screen};
use super::{Game, Opening, Request};
use crate::city::{Course, Slot};
use crate::play::FrameOptions;

pub struct CoursePreview {
    course: Arc<Course>,
    /// The time since the course was selected.
    seconds: f64,
}

impl CoursePreview {
    pub fn frame_options(&self) -> FrameOptions {
        /// The menu covers the left of the picture and its card covers the top right corner, so the
        /// camera looks this far to the left and up (rad).
        const TURN: [f32; 2] = [0.36, 0.12];
        let mut options = FrameOptions::flyover(&self.course, self.seconds);
        if let Some(eye) = &mut options.eye {
            eye.rotation =
                Quat::from_rotation_y(TURN[0]) * eye.rotation * Quat::from_rotation_x(TURN[1]);
        }
        options
    }
}

impl Game {
    pub(super) fn update_course_in_view(&mut self, elapsed: Duration) {
        let (mut selected, mut on_scoreboard) = (None, None);
        if let Some(menu) = self.menu() {
            match (menu.screen, menu.page.item(menu.selected).action) {
                (Screen::Courses(_), MenuAction::Open(Opening::Play(Some(index)))) => {
                    selected = Some(self.context.progress.course(Slot::Numbered(index)))
                }
                (Screen::Scoreboard(course), _) => on_scoreboard = Some(course.clone()),
                _ => {}
            }
        }
        let in_view =
            selected.clone().or(on_scoreboard).or_else(|| self.mode.course_to_prove(&self.context));
        in_view.iter().for_each(|course| self.context.progress.request_medals(course));

        // In comfort mode the picture stands still.
        let step = if self.settings().comfort { 0.0 } else { elapsed.as_secs_f64() };
        self.preview = selected.map(|course| {
            let shown = self.preview.as_ref().filter(|shown| shown.course.id == course.id);
            CoursePreview { seconds: shown.map_or(0.0, |shown| shown.seconds + step), course }
        });

        let (sky, profile) = (self.mode.sky(&self.context), &mut self.context.profile);
        if std::mem::replace(&mut profile.course_sky, sky) != sky && profile.settings.sky.is_empty()
        {
            self.context.requests.push(Request::ReloadAssets);
        }
    }
}
