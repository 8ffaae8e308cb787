//! Game pads, through gilrs. With none, or with no way to look for one, the keyboard still plays.

use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Ticks};
use gilrs::{Axis, Button, EventType, GamepadId, Gilrs, GilrsBuilder};

use crate::game::Game;
use crate::settings::Control;

pub struct Pads {
    library: Option<Gilrs>,
    /// The one last used.
    active: Option<GamepadId>,
    /// It stops when it is dropped.
    rumbling: Option<Effect>,
}

const BUTTONS: [(Button, Control); 16] = [
    (Button::South, Control::PadSouth),
    (Button::East, Control::PadEast),
    (Button::North, Control::PadNorth),
    (Button::West, Control::PadWest),
    (Button::LeftTrigger, Control::PadLeftBumper),
    (Button::RightTrigger, Control::PadRightBumper),
    (Button::LeftTrigger2, Control::PadLeftTrigger),
    (Button::RightTrigger2, Control::PadRightTrigger),
    (Button::LeftThumb, Control::PadLeftThumb),
    (Button::RightThumb, Control::PadRightThumb),
    (Button::Select, Control::PadSelect),
    (Button::Start, Control::PadStart),
    (Button::DPadUp, Control::PadUp),
    (Button::DPadDown, Control::PadDown),
    (Button::DPadLeft, Control::PadLeft),
    (Button::DPadRight, Control::PadRight),
];
const AXES: [Axis; 4] = [Axis::LeftStickX, Axis::LeftStickY, Axis::RightStickX, Axis::RightStickY];

impl Pads {
    pub fn new() -> Self {
        // A light pull fires a hook, and it holds until the trigger is nearly back.
        Self {
            library: GilrsBuilder::new().set_axis_to_btn(0.3, 0.15).build().ok(),
            active: None,
            rumbling: None,
        }
    }

    /// A pad that is plugged in later simply starts to send events.
    pub fn poll(&mut self, game: &mut Game) {
        while let Some(event) = self.library.as_mut().and_then(Gilrs::next_event) {
            match event.event {
                EventType::ButtonPressed(button, _) | EventType::ButtonReleased(button, _) => {
                    self.active = Some(event.id);
                    if let Some(control) = control(button) {
                        game.press(control, matches!(event.event, EventType::ButtonPressed(..)));
                    }
                }
                EventType::AxisChanged(axis, value, _) => {
                    if let Some(index) = AXES.iter().position(|&known| known == axis) {
                        game.tilt(index / 2, index % 2, value.into());
                    }
                }
                EventType::Disconnected => game.interrupt(),
                _ => {}
            }
        }
    }

    /// `strength` is from 0 to 1. A pad with no motor is left in peace.
    pub fn rumble(&mut self, strength: f32) {
        let Some((library, pad)) = self.library.as_mut().zip(self.active) else { return };
        let pulse = BaseEffect {
            kind: BaseEffectType::Strong { magnitude: (strength * f32::from(u16::MAX)) as u16 },
            ..BaseEffect::default()
        };
        let length = Repeat::For(Ticks::from_ms(80 + (170.0 * strength) as u32));
        let effect =
            EffectBuilder::new().add_effect(pulse).repeat(length).gamepads(&[pad]).finish(library);
        self.rumbling = effect.ok().filter(|effect| effect.play().is_ok());
    }
}

fn control(button: Button) -> Option<Control> {
    BUTTONS.iter().find(|(known, _)| *known == button).map(|&(_, control)| control)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::settings::{Action, Bindings};

    #[test]
    fn the_shoulders_do_the_swinging() {
        let shoulders = [
            Button::LeftTrigger2,
            Button::RightTrigger2,
            Button::LeftTrigger,
            Button::RightTrigger,
        ];
        let actions = [Action::LeftHook, Action::RightHook, Action::Jump, Action::Boost];
        assert_eq!(
            shoulders.map(|button| Bindings::default().action(control(button).unwrap())),
            actions.map(Some)
        );
    }
}
