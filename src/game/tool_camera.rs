//! The free camera of the studio and the frame debugger. Keys fly it, and a right drag turns it, so
//! that the cursor stays free for the panels.

use std::time::Duration;

use super::GameContext;
use super::input::InputEvent;
use crate::frame::Eye;
use crate::play::{Clock, Input};
use crate::settings::{Action, Control};
use crate::view::FreeCamera;

pub struct ToolCamera {
    pub view: FreeCamera,
    /// True while the right button is held, and the mouse turns the camera.
    pub is_looking: bool,
    input: Input,
    clock: Clock,
}

impl ToolCamera {
    pub fn at(eye: Eye) -> Self {
        Self {
            view: FreeCamera::from(eye),
            is_looking: false,
            input: Input::default(),
            clock: Clock::default(),
        }
    }

    /// The player's own keys for flying.
    pub fn keys(context: &GameContext) -> String {
        use Action::{Backward, Forward, Left, ReelIn, ReelOut, Right};
        context.profile.keys(&[Forward, Left, Backward, Right, ReelIn, ReelOut])
    }

    pub fn handle(&mut self, event: InputEvent, context: &GameContext) {
        let settings = &context.profile.settings;
        match event {
            InputEvent::Press(Control::MouseRight, _) => self.is_looking = true,
            InputEvent::Release(Control::MouseRight) => self.is_looking = false,
            InputEvent::Press(control, _) => self.input.set(control, true, settings),
            InputEvent::Release(control) => self.input.set(control, false, settings),
            InputEvent::MouseMotion(counts) => self.input.move_mouse(counts),
            _ => {}
        }
    }

    pub fn advance(&mut self, elapsed: Duration, context: &GameContext) {
        let seconds = self.clock.advance(elapsed, 1.0).seconds;
        self.input.sticks = context.sticks;
        self.input.fly(&mut self.view, seconds, &context.profile.settings);
    }

    pub fn release_controls(&mut self) {
        (self.input, self.is_looking) = (Input::default(), false);
    }
}
