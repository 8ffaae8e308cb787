//! The game as a player meets it: modes, menus, progress and notices. It knows no window, so tests
//! can press its buttons too.
//!
//! [`Game`] holds the current [`Mode`], the stack of menus that is open over it, and the
//! [`GameContext`] that they share. A mode never sees the `Game`: to change mode or open a menu, it
//! returns a [`Transition`].

mod asset_imports;
mod carryover;
mod coaching;
mod context;
mod course_preview;
mod editor;
mod feedback;
mod input;
mod key_repeat;
mod launch;
mod locker_preview;
mod menu;
mod menu_actions;
mod mode;
mod open_files;
mod play;
mod profile;
mod profiler;
mod progress;
mod reloads;
mod replay;
#[cfg(feature = "sound")]
mod sound;
mod studio;
#[cfg(test)]
pub mod tests;
mod title;
mod tool_camera;
mod transitions;

use std::sync::Arc;
use std::time::Duration;

pub use carryover::Carryover;
pub use context::{GameContext, Request};
use course_preview::CoursePreview;
pub use feedback::GameEvent;
use key_repeat::KeyRepeat;
pub use launch::{Destination, Launch, Lesson, Opening};
use locker_preview::LockerPreview;
use menu::{Menu, MenuStack};
use mode::{Mode, Transition};
pub use profile::{Folders, Profile};
use profiler::Profiler;
pub use profiler::milliseconds;

use crate::assets::LookParams;
use crate::assets::look::LookContents;
use crate::city::{City, CityId};
use crate::frame::Frame;
use crate::play::FrameOptions;
use crate::settings::Settings;

pub struct Game {
    pub context: GameContext,
    pub profiler: Profiler,
    mode: Mode,
    menus: MenuStack,
    key_repeat: KeyRepeat,
    /// The fly-over that is shown behind the list of courses.
    preview: Option<CoursePreview>,
    /// The close-up of the ball that is shown behind the locker.
    locker: Option<LockerPreview>,
}

impl Game {
    /// `carryover` must have been made for `city`.
    pub fn new(city: Arc<City>, carryover: Carryover, opening: Opening) -> Self {
        let (context, warnings) = carryover.into_context(city);
        let mut game = Self {
            menus: MenuStack::new(context.session.city.id.seed),
            context,
            profiler: Profiler::default(),
            mode: Mode::default(),
            key_repeat: KeyRepeat::default(),
            preview: None,
            locker: None,
        };
        game.open(opening);
        game.context.feedback.warn_of_all(&warnings);
        game
    }

    /// Ends this game, and keeps what the next one needs in the city `destination`.
    pub fn leave_for(self, destination: CityId) -> Carryover {
        Carryover::from_context(self.context, destination)
    }

    /// Moves the game on by one frame, which lasted `elapsed`.
    pub fn advance(&mut self, elapsed: Duration) {
        self.flush_events();
        self.context.feedback.notices.advance(elapsed);
        self.context.progress.poll(&mut self.context.feedback);
        let GameContext { coaching, progress, feedback, .. } = &mut self.context;
        coaching.iter_mut().for_each(|coaching| coaching.poll(progress, feedback));
        self.poll_reloads();
        self.repeat_held_step(elapsed);
        self.freeze_if_asked();
        if self.profiler.is_frozen() {
            if let Some(camera) = self.profiler.camera() {
                camera.advance(elapsed, &self.context);
            }
            return;
        }
        self.refresh_menu();
        self.menus.age += elapsed.as_secs_f32();
        self.update_course_in_view(elapsed);

        let transition = self.mode.advance(elapsed, self.menus.is_pausing(), &mut self.context);
        self.apply(transition);
        self.update_locker(elapsed);
        let prompt = self.prompt();
        self.context.feedback.events.log_prompt(prompt);
    }

    /// The 3D picture.
    pub fn frame(&self) -> Frame {
        if let Some(frame) = self.profiler.frozen_frame() {
            return frame;
        }
        let (session, outfit) = (self.mode.session(&self.context), self.settings().outfit());
        session.frame_with(&match (&self.locker, &self.preview) {
            (Some(locker), _) => locker.frame_options(session),
            (_, Some(preview)) => FrameOptions { outfit, ..preview.frame_options() },
            _ => FrameOptions { outfit, ..self.mode.frame_options(&self.context) },
        })
    }

    /// Draws the interface over the picture, and applies what the player did to its widgets.
    pub fn paint(&mut self, ui: &mut egui::Ui) {
        if self.profiler.is_frozen() {
            // A frozen frame is shown with nothing over it but the profiler.
        } else if let Some(menu) = self.menu() {
            menu.paint(ui.painter());
        } else {
            self.mode.paint(ui, &mut self.context);
        }
        self.edit_name(ui);
        self.profiler.paint(ui, &mut self.context);
        self.context.feedback.notices.paint(ui.painter());
    }

    pub fn settings(&self) -> &Settings {
        &self.context.profile.settings
    }

    /// The lighting and grading to draw with, which the studio's sliders change at once.
    pub fn look_params(&self) -> LookParams {
        self.context.look.current().params
    }

    /// The look to build the scene from, with the studio's edits whether or not they are saved.
    pub fn shown_look(&self) -> LookContents {
        self.context.look.shown()
    }

    /// Whether the mouse turns the view, so that the window should capture the cursor.
    pub fn wants_cursor(&self) -> bool {
        match self.profiler.is_frozen() {
            true => self.profiler.is_looking(),
            false => !self.menus.is_open() && self.mode.wants_cursor(),
        }
    }

    /// Whether stored runs, or the run that is being watched, are still being verified.
    pub fn is_verifying(&self) -> bool {
        let is_replay_pending =
            matches!(&self.mode, Mode::Replay(replay) if replay.viewer.verdict().is_none());
        self.context.progress.is_verifying() || is_replay_pending
    }

    /// Prints the events that have been logged.
    pub fn flush_events(&mut self) {
        self.context.feedback.events.flush(&self.context.session.state);
    }

    /// How hard a pad should shake for what has just happened, from 0 to 1, if at all.
    #[cfg(feature = "pads")]
    pub fn rumble(&self) -> Option<f32> {
        let strength =
            self.context.feedback.cues.rumble() * self.settings().rumble.fraction() as f32;
        let is_playing = self.context.profile.on_pad && matches!(self.mode, Mode::Play(_));
        (is_playing && strength > 0.0).then_some(strength)
    }

    /// The menu on top of the stack, if one is open.
    fn menu(&self) -> Option<Menu<'_>> {
        self.menus.menu(&self.mode, &self.context)
    }

    /// Keeps the selection on its row when rows come and go.
    fn refresh_menu(&mut self) {
        if let Some(selection) = self.menu().map(|menu| menu.selection()) {
            self.menus.select(selection);
        }
    }

    /// The instruction or hint that is on screen.
    fn prompt(&self) -> Option<String> {
        if self.menus.is_open() { None } else { self.mode.prompt(&self.context) }
    }
}
