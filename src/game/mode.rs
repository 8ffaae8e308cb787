//! The game's modes. Each owns its state and handles its own input, time and drawing; this file only
//! passes each call to the current one.

use std::sync::Arc;
use std::time::Duration;

use super::editor::{EditorMode, TestKind};
use super::input::InputEvent;
use super::menu::{Page, Screen};
use super::play::{Activity, PlayMode};
use super::replay::ReplayMode;
use super::studio::StudioMode;
use super::title::TitleMode;
use super::{GameContext, Opening};
use crate::city::{Course, CourseSky};
use crate::play::{FrameOptions, Input, Session};

pub enum Mode {
    /// The autopilot flies behind the title menu.
    Title(TitleMode),
    /// The player races a course, or roams.
    Play(PlayMode),
    /// The player watches a stored run.
    Replay(ReplayMode),
    /// The player builds a course.
    Editor(Box<EditorMode>),
    /// An artist flies a free camera and edits the look, while another mode waits.
    Studio(Box<StudioMode>),
}

/// What a mode asks the game to do next.
pub enum Transition {
    ShowMenu(Screen),
    /// Starts the course or the test that is being played again.
    Restart,
    Open(Opening),
    /// Practises the stretch of the coach's tip with this index.
    Practise(usize),
    /// Leaves the editor to fly its course.
    Test(TestKind),
    BackToEditor,
    /// Hands the run that is being watched to the player.
    TakeOver,
    CloseStudio,
}

impl Default for Mode {
    fn default() -> Self {
        Self::Title(TitleMode::default())
    }
}

impl Mode {
    /// Handles input. It is not called while a menu is open.
    pub fn handle(&mut self, event: InputEvent, context: &mut GameContext) -> Option<Transition> {
        match self {
            Self::Title(_) => None,
            Self::Play(play) => play.handle(event, context),
            Self::Replay(replay) => replay.handle(event, context),
            Self::Editor(editor) => editor.handle(event, context),
            Self::Studio(studio) => studio.handle(event, context),
        }
    }

    /// Moves on by one frame. `is_paused` is true while a menu holds the game still.
    pub fn advance(
        &mut self,
        elapsed: Duration,
        is_paused: bool,
        context: &mut GameContext,
    ) -> Option<Transition> {
        match self {
            Self::Title(title) => title.advance(elapsed, context),
            Self::Play(play) if !is_paused => return play.advance(elapsed, context),
            Self::Play(_) => {}
            Self::Replay(replay) => return replay.advance(elapsed, is_paused, context),
            Self::Editor(editor) => editor.advance(elapsed, is_paused, context),
            Self::Studio(studio) => studio.advance(elapsed, context),
        }
        None
    }

    /// The session that the picture shows.
    pub fn session<'a>(&'a self, context: &'a GameContext) -> &'a Session {
        if let Self::Play(play) = self { play.shown_session(context) } else { &context.session }
    }

    /// The camera and the extras of the mode's 3D picture.
    pub fn frame_options(&self, context: &GameContext) -> FrameOptions {
        match self {
            Self::Title(_) => FrameOptions { is_beside_menu: true, ..FrameOptions::default() },
            Self::Play(play) => play.frame_options(context),
            Self::Replay(replay) => replay.frame_options(),
            Self::Editor(editor) => editor.frame_options(context),
            Self::Studio(studio) => studio.frame_options(),
        }
    }

    /// Draws the mode's HUD or panels. It is not called while a menu is open.
    pub fn paint(&mut self, ui: &mut egui::Ui, context: &mut GameContext) {
        match self {
            Self::Title(_) => {}
            Self::Play(play) => _ = play.hud(context).paint(ui.painter()),
            Self::Replay(replay) => replay.timeline(context).paint(ui.painter()),
            Self::Editor(editor) => editor.paint(ui, context),
            Self::Studio(studio) => studio.paint(ui, context),
        }
    }

    /// The page of a screen whose rows depend on the mode: the pause menu, the results or the map.
    pub fn page<'a>(&'a self, screen: &Screen, context: &'a GameContext) -> Option<Page<'a>> {
        match (self, screen) {
            (Self::Play(play), Screen::Pause) => Some(play.pause_page(context)),
            (Self::Play(play), Screen::Results) => Some(play.results_page(context)),
            (Self::Play(PlayMode { activity: Activity::Roam(roam), .. }), Screen::Map) => {
                Some(roam.map_page(context))
            }
            (Self::Replay(replay), Screen::Pause) => Some(replay.pause_page(context)),
            (Self::Editor(editor), Screen::Pause) => Some(editor.page(context)),
            _ => None,
        }
    }

    /// Forgets the controls that are held, because a menu has opened or the window has lost focus.
    /// With `keeps_ropes`, hooks that are out stay out.
    pub fn release_controls(&mut self, keeps_ropes: bool, context: &mut GameContext) {
        match self {
            Self::Title(_) => {}
            Self::Play(play) => play.release_controls(keeps_ropes, context),
            Self::Replay(replay) => replay.release_controls(),
            Self::Editor(editor) => editor.release_controls(context),
            Self::Studio(studio) => studio.release_controls(context),
        }
    }

    /// Applies a change of the assists or of the tuning file. A replay keeps its run's own tuning.
    pub fn apply_tuning(&mut self, context: &mut GameContext) {
        match self {
            Self::Title(_) | Self::Replay(_) | Self::Editor(_) => {}
            Self::Play(play) => play.apply_tuning(context),
            Self::Studio(studio) => studio.suspended.mode.apply_tuning(context),
        }
    }

    /// The course whose proof and medals the mode is waiting for.
    pub fn course_to_prove(&self, context: &GameContext) -> Option<Arc<Course>> {
        match self {
            Self::Editor(editor) => editor.playable(),
            Self::Play(PlayMode { activity: Activity::Test(test), .. }) => test.editor.playable(),
            Self::Play(PlayMode { activity: Activity::Drill(_), .. }) => None,
            Self::Studio(_) => None,
            // Once the title's own course is done, the worker times those that the player has run.
            Self::Title(_)
                if context
                    .progress
                    .medal_worker
                    .ace_run(context.session.start.id.slot)
                    .is_settled() =>
            {
                context.progress.untimed_course()
            }
            _ => context.session.course.clone(),
        }
    }

    /// The sky of the course that is being played or built.
    pub fn sky(&self, context: &GameContext) -> CourseSky {
        match self {
            Self::Editor(editor) => editor.course().sky,
            Self::Studio(studio) => studio.suspended.mode.sky(context),
            _ => context.session.start.data.sky,
        }
    }

    /// Ends the mode, and returns the keys that are held, so that a restart keeps them.
    pub fn into_input(self) -> Input {
        if let Self::Play(play) = self { play.input } else { Input::default() }
    }

    pub fn prompt(&self, context: &GameContext) -> Option<String> {
        if let Self::Play(play) = self { play.prompt(context) } else { None }
    }

    /// Whether the mouse turns the view.
    pub fn wants_cursor(&self) -> bool {
        match self {
            Self::Title(_) => false,
            Self::Play(_) => true,
            Self::Replay(replay) => replay.has_free_camera(),
            Self::Editor(editor) => !editor.is_naming(),
            Self::Studio(studio) => studio.is_looking(),
        }
    }

    /// Whether the arrows and the wheel step through something, in place of what they are bound to.
    pub fn takes_steps(&self) -> bool {
        !matches!(self, Self::Play(_))
    }
}
