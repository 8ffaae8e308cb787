//! Every key, mouse button and pad button. A variant's name is also its name in the settings file.

use serde::{Deserialize, Serialize};

/// Calls the macro `$with` on the names of all keys. These are winit's physical key codes: each
/// names a position on a US keyboard, so the same positions work on any layout.
macro_rules! every_key {
    ($with:ident) => {
        $with! {
            KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM KeyN KeyO KeyP KeyQ
            KeyR KeyS KeyT KeyU KeyV KeyW KeyX KeyY KeyZ
            Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9
            Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9
            NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter
            F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 ArrowUp ArrowDown ArrowLeft ArrowRight
            Space Enter Tab Backspace Escape CapsLock ShiftLeft ShiftRight ControlLeft ControlRight
            AltLeft AltRight Insert Delete Home End PageUp PageDown Backquote Minus Equal
            BracketLeft BracketRight Backslash Semicolon Quote Comma Period Slash IntlBackslash
        }
    };
}
pub(crate) use every_key;

macro_rules! controls {
    ($($device:ident: $($name:ident)*;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[expect(clippy::enum_variant_names, reason = "two of the keys are called Control")]
        pub enum Control {
            $($($name,)*)*
        }

        impl Control {
            pub fn name(self) -> &'static str {
                match self {
                    $($(Self::$name => stringify!($name),)*)*
                }
            }

            pub fn device(self) -> Device {
                match self {
                    $($(Self::$name)|* => Device::$device,)*
                }
            }
        }
    };
}

macro_rules! keys_and_buttons {
    ($($key:ident)*) => {
        controls! {
            Keyboard: $($key)*;
            Mouse: MouseLeft MouseRight MouseMiddle MouseBack MouseForward;
            Pad: PadSouth PadEast PadNorth PadWest PadLeftBumper PadRightBumper PadLeftTrigger
                PadRightTrigger PadLeftThumb PadRightThumb PadSelect PadStart PadUp PadDown PadLeft
                PadRight;
        }
    };
}

every_key!(keys_and_buttons);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    Keyboard,
    Mouse,
    Pad,
}

impl Control {
    /// The digit that this key types, if it is a digit key of the top row or the number pad.
    pub fn digit(self) -> Option<u64> {
        let name = self.name();
        name.strip_prefix("Digit").or(name.strip_prefix("Numpad"))?.parse().ok()
    }
}
