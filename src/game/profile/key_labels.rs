//! What a control is called on this player's own keyboard or pad.

use std::collections::BTreeMap;

use crate::settings::{Action, Bindings, Control, Device, Preset};

/// The letter on each key, where that is known.
#[derive(Clone, Default)]
pub struct KeyLabels(BTreeMap<Control, char>);

impl KeyLabels {
    /// Records the letter that the player's keyboard layout puts on a key.
    pub fn learn(&mut self, control: Control, letter: char) {
        if letter.is_alphabetic()
            || (letter.is_ascii_punctuation() && control.name().starts_with("Key"))
        {
            self.0.insert(control, letter);
        }
    }

    /// The name to show for `control`.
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

    /// The name of the control for `action` on the device that `preset` plays with.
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
