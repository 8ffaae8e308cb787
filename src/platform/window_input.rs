//! Translates winit's keyboard, mouse and focus events into calls on the game.

use glam::DVec2;
use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::{KeyCode, ModifiersState, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

use super::cursor::{CursorMove, MotionSource};
use super::display::Display;
use super::gui::Gui;
use crate::game::Game;
use crate::settings::{Control, every_key};
use crate::ui::Layout;

/// How far a trackpad scrolls for one notch of a wheel (pixels).
const PIXELS_PER_NOTCH: f64 = 40.0;

#[derive(Default)]
pub struct WindowInput {
    modifiers: ModifiersState,
}

impl WindowInput {
    /// Offers `event` to the interface's widgets, and then to the game unless a widget consumed it.
    /// `game` is `None` on the loading screen.
    pub fn handle(
        &mut self,
        event: &WindowEvent,
        display: &mut Display,
        gui: &mut Gui,
        game: Option<&mut Game>,
    ) {
        match *event {
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Occluded(is_occluded) => display.is_occluded = is_occluded,
            // The cursor cannot wait for the next frame: on Windows, winit lifts its confinement
            // only while the window is still the active one.
            WindowEvent::Focused(false) => display.cursor.set_capture(None),
            _ => {}
        }
        let is_cursor_free = game.as_ref().is_none_or(|game| !game.wants_cursor());
        let is_consumed = gui.offer(event, is_cursor_free);
        let Some(game) = game.filter(|_| !is_consumed) else { return };

        match event {
            // A synthetic press is of a key that was already down when the focus came back.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.key(event, game),
            WindowEvent::MouseInput { state, button, .. } => {
                if let Some(control) = control_of_button(*button) {
                    game.press(control, state.is_pressed());
                }
            }
            WindowEvent::CursorMoved { position, .. } => {
                move_cursor(DVec2::new(position.x, position.y), display, game)
            }
            WindowEvent::MouseWheel { delta, .. } => game.scroll(wheel_notches(*delta)),
            WindowEvent::DroppedFile(path) => game.open_file(path),
            WindowEvent::Focused(false) | WindowEvent::Occluded(true) => game.interrupt(),
            _ => {}
        }
    }

    fn key(&self, event: &KeyEvent, game: &mut Game) {
        let PhysicalKey::Code(code) = event.physical_key else { return };
        let Some(control) = control_of_key(code).filter(|_| !event.repeat) else { return };
        let is_enter = matches!(code, KeyCode::Enter | KeyCode::NumpadEnter);
        if is_enter && self.modifiers.alt_key() && event.state.is_pressed() {
            return game.toggle_full_screen();
        }
        if let Some(letter) =
            event.key_without_modifiers().to_text().and_then(|text| text.chars().next())
        {
            game.context.profile.labels.learn(control, letter);
        }
        game.press(control, event.state.is_pressed());
    }
}

/// Turns the view by motion that came from the mouse itself, if that is the source in use.
pub fn raw_mouse_motion(counts: DVec2, display: &Display, game: &mut Game) {
    if display.cursor.motion_source(game.settings()) == MotionSource::Raw {
        game.move_mouse(counts);
    }
}

fn move_cursor(position: DVec2, display: &mut Display, game: &mut Game) {
    let CursorMove { motion, is_warp } = display.cursor.track(position);
    let settings = game.settings();
    let layout = Layout::new(display.size(), settings.interface_scale.fraction());
    if display.cursor.motion_source(settings) == MotionSource::CursorPosition {
        game.move_mouse(motion);
    }
    // If a menu has opened since the cursor was centred, that move must not select a row.
    if !is_warp || game.wants_cursor() {
        game.point(layout.pointer(position));
    }
}

/// Notches turned, positive for up. Both axes count, because macOS turns the wheel sideways while
/// Shift is held, and Shift is the boost key.
fn wheel_notches(delta: MouseScrollDelta) -> f64 {
    let notches = match delta {
        MouseScrollDelta::LineDelta(x, y) => DVec2::new(x.into(), y.into()),
        MouseScrollDelta::PixelDelta(pixels) => DVec2::new(pixels.x, pixels.y) / PIXELS_PER_NOTCH,
    };
    if notches.x.abs() > notches.y.abs() { notches.x } else { notches.y }
}

fn control_of_key(code: KeyCode) -> Option<Control> {
    macro_rules! same_name {
        ($($key:ident)*) => {
            match code {
                $(KeyCode::$key => Some(Control::$key),)*
                _ => None,
            }
        };
    }
    every_key!(same_name)
}

fn control_of_button(button: MouseButton) -> Option<Control> {
    match button {
        MouseButton::Left => Some(Control::MouseLeft),
        MouseButton::Right => Some(Control::MouseRight),
        MouseButton::Middle => Some(Control::MouseMiddle),
        MouseButton::Back => Some(Control::MouseBack),
        MouseButton::Forward => Some(Control::MouseForward),
        MouseButton::Other(_) => None,
    }
}

#[cfg(test)]
mod tests {
    use MouseScrollDelta::{LineDelta, PixelDelta};

    use super::*;

    #[test]
    fn the_wheel_counts_along_whichever_axis_moved_more() {
        let turns = [
            LineDelta(0.0, -1.0),
            LineDelta(2.0, 0.0),
            PixelDelta((-80.0, 4.0).into()),
            PixelDelta((-4.0, 20.0).into()),
        ];
        assert_eq!(turns.map(wheel_notches), [-1.0, 2.0, -2.0, 0.5]);
    }
}
