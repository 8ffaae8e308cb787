//! Game pads, through gilrs. If pads cannot be read on this machine, the keyboard still works.

use gilrs::ev::filter::{Jitter, axis_dpad_to_button};
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Ticks};
use gilrs::{Axis, Button, EventType, Filter, GamepadId, Gilrs, GilrsBuilder};

use crate::game::Game;
use crate::settings::Control;

/// A trigger counts as pressed past the first fraction of its travel, and as released under the
/// second. So a light pull fires a hook, which holds until the trigger is nearly back.
const TRIGGER_THRESHOLDS: (f32, f32) = (0.3, 0.15);
/// A stick must tilt this far to make its pad the one in use. A stick at rest drifts far less.
const TAKEOVER_TILT: f32 = 0.6;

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

pub struct Pads {
    gilrs: Option<Gilrs>,
    active: ActivePad<GamepadId>,
    /// The rumble that is playing. Dropping an effect stops it.
    rumble: Option<Effect>,
}

/// The kinds of gilrs event that the game uses.
#[derive(Clone, Copy, Debug)]
enum PadEvent {
    Press(Control),
    Release(Control),
    /// An index into [`AXES`], and that axis's value from -1 to 1.
    Tilt(usize, f32),
    Disconnect,
}

impl Pads {
    pub fn new() -> Self {
        // gilrs's default filters include a 10% dead zone, on top of the one in the settings. So
        // they are off, and `next_event` applies the other two itself.
        let gilrs = GilrsBuilder::new()
            .with_default_filters(false)
            .set_update_state(false)
            .set_axis_to_btn(TRIGGER_THRESHOLDS.0, TRIGGER_THRESHOLDS.1)
            .build()
            .inspect_err(|error| log::info!("pads cannot be read: {error}"));
        Self { gilrs: gilrs.ok(), active: ActivePad(None), rumble: None }
    }

    /// Passes the events since the last call to `game`. They are discarded if there is no game yet.
    pub fn poll(&mut self, mut game: Option<&mut Game>, has_focus: bool) {
        while let Some(gilrs::Event { id, event, .. }) = self.gilrs.as_mut().and_then(next_event) {
            if let Some(event) = PadEvent::of(event)
                && self.active.accepts(id, event, has_focus)
                && let Some(game) = &mut game
            {
                event.send_to(game);
            }
        }
    }

    /// Shakes the pad in use, if it has a motor. `strength` is from 0 to 1.
    pub fn rumble(&mut self, strength: f32) {
        let Some((gilrs, pad)) = self.gilrs.as_mut().zip(self.active.0) else { return };
        let pulse = BaseEffect {
            kind: BaseEffectType::Strong { magnitude: (strength * f32::from(u16::MAX)) as u16 },
            ..BaseEffect::default()
        };
        let length = Repeat::For(Ticks::from_ms(80 + (170.0 * strength) as u32));
        let effect =
            EffectBuilder::new().add_effect(pulse).repeat(length).gamepads(&[pad]).finish(gilrs);
        self.rumble = effect.ok().filter(|effect| effect.play().is_ok());
    }
}

fn next_event(gilrs: &mut Gilrs) -> Option<gilrs::Event> {
    let event = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs);
    let event = event.filter_ev(&Jitter::new(), gilrs)?;
    gilrs.update(&event);
    Some(event)
}

impl PadEvent {
    fn of(event: EventType) -> Option<Self> {
        match event {
            EventType::ButtonPressed(button, _) => control_of(button).map(Self::Press),
            EventType::ButtonReleased(button, _) => control_of(button).map(Self::Release),
            EventType::AxisChanged(axis, value, _) => {
                AXES.iter().position(|&known| known == axis).map(|index| Self::Tilt(index, value))
            }
            EventType::Disconnected => Some(Self::Disconnect),
            _ => None,
        }
    }

    fn send_to(self, game: &mut Game) {
        match self {
            Self::Press(control) => game.press(control, true),
            Self::Release(control) => game.press(control, false),
            Self::Tilt(index, value) => game.tilt(index / 2, index % 2, value.into()),
            Self::Disconnect if game.is_on_pad() => game.interrupt(),
            // The player has gone back to the keyboard, so play goes on with the sticks centred.
            Self::Disconnect => {
                (0..AXES.len()).for_each(|axis| Self::Tilt(axis, 0.0).send_to(game))
            }
        }
    }
}

fn control_of(button: Button) -> Option<Control> {
    BUTTONS.iter().find(|(known, _)| *known == button).map(|&(_, control)| control)
}

/// The pad that the player last used on purpose. `Id` is gilrs's id, except in tests.
struct ActivePad<Id>(Option<Id>);

impl<Id: Copy + PartialEq> ActivePad<Id> {
    /// Returns whether the game should see this event from `pad`.
    fn accepts(&mut self, pad: Id, event: PadEvent, has_focus: bool) -> bool {
        match event {
            PadEvent::Disconnect => return self.0.take_if(|active| *active == pad).is_some(),
            PadEvent::Release(_) => return true,
            // The system sends pad events to every program, whichever has the focus.
            _ if !has_focus => return false,
            PadEvent::Tilt(_, value) if value.abs() < TAKEOVER_TILT => {}
            PadEvent::Tilt(..) | PadEvent::Press(_) => self.0 = Some(pad),
        }
        self.0.is_none_or(|active| active == pad)
    }
}

#[cfg(test)]
mod tests {
    use PadEvent::{Disconnect, Press, Release, Tilt};

    use super::*;
    use crate::settings::{Action, Bindings};

    #[test]
    fn the_shoulder_buttons_have_the_swinging_actions_by_default() {
        let shoulders = [
            Button::LeftTrigger2,
            Button::RightTrigger2,
            Button::LeftTrigger,
            Button::RightTrigger,
        ];
        let actions = [Action::LeftHook, Action::RightHook, Action::Jump, Action::Boost];
        assert_eq!(
            shoulders.map(|button| Bindings::default().action(control_of(button).unwrap())),
            actions.map(Some)
        );
    }

    #[test]
    fn without_the_focus_a_pad_can_only_let_go() {
        let events = [Press(Control::PadSouth), Tilt(0, 1.0), Release(Control::PadSouth)];
        let accepted = events.map(|event| ActivePad(Some(1)).accepts(1, event, false));
        assert_eq!(accepted, [false, false, true]);
    }

    #[test]
    fn a_spare_pad_neither_drifts_nor_pauses_until_it_is_used() {
        let mut active = ActivePad(None);
        for (pad, event, is_accepted) in [
            ("first", Press(Control::PadSouth), true),
            ("first", Tilt(0, 0.05), true),
            ("spare", Tilt(0, 0.05), false),
            ("spare", Disconnect, false),
            ("spare", Tilt(0, -0.9), true),
            ("first", Disconnect, false),
            ("spare", Disconnect, true),
        ] {
            assert_eq!(active.accepts(pad, event, true), is_accepted, "{pad} {event:?}");
        }
    }
}
