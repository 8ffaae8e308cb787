//! All that a player can ask for in one tick.

use glam::{DVec2, DVec3};
use serde::Deserialize;

/// A few integers, so that live play and a replay see the very same input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Command {
    pub buttons: Buttons,
    /// The aim's direction from the ball, scaled so that its largest component fills an `i16`. Zero
    /// means straight down.
    aim: [i16; 3],
    /// The held direction, along the world's x and z.
    movement: [i8; 2],
}

/// Each number is the button's bit in a run file, so none may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Button {
    Left = 0,
    Right = 1,
    Jump = 2,
    Boost = 3,
    ReelIn = 4,
    ReelOut = 5,
    /// No key maps to this button. The controls hold it for as long as auto-aim is on.
    AutoAim = 6,
    /// Returns the ball to the last ring.
    Back = 7,
}

/// A set of buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buttons(u8);

impl Command {
    /// Quantises an aim of any length, and a movement of up to length 1.
    pub fn new(buttons: Buttons, aim: DVec3, movement: DVec2) -> Self {
        // A zero aim divides to NaN, which casts to 0.
        let aim = aim / aim.abs().max_element() * f64::from(i16::MAX);
        let movement = movement.clamp_length_max(1.0) * f64::from(i8::MAX);
        Self {
            buttons,
            aim: aim.to_array().map(|part| part.round() as i16),
            movement: movement.to_array().map(|part| part.round() as i8),
        }
    }

    /// The buttons, the aim and the movement, as they are stored.
    pub fn to_parts(self) -> [i32; 6] {
        let ([x, y, z], [along_x, along_z]) =
            (self.aim.map(i32::from), self.movement.map(i32::from));
        [self.buttons.0.into(), x, y, z, along_x, along_z]
    }

    pub fn from_parts([buttons, x, y, z, along_x, along_z]: [i32; 6]) -> Self {
        Self {
            buttons: Buttons(buttons as u8),
            aim: [x, y, z].map(|part| part as i16),
            movement: [along_x, along_z].map(|part| part as i8),
        }
    }

    /// The aim, as a unit vector.
    pub fn aim(&self) -> DVec3 {
        DVec3::from_array(self.aim.map(f64::from)).normalize_or(DVec3::NEG_Y)
    }

    /// The held direction, which is horizontal and no longer than 1.
    pub fn movement(&self) -> DVec3 {
        let [x, z] = self.movement.map(|part| f64::from(part) / f64::from(i8::MAX));
        DVec3::new(x, 0.0, z).clamp_length_max(1.0)
    }

    pub fn holds(&self, button: Button) -> bool {
        self.buttons.contains(button)
    }

    /// Whether the player is doing anything more than looking around.
    pub fn acts(&self) -> bool {
        self.buttons.without(Button::AutoAim) != Buttons::default() || self.movement != [0, 0]
    }
}

impl Buttons {
    pub fn contains(self, button: Button) -> bool {
        self.0 & (1 << button as u8) != 0
    }

    pub fn with(self, button: Button) -> Self {
        Self(self.0 | (1 << button as u8))
    }

    pub fn set(self, button: Button, down: bool) -> Self {
        if down { self.with(button) } else { self.without(button) }
    }

    pub fn without(self, button: Button) -> Self {
        Self(self.0 & !(1 << button as u8))
    }
}

impl FromIterator<Button> for Buttons {
    fn from_iter<I: IntoIterator<Item = Button>>(buttons: I) -> Self {
        buttons.into_iter().fold(Self::default(), Self::with)
    }
}
