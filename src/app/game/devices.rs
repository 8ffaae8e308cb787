//! Sends each press and motion to whoever should have it: a rebinding, a menu, the viewer or the ball.

use egui::{Pos2, Rect};
use glam::DVec2;

use super::menu::Step;
use super::{Game, Request, Screen};
use crate::settings::{Action, Control, Device};

impl Game {
    pub fn press(&mut self, control: Control, down: bool) {
        let (action, step) = (self.profile.settings.bindings.action(control), Step::of(control));
        if !down {
            self.menus.scrubbing &= control.name() != "MouseLeft";
            self.menus.held.take_if(|(held, _)| Some(*held) == step);
            self.press_in_studio(control, false);
            return self.input.set(control, false, &self.profile.settings);
        }
        self.on_pad = control.device() == Device::Pad;
        if self.menus.rebinding.is_none() && self.press_in_profiler(control) {
            return;
        }
        let is_live = self.menus.top().is_none() && self.viewer.is_none();
        match (action, step) {
            _ if self.menus.rebinding.is_some() => self.rebind(control),
            (Some(Action::Profiler), _) => self.toggle_profiler(),
            (_, Some(step)) if !is_live => self.hold_step(step),
            (Some(Action::Screenshot), _) => self.requests.push(Request::Screenshot),
            (Some(Action::FullScreen), _) => {
                self.profile.settings.full_screen ^= true;
                self.apply_settings();
            }
            (Some(Action::Studio), _) => self.toggle_studio(),
            _ if self.studio.is_some() => self.press_in_studio(control, true),
            _ if self.menus.top().is_some() => self.press_in_menu(control),
            // Whatever the bindings say, Esc gives the cursor back.
            _ if action == Some(Action::Pause) || control.name() == "Escape" => {
                self.show(Screen::Pause)
            }
            (Some(Action::Scoreboard), _) => {
                self.show(Screen::Scoreboard(self.session.course.unwrap_or(0)))
            }
            (Some(Action::Restart), _) if is_live => self.start(self.session.course),
            _ => {
                self.input.set(control, true, &self.profile.settings);
                self.press_in_viewer(control);
            }
        }
    }

    /// `is_raw` says whether it came from the device, or from the cursor's moving. Some virtual
    /// machines send positions as if they were raw motion, so a setting picks which is used.
    pub fn move_mouse(&mut self, counts: DVec2, is_raw: bool) {
        if self.wants_cursor() && is_raw == self.profile.settings.raw_mouse {
            self.studio
                .as_mut()
                .map_or(&mut self.input, |studio| &mut studio.input)
                .move_mouse(counts);
        }
    }

    /// The cursor is at `place` on an interface that covers `screen`.
    pub fn point(&mut self, place: Pos2, screen: Rect) {
        self.menus.pointer = Some((place, screen));
        if self.studio.is_some() {
            return self.drag_in_studio();
        }
        self.hover();
        self.scrub_to_pointer();
    }

    pub fn scroll(&mut self, notches: f64) {
        if self.menus.top().is_none() && self.viewer.is_none() {
            return self.input.scroll(notches);
        }
        self.menus.wheel += notches;
        while self.menus.wheel.abs() >= 1.0 {
            let way = self.menus.wheel.signum();
            self.menus.wheel -= way;
            self.take_step(Step::Down(-way as i32), false);
        }
    }

    /// `stick` is 0 for the left and 1 for the right, and `axis` is 0 for across and 1 for up.
    #[cfg(any(feature = "pads", test))]
    pub fn tilt(&mut self, stick: usize, axis: usize, value: f64) {
        if let Some(studio) = &mut self.studio {
            studio.input.sticks[stick][axis] = value;
            return;
        }
        let is_pushed = |value: f64| value.abs() > 0.6;
        let was_pushed = is_pushed(std::mem::replace(&mut self.input.sticks[stick][axis], value));
        self.on_pad |= is_pushed(value);
        if stick == 0 && self.menus.top().is_some() && is_pushed(value) != was_pushed {
            self.menus.held = None;
            if is_pushed(value) {
                self.hold_step(
                    [Step::Across(value.signum() as i32), Step::Down(-value.signum() as i32)][axis],
                );
            }
        }
    }
}
