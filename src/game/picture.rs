//! What the player sees: the frame, and the interface over it.

use super::{Game, hud};
use crate::frame::Frame;
use crate::view;

impl Game {
    pub fn frame(&self) -> Frame {
        let session = &self.session;
        if let Some(studio) = &self.studio {
            return session.frame_from(studio.eye());
        }
        if let Some(viewer) = &self.viewer {
            return viewer.frame(session);
        }
        let mut frame = session.frame();
        let is_racing = session.state.race.has_started();
        if let Some(ghost) = self.attempt.ghost.as_ref().filter(|_| is_racing) {
            view::add_ghost(&mut frame, &ghost.track.at(session.run_seconds()));
        }
        if session.course.is_none() {
            self.progress.unfound().for_each(|(_, place)| view::add_find(&mut frame, place));
        }
        frame
    }

    pub fn paint(&self, painter: &egui::Painter) {
        if let Some(studio) = &self.studio {
            studio.panel(self.look_sync.drawn, &self.profile).paint(painter);
        } else if let Some((page, _)) = self.pages().top() {
            page.paint(painter);
        } else if let Some(viewer) = &self.viewer {
            hud::viewer_bar(viewer, &self.session, &self.profile).paint(painter);
        } else {
            hud::live(&self.session, &self.attempt, &self.progress, self.prompt()).paint(painter);
        }
        if let Some(profiler) = self.profiling.overlay(self.profile.launch.look.effects) {
            profiler.paint(painter);
        }
        self.herald.notice.paint(painter);
    }

    pub(super) fn prompt(&self) -> Option<String> {
        self.is_live().then(|| hud::prompt(&self.session, &self.attempt, &self.profile))?
    }
}
