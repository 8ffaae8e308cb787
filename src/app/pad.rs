//! Game pads, through gilrs. With none, or with no way to look for one, the keyboard still plays.

use gilrs::{Axis, EventType, Gilrs, GilrsBuilder};

use super::bindings::Control;
use super::game::Game;

pub struct Pads(Option<Gilrs>);

impl Pads {
    pub fn new() -> Self {
        // A light pull fires a hook, and it holds until the trigger is nearly back.
        Self(GilrsBuilder::new().set_axis_to_btn(0.3, 0.15).build().ok())
    }

    pub fn poll(&mut self, game: &mut Game) {
        while let Some(event) = self.0.as_mut().and_then(Gilrs::next_event) {
            match event.event {
                EventType::ButtonPressed(button, _) => game.press(Control::Pad(button), true),
                EventType::ButtonReleased(button, _) => game.press(Control::Pad(button), false),
                EventType::AxisChanged(axis, value, _) => {
                    let axes =
                        [Axis::LeftStickX, Axis::LeftStickY, Axis::RightStickX, Axis::RightStickY];
                    if let Some(index) = axes.iter().position(|&known| known == axis) {
                        game.tilt(index / 2, index % 2, value.into());
                    }
                }
                EventType::Disconnected => game.pause(),
                _ => {}
            }
        }
    }
}
