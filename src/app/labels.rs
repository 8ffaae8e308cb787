//! What a control is called on this player's own keyboard or pad.

use std::collections::BTreeMap;

use crate::settings::{Action, Bindings, Control, Device, Preset};

/// The letter on each key, where that is known.
#[derive(Clone, Default)]
pub struct Labels(BTreeMap<Control, char>);

impl Labels {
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
        for (first_code, letters) in [(24, "QWERTYUIOP"), (38, "ASDFGHJKL"), (52, "ZXCVBNM")] {
            let row =
                server.get_keyboard_mapping(first_code, letters.len() as u8).ok()?.reply().ok()?;
            for (place, symbols) in
                letters.chars().zip(row.keysyms.chunks(row.keysyms_per_keycode.max(1).into()))
            {
                // Only Latin-1 symbols are their own code points.
                if let Ok(symbol) = u8::try_from(symbols[0]) {
                    self.learn(Control::named(&format!("Key{place}"))?, symbol.into());
                }
            }
        }
        Some(())
    }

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
        match control.name() {
            "Escape" => "Esc".into(),
            "ShiftLeft" => "Shift".into(),
            name @ ("PadUp" | "PadDown" | "PadLeft" | "PadRight") => {
                format!("D-pad {}", &name[3..])
            }
            name => match name.strip_prefix("Mouse") {
                Some(button) => format!("{button} Mouse"),
                None => spaced(
                    ["Key", "Digit", "Pad"]
                        .iter()
                        .find_map(|prefix| name.strip_prefix(prefix))
                        .unwrap_or(name),
                ),
            },
        }
    }

    /// The control for `action` that suits the preset, in brackets.
    pub fn prompt(&self, bindings: &Bindings, action: Action, preset: Preset) -> String {
        let suits = |control: &&Control| match preset {
            Preset::Mouse => control.device() != Device::Pad,
            Preset::Trackpad => control.device() == Device::Keyboard,
            Preset::Pad => control.device() == Device::Pad,
        };
        let controls = bindings.controls(action);
        format!(
            "[{}]",
            controls
                .iter()
                .find(suits)
                .or(controls.first())
                .map_or("not bound".into(), |&control| self.of(control))
        )
    }
}
