//! The game's modes. Each owns its state and handles its own input, time and drawing; this file only
//! passes each call to the current one.

use std::time::Duration;

use super::input::InputEvent;
use super::menu::{Page, Screen};
use super::play::PlayMode;
use super::replay::ReplayMode;
use super::studio::StudioMode;
use super::title::TitleMode;
use super::{GameContext, Opening};
use crate::play::FrameOptions;

pub enum Mode {
    /// The autopilot flies behind the title menu.
    Title(TitleMode),
    /// The player races a course, or roams.
    Play(PlayMode),
    /// The player watches a stored run.
    Replay(ReplayMode),
    /// An artist flies a free camera and edits the look, while another mode waits.
    Studio(StudioMode),
}

/// What a mode asks the game to do next.
pub enum Transition {
    Open(Opening),
    ShowMenu(Screen),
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
            Self::Studio(studio) => studio.advance(elapsed, context),
        }
        None
    }

    /// The camera and the extras of the mode's 3D picture.
    pub fn frame_options(&self, context: &GameContext) -> FrameOptions {
        match self {
            Self::Title(_) => FrameOptions::default(),
            Self::Play(play) => play.frame_options(context),
            Self::Replay(replay) => replay.frame_options(),
            Self::Studio(studio) => studio.frame_options(),
        }
    }

    /// Draws the mode's HUD or panels. It is not called while a menu is open.
    pub fn paint(&mut self, ui: &mut egui::Ui, context: &mut GameContext) {
        match self {
            Self::Title(_) => {}
            Self::Play(play) => play.hud(context).paint(ui.painter()),
            Self::Replay(replay) => replay.timeline(context).paint(ui.painter()),
            Self::Studio(studio) => studio.paint(ui, context),
        }
    }

    /// The page for [`Screen::Pause`] or [`Screen::Results`], whose rows depend on the mode.
    pub fn page<'a>(&'a self, screen: &Screen, context: &'a GameContext) -> Option<Page<'a>> {
        match (self, screen) {
            (Self::Play(play), Screen::Pause) => Some(play.pause_page(context)),
            (Self::Play(play), Screen::Results) => Some(play.results_page(context)),
            (Self::Replay(replay), Screen::Pause) => Some(replay.pause_page(context)),
            _ => None,
        }
    }

    /// Forgets the controls that are held, because a menu has opened or the window has lost focus.
    /// With `keeps_ropes`, hooks that are out stay out.
    pub fn release_controls(&mut self, keeps_ropes: bool, context: &GameContext) {
        match self {
            Self::Title(_) => {}
            Self::Play(play) => play.release_controls(keeps_ropes, context),
            Self::Replay(replay) => replay.release_controls(),
            Self::Studio(studio) => studio.release_controls(context),
        }
    }

    /// Applies a change of the assists or of the tuning file. A replay keeps its run's own tuning.
    pub fn apply_tuning(&mut self, context: &mut GameContext) {
        match self {
            Self::Title(_) | Self::Replay(_) => {}
            Self::Play(play) => play.apply_tuning(context),
            Self::Studio(studio) => studio.suspended.mode.apply_tuning(context),
        }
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
            Self::Studio(studio) => studio.is_looking(),
        }
    }

    /// Whether the arrows and the wheel step through something, in place of what they are bound to.
    pub fn takes_steps(&self) -> bool {
        !matches!(self, Self::Play(_))
    }

    /// Whether the ball's motion should be heard.
    #[cfg(feature = "sound")]
    pub fn is_moving(&self) -> bool {
        match self {
            Self::Title(_) | Self::Studio(_) => false,
            Self::Play(_) => true,
            Self::Replay(replay) => !replay.is_paused,
        }
    }
}
