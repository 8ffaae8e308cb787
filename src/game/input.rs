//! Takes input from the platform. Keys that work everywhere are handled here; everything else goes
//! to a frozen frame, or else to the top menu if one is open, or else to the current mode.

use std::time::Duration;

use glam::DVec2;

use super::key_repeat::Step;
use super::{Game, Request};
use crate::settings::{Action, Control, Device};
use crate::ui::Pointer;

/// A stick that is tilted further than this counts as a press in a menu.
#[cfg(any(feature = "pads", test))]
const STICK_PRESS: f64 = 0.6;

/// Input, as a mode or a menu receives it.
#[derive(Clone, Copy)]
pub enum InputEvent {
    /// A key or button went down. The action is the one that it is bound to, if any.
    Press(Control, Option<Action>),
    Release(Control),
    /// The captured mouse moved, in counts right and down.
    MouseMotion(DVec2),
    /// The free cursor moved.
    PointerMoved(Pointer),
    /// The wheel turned by this many notches, in a mode that takes no steps.
    Scroll(f64),
    /// An arrow, the d-pad, a stick or the wheel stepped through a list. Only a fresh press `wraps`
    /// round its ends.
    Step {
        step: Step,
        wraps: bool,
    },
}

impl Game {
    /// A key or a button went down or up.
    pub fn press(&mut self, control: Control, down: bool) {
        if !down {
            self.key_repeat.release(control);
            return self.dispatch(InputEvent::Release(control));
        }
        self.context.profile.on_pad = control.device() == Device::Pad;
        // The name box takes the keyboard, so any press that gets here is from elsewhere, and closes it.
        if self.menus.typed_name.take().is_some() {
            return;
        }
        if let Some(action) = self.menus.rebinding.take() {
            return self.rebind(action, control);
        }
        if self.profiler.press(control, &mut self.context) {
            return;
        }
        let action = self.settings().bindings.action(control);
        match (action, Step::of(control)) {
            (Some(Action::Profiler), _) => self.profiler.toggle(&mut self.context),
            (_, Some(step)) if self.takes_steps() => self.hold_step(step),
            (Some(Action::Screenshot), _) => self.context.requests.push(Request::Screenshot),
            (Some(Action::FullScreen), _) => self.toggle_full_screen(),
            (Some(Action::Studio), _) => self.toggle_studio(),
            _ => self.dispatch(InputEvent::Press(control, action)),
        }
    }

    /// The mouse moved, in counts right and down.
    pub fn move_mouse(&mut self, counts: DVec2) {
        if self.wants_cursor() {
            self.dispatch(InputEvent::MouseMotion(counts));
        }
    }

    /// The cursor moved.
    pub fn point(&mut self, pointer: Pointer) {
        self.context.pointer = Some(pointer);
        self.dispatch(InputEvent::PointerMoved(pointer));
    }

    pub fn scroll(&mut self, notches: f64) {
        if !self.takes_steps() {
            return self.dispatch(InputEvent::Scroll(notches));
        }
        for step in self.key_repeat.scroll(notches) {
            self.dispatch(InputEvent::Step { step, wraps: false });
        }
    }

    /// A stick moved. `stick` is 0 for the left and 1 for the right; `axis` is 0 for right, 1 for up.
    #[cfg(any(feature = "pads", test))]
    pub fn tilt(&mut self, stick: usize, axis: usize, value: f64) {
        let before = std::mem::replace(&mut self.context.sticks[stick][axis], value);
        let [was_pressed, is_pressed] = [before, value].map(|tilt| tilt.abs() > STICK_PRESS);
        self.context.profile.on_pad |= is_pressed;
        if stick == 0 && self.menus.is_open() && is_pressed != was_pressed {
            self.key_repeat.cancel();
            let sign = value.signum() as i32;
            if is_pressed {
                self.hold_step(if axis == 0 { Step::Across(sign) } else { Step::Down(-sign) });
            }
        }
    }

    /// Whether the last device that the player touched is a pad.
    #[cfg(feature = "pads")]
    pub fn is_on_pad(&self) -> bool {
        self.context.profile.on_pad
    }

    /// Pauses and forgets all that is held. The platform calls this when the window loses focus or
    /// is hidden, and when the pad in use is unplugged.
    pub fn interrupt(&mut self) {
        self.pause();
        self.mode.release_controls(false, &mut self.context);
        self.profiler.camera().into_iter().for_each(|camera| camera.release_controls());
        self.context.sticks = [DVec2::ZERO; 2];
        self.key_repeat.cancel();
        self.menus.rebinding = None;
    }

    pub(super) fn repeat_held_step(&mut self, elapsed: Duration) {
        if let Some(step) = self.key_repeat.repeat(elapsed) {
            self.dispatch(InputEvent::Step { step, wraps: false });
        }
    }

    fn dispatch(&mut self, event: InputEvent) {
        if self.profiler.is_frozen() {
            self.profiler.handle(event, &mut self.context);
        } else if let Some(command) = self.menu().map(|menu| menu.command_for(event)) {
            self.run_menu_command(command);
        } else {
            let transition = self.mode.handle(event, &mut self.context);
            self.apply(transition);
        }
    }

    fn takes_steps(&self) -> bool {
        self.profiler.is_frozen() || self.menus.is_open() || self.mode.takes_steps()
    }

    fn hold_step(&mut self, step: Step) {
        self.key_repeat.hold(step);
        self.dispatch(InputEvent::Step { step, wraps: true });
    }

    fn rebind(&mut self, action: Action, control: Control) {
        if control != Control::Escape {
            self.context.profile.settings.bindings.bind(action, control);
            self.apply_settings();
        }
        self.log_menu();
    }
}
