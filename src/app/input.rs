//! Gathers what the devices do between ticks, and gives each tick its command.

use glam::{DVec2, DVec3};

use super::bindings::{Action, Control};
use crate::settings::LookSettings;
use crate::sim::{Button, Buttons, Command};

/// How long one notch of the wheel reels, and the most that can be saved up (ticks).
const NOTCH: f64 = 18.0;
const MOST_NOTCHES: f64 = 6.0;

#[derive(Default)]
pub struct Input {
    pub settings: LookSettings,
    /// The left stick and the right, each right and up, from -1 to 1.
    pub sticks: [DVec2; 2],
    held: Vec<Control>,
    /// Presses and releases that no tick has seen yet, oldest first.
    changes: Vec<(Button, bool)>,
    /// As the last tick saw them.
    buttons: Buttons,
    /// Ticks of reeling owed to the wheel; positive is in.
    wheel: f64,
    /// Mouse counts, right and down.
    motion: DVec2,
}

impl Input {
    pub fn set(&mut self, control: Control, down: bool) {
        let Some(action) = control.action() else { return };
        let before = self.holds(action);
        self.held.retain(|&other| other != control);
        self.held.extend(down.then_some(control));
        if let Action::Hold(button) = action
            && self.holds(action) != before
        {
            self.changes.push((button, !before));
        }
    }

    pub fn scroll(&mut self, notches: f64) {
        // Turning the wheel back stops what is left of the other way.
        let owed = if self.wheel * notches < 0.0 { 0.0 } else { self.wheel };
        self.wheel = (owed + notches * NOTCH).clamp(-MOST_NOTCHES * NOTCH, MOST_NOTCHES * NOTCH);
    }

    pub fn move_mouse(&mut self, counts: DVec2) {
        self.motion += counts;
    }

    /// Forgets everything, as when the window loses the keyboard.
    pub fn clear(&mut self) {
        *self = Self { settings: self.settings, ..Self::default() };
    }

    /// Degrees right and up, since the last call, which was `seconds` ago.
    pub fn take_turn(&mut self, seconds: f64) -> DVec2 {
        let stick = self.stick(1);
        // Squared, so that a small tilt aims finely.
        let by_stick = stick * stick.length() * (self.settings.stick_sensitivity * seconds);
        std::mem::take(&mut self.motion) * DVec2::new(1.0, -1.0) * self.settings.mouse_sensitivity
            + by_stick
    }

    /// The next tick's command. Each button changes at most once a tick, so a click that came and
    /// went between two ticks is still seen, once.
    pub fn take_command(&mut self, aim: DVec3, heading: DVec3, auto_aim: bool) -> Command {
        let mut changed = Buttons::default();
        self.changes.retain(|&(button, down)| {
            let waits = changed.contains(button);
            if !waits {
                self.buttons =
                    if down { self.buttons.with(button) } else { self.buttons.without(button) };
            }
            changed = changed.with(button);
            waits
        });
        let mut buttons = if auto_aim { self.buttons.with(Button::AutoAim) } else { self.buttons };
        if self.wheel.abs() >= 1.0 {
            buttons = buttons.with(if self.wheel > 0.0 { Button::ReelIn } else { Button::ReelOut });
            self.wheel -= self.wheel.signum();
        }
        let keys = self.held.iter().filter_map(|control| match control.action()? {
            Action::Move(way) => Some(DVec2::from(way.map(f64::from))),
            _ => None,
        });
        let way = keys.sum::<DVec2>() + self.stick(0);
        let movement = heading.cross(DVec3::Y) * way.x + heading * way.y;
        Command::new(buttons, aim, DVec2::new(movement.x, movement.z))
    }

    pub fn holds(&self, action: Action) -> bool {
        self.held.iter().any(|control| control.action() == Some(action))
    }

    /// Zero within the dead zone, and rising evenly from its rim.
    fn stick(&self, index: usize) -> DVec2 {
        let (way, tilt) = self.sticks[index].normalize_and_length();
        way * ((tilt - self.settings.dead_zone) / (1.0 - self.settings.dead_zone)).clamp(0.0, 1.0)
    }
}

#[cfg(test)]
mod tests {
    use winit::event::MouseButton;
    use winit::keyboard::KeyCode;

    use super::*;

    const CLICK: Control = Control::Mouse(MouseButton::Left);

    fn next(input: &mut Input) -> Command {
        input.take_command(DVec3::X, DVec3::X, false)
    }

    fn held_over(ticks: usize, input: &mut Input, button: Button) -> Vec<bool> {
        (0..ticks).map(|_| next(input).holds(button)).collect()
    }

    #[test]
    fn a_click_between_two_ticks_acts_once() {
        let mut input = Input::default();
        [true, false].into_iter().for_each(|down| input.set(CLICK, down));
        assert_eq!(held_over(3, &mut input, Button::Left), [true, false, false]);
    }

    #[test]
    fn letting_go_and_clicking_again_between_two_ticks_is_seen() {
        let mut input = Input::default();
        input.set(CLICK, true);
        next(&mut input);
        [false, true].into_iter().for_each(|down| input.set(CLICK, down));
        assert_eq!(held_over(3, &mut input, Button::Left), [false, true, true]);
    }

    #[test]
    fn a_wheel_notch_between_two_ticks_reels_once() {
        let mut input = Input::default();
        input.scroll(1.0);
        let reeling = held_over(60, &mut input, Button::ReelIn);
        assert_eq!(reeling, (0..60).map(|tick| f64::from(tick) < NOTCH).collect::<Vec<_>>());
    }

    #[test]
    fn a_hook_holds_until_both_of_its_controls_are_let_go() {
        let mut input = Input::default();
        input.set(CLICK, true);
        input.set(Control::Key(KeyCode::KeyJ), true);
        input.set(CLICK, false);
        assert_eq!(held_over(3, &mut input, Button::Left), [true; 3]);
    }

    #[test]
    fn keys_move_as_the_camera_faces() {
        let mut input = Input::default();
        input.set(Control::Key(KeyCode::KeyD), true);
        assert_eq!(next(&mut input).movement(), DVec3::Z);
    }

    #[test]
    fn a_stick_that_has_nearly_centred_reads_zero() {
        let mut input = Input { sticks: [DVec2::splat(0.1); 2], ..Input::default() };
        assert_eq!((next(&mut input).movement(), input.take_turn(1.0)), (DVec3::ZERO, DVec2::ZERO));
        input.sticks = [DVec2::Y; 2];
        assert_eq!(
            (next(&mut input).movement(), input.take_turn(0.5)),
            (DVec3::X, DVec2::Y * 100.0)
        );
    }

    #[cfg(feature = "pads")]
    #[test]
    fn a_pad_swings_from_its_shoulders() {
        use gilrs::Button::{LeftTrigger, LeftTrigger2, RightTrigger, RightTrigger2};
        let mut input = Input::default();
        for button in [LeftTrigger2, RightTrigger2, LeftTrigger, RightTrigger] {
            input.set(Control::Pad(button), true);
        }
        assert_eq!(
            next(&mut input).buttons,
            Buttons::from_iter([Button::Left, Button::Right, Button::Jump, Button::Boost])
        );
    }
}
