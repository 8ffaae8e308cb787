//! Something that is pressed, by the name that it has in the settings file.

use std::sync::LazyLock;

use serde::{Deserialize, Deserializer, Serialize, de};

/// A key is named for its place on a US keyboard, so that any layout has the same shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Control(&'static str);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    Keyboard,
    Mouse,
    Pad,
}

static NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| {
    "KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM KeyN KeyO KeyP KeyQ KeyR KeyS
     KeyT KeyU KeyV KeyW KeyX KeyY KeyZ Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8
     Digit9 Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 NumpadAdd
     NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter F1 F2 F3 F4 F5 F6 F7 F8 F9 F10
     F11 F12 ArrowUp ArrowDown ArrowLeft ArrowRight Space Enter Tab Backspace Escape CapsLock ShiftLeft
     ShiftRight ControlLeft ControlRight AltLeft AltRight Insert Delete Home End PageUp PageDown
     Backquote Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Comma Period Slash
     IntlBackslash MouseLeft MouseRight MouseMiddle MouseBack MouseForward PadSouth PadEast PadNorth
     PadWest PadLeftBumper PadRightBumper PadLeftTrigger PadRightTrigger PadLeftThumb PadRightThumb
     PadSelect PadStart PadUp PadDown PadLeft PadRight"
        .split_whitespace()
        .collect()
});

impl Control {
    pub fn named(name: &str) -> Option<Self> {
        NAMES.iter().find(|&&known| known == name).map(|&known| Self(known))
    }

    pub fn name(self) -> &'static str {
        self.0
    }

    pub fn device(self) -> Device {
        match self.0 {
            name if name.starts_with("Mouse") => Device::Mouse,
            name if name.starts_with("Pad") => Device::Pad,
            _ => Device::Keyboard,
        }
    }
}

impl<'de> Deserialize<'de> for Control {
    fn deserialize<D: Deserializer<'de>>(text: D) -> Result<Self, D::Error> {
        let name = String::deserialize(text)?;
        Self::named(&name).ok_or_else(|| de::Error::unknown_variant(&name, &NAMES))
    }
}
