//! What a control is called on this player's own keyboard or pad.

use std::collections::BTreeMap;

use crate::settings::{Action, Bindings, Control, Device, Preset};

/// The letter on each key, where that is known.
#[derive(Clone, Default)]
pub struct KeyLabels(BTreeMap<Control, char>);

impl KeyLabels {
    /// Every press shows what is on one key.
    pub fn learn(&mut self, control: Control, letter: char) {
        if letter.is_alphabetic()
            || (letter.is_ascii_punctuation() && control.name().starts_with("Key"))
        {
            self.0.insert(control, letter);
        }
    }

    /// Asks the X server for the letters. Elsewhere they are learnt only as they are pressed.
    #[cfg(target_os = "linux")]
    pub fn ask_the_display(&mut self) -> Option<()> {
        use x11rb::protocol::xproto::ConnectionExt;
        let (server, _) = x11rb::connect(None).ok()?;
        let rows: [(u8, &[Control]); 3] = {
            use Control::*;
            [
                (24, &[KeyQ, KeyW, KeyE, KeyR, KeyT, KeyY, KeyU, KeyI, KeyO, KeyP]),
                (38, &[KeyA, KeyS, KeyD, KeyF, KeyG, KeyH, KeyJ, KeyK, KeyL]),
                (52, &[KeyZ, KeyX, KeyC, KeyV, KeyB, KeyN, KeyM]),
            ]
        };
        for (first_code, keys) in rows {
            let row =
                server.get_keyboard_mapping(first_code, keys.len() as u8).ok()?.reply().ok()?;
            for (&key, symbols) in
                keys.iter().zip(row.keysyms.chunks(row.keysyms_per_keycode.max(1).into()))
            {
                // Only Latin-1 symbols are their own code points.
                if let Ok(symbol) = u8::try_from(symbols[0]) {
                    self.learn(key, symbol.into());
                }
            }
        }
        Some(())
    }

    #[cfg(not(target_os = "linux"))]
    pub fn ask_the_display(&mut self) {}

    pub fn of(&self, control: Control) -> String {
        if let Some(letter) = self.0.get(&control) {
            return letter.to_uppercase().collect();
        }
        let spaced = |name: &str| {
            name.chars()
                .flat_map(|it| it.is_uppercase().then_some(' ').into_iter().chain([it]))
                .collect::<String>()
                .trim()
                .to_owned()
        };
        use Control::*;
        let name = control.name();
        let bare = ["Key", "Digit", "Mouse", "Pad"].iter().find_map(|kind| name.strip_prefix(kind));
        let bare = spaced(bare.unwrap_or(name));
        match control {
            Escape => "Esc".into(),
            ShiftLeft => "Shift".into(),
            PadUp | PadDown | PadLeft | PadRight => format!("D-pad {bare}"),
            _ if control.device() == Device::Mouse => format!("{bare} Mouse"),
            _ => bare,
        }
    }

    /// The control for `action` that suits the preset.
    pub fn prompt(&self, bindings: &Bindings, action: Action, preset: Preset) -> String {
        let suits = |control: &&Control| match preset {
            Preset::Mouse => control.device() != Device::Pad,
            Preset::Trackpad => control.device() == Device::Keyboard,
            Preset::Pad => control.device() == Device::Pad,
        };
        let controls = bindings.controls(action);
        let control = controls.iter().find(suits).or(controls.first());
        control.map_or("not bound".into(), |&control| self.of(control))
    }
}
