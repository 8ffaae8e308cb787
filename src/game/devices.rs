//! Sends each press and motion to whoever should have it: the profiler, the studio, a menu, the
//! viewer or the ball.

use glam::DVec2;
use serde_json::json;

use super::Opening;
use super::key_repeat::Step;
use super::menu::{Reply, Screen};
use super::{Game, Request, Studio};
use crate::frame::Effect;
use crate::settings::{Action, Control, Device};
use crate::ui::Pointer;

impl Game {
    pub fn press(&mut self, control: Control, down: bool) {
        if !down {
            return self.release(control);
        }
        self.profile.on_pad = control.device() == Device::Pad;
        if let Some(action) = self.menus.rebinding.take() {
            return self.rebind(action, control);
        }
        if self.press_in_profiler(control) {
            return;
        }
        let action = self.profile.settings.bindings.action(control);
        match (action, Step::of(control)) {
            (Some(Action::Profiler), _) => {
                self.profiling.toggle();
                self.herald.report(self.profiling.summary());
            }
            (_, Some(step)) if !self.is_live() => self.hold_step(step),
            (Some(Action::Screenshot), _) => self.requests.push(Request::Screenshot),
            (Some(Action::FullScreen), _) => {
                self.profile.settings.full_screen ^= true;
                self.apply_settings();
            }
            (Some(Action::Studio), _) => self.toggle_studio(),
            _ if self.studio.is_some() => self.press_in_studio(control),
            _ if self.menus.top().is_some() => self.press_in_menu(control, action),
            _ => self.press_in_play(control, action),
        }
    }

    /// `is_raw` says whether it came from the device, or from the cursor's moving. Some virtual
    /// machines send positions as if they were raw motion, so a setting picks which is used.
    pub fn move_mouse(&mut self, counts: DVec2, is_raw: bool) {
        if self.wants_cursor() && is_raw == self.profile.settings.raw_mouse {
            let input = self.studio.as_mut().map_or(&mut self.input, |studio| &mut studio.input);
            input.move_mouse(counts);
        }
    }

    pub fn point(&mut self, pointer: Pointer) {
        self.pointer = Some(pointer);
        if let Some(studio) = &self.studio {
            studio.point(pointer, &mut self.look_sync);
        } else if let Some((page, _)) = self.pages().top() {
            self.obey(self.menus.hover(&page, pointer));
        } else if let Some(mut watching) = self.watching() {
            watching.point(pointer);
        }
    }

    pub fn scroll(&mut self, notches: f64) {
        if self.is_live() {
            return self.input.scroll(notches);
        }
        self.key_repeat.scroll(notches).for_each(|step| self.take_step(step, false));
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
        self.profile.on_pad |= is_pushed(value);
        if stick == 0 && self.menus.top().is_some() && is_pushed(value) != was_pushed {
            self.key_repeat.let_go();
            let way = value.signum() as i32;
            if is_pushed(value) {
                self.hold_step(if axis == 0 { Step::Across(way) } else { Step::Down(-way) });
            }
        }
    }

    /// Only a fresh press `wraps` round the ends of a list.
    pub(super) fn take_step(&mut self, step: Step, wraps: bool) {
        if let Some(studio) = &mut self.studio {
            studio.step(step, &mut self.look_sync);
        } else if let Some((page, _)) = self.pages().top() {
            self.obey(Reply::to_step(step, wraps, &page));
        } else if let Some(mut watching) = self.watching() {
            watching.step(step);
        }
    }

    fn hold_step(&mut self, step: Step) {
        self.key_repeat.hold(step);
        self.take_step(step, true);
    }

    fn release(&mut self, control: Control) {
        let settings = &self.profile.settings;
        self.key_repeat.release(control);
        self.input.set(control, false, settings);
        if let Some(studio) = &mut self.studio {
            studio.press(control, false, &mut self.look_sync, settings);
        }
        if let Some(viewer) = &mut self.viewer {
            viewer.is_scrubbing &= control != Control::MouseLeft;
        }
    }

    fn rebind(&mut self, action: Action, control: Control) {
        if control != Control::Escape {
            self.profile.settings.bindings.bind(action, control);
            self.apply_settings();
        }
        self.report_menu();
    }

    /// Says whether the press was the profiler's.
    fn press_in_profiler(&mut self, control: Control) -> bool {
        let pointer = self.pointer.filter(|_| !self.wants_cursor());
        let effects = &mut self.profile.launch.look.effects;
        let is_taken = self.profiling.press(control, pointer, effects);
        if is_taken {
            self.session.show_scenery(effects.has(Effect::Scenery));
            self.herald.report(self.profiling.summary());
        }
        is_taken
    }

    fn toggle_studio(&mut self) {
        self.look_sync.save(&self.profile.launch.look.folder, &mut self.herald);
        if self.studio.take().is_none() {
            self.pause();
            self.studio = Some(Studio::at(self.frame().eye));
        }
        self.let_go();
        self.herald.report(json!({"event": "studio", "open": self.studio.is_some()}));
    }

    fn press_in_studio(&mut self, control: Control) {
        let Some(studio) = &mut self.studio else { return };
        match (control, self.pointer) {
            (Control::Escape | Control::PadEast, _) => self.toggle_studio(),
            (Control::MouseLeft, Some(pointer)) => {
                if !studio.click(pointer, &mut self.look_sync)
                    && let Some(material_picker) = &self.asset_imports.material_picker
                {
                    studio.name(pointer, &self.session.city, material_picker, &mut self.herald);
                }
            }
            _ => studio.press(control, true, &mut self.look_sync, &self.profile.settings),
        }
    }

    fn press_in_menu(&mut self, control: Control, action: Option<Action>) {
        let Some((page, _)) = self.pages().top() else { return };
        let is_over_play = self.viewer.is_none()
            && matches!(self.menus.top(), Some(Screen::Pause | Screen::Results));
        // Over play, a key that is still steering must not move the selection.
        let step = match action {
            Some(Action::Forward) if !is_over_play => Some(Step::Down(-1)),
            Some(Action::Backward) if !is_over_play => Some(Step::Down(1)),
            _ => None,
        };
        match (self.menus.press(control, action, &page, self.pointer), step) {
            (Reply::Ignore, Some(step)) => self.take_step(step, true),
            (Reply::Ignore, _) if is_over_play && action == Some(Action::Restart) => self.restart(),
            (reply, _) => self.obey(reply),
        }
    }

    fn press_in_play(&mut self, control: Control, action: Option<Action>) {
        match (control, action) {
            // Whatever the bindings say, Esc gives the cursor back.
            (Control::Escape, _) | (_, Some(Action::Pause)) => self.pause(),
            (_, Some(Action::Scoreboard)) => {
                self.show(Screen::Scoreboard(self.session.course.unwrap_or(0)))
            }
            (_, Some(Action::Restart)) if self.is_live() => self.restart(),
            (_, Some(Action::Rewind)) if !self.is_live() => self.take_over(),
            _ => {
                self.input.set(control, true, &self.profile.settings);
                let pointer = self.pointer;
                if let Some(mut watching) = self.watching() {
                    watching.press(control, action, pointer);
                }
            }
        }
    }

    fn restart(&mut self) {
        self.open(Opening::Play(self.session.course));
    }
}
