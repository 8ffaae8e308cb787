//! Key bindings: which keys and buttons trigger each action.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, Visitor};
use serde::{Deserialize, Serialize};

use super::value::choices;
use super::{Adjust, Control};

choices! {
    Action {
        LeftHook: "Left hook",
        RightHook: "Right hook",
        Forward: "Forward",
        Backward: "Backward",
        Left: "Left",
        Right: "Right",
        Jump: "Jump, pull",
        Boost: "Slack boost",
        ReelIn: "Reel in",
        ReelOut: "Reel out",
        Restart: "Restart",
        LastRing: "Back to last ring",
        Rewind: "Rewind",
        Interact: "Practise, start a course",
        Map: "Map",
        DropRing: "Drop rings, next camera",
        Pause: "Pause",
        Scoreboard: "Scoreboard",
        FullScreen: "Full screen",
        Screenshot: "Screenshot",
        Profiler: "Profiler",
        Studio: "Artist's studio",
    }
}

/// On a pad, every action needed in mid-swing is on a shoulder button, which frees the thumbs.
fn defaults(action: Action) -> &'static [Control] {
    use Control::*;
    match action {
        Action::LeftHook => &[MouseLeft, KeyJ, PadLeftTrigger],
        Action::RightHook => &[MouseRight, KeyK, PadRightTrigger],
        Action::Forward => &[KeyW],
        Action::Backward => &[KeyS],
        Action::Left => &[KeyA],
        Action::Right => &[KeyD],
        Action::Jump => &[Space, PadSouth, PadLeftBumper],
        Action::Boost => &[ShiftLeft, PadRightBumper],
        Action::ReelIn => &[KeyE, PadUp],
        Action::ReelOut => &[KeyQ, PadDown],
        Action::Restart => &[KeyR, PadNorth],
        Action::LastRing => &[KeyF, PadEast],
        Action::Rewind => &[KeyZ, PadWest],
        Action::Interact => &[KeyT, PadLeftThumb],
        Action::Map => &[KeyM, PadLeft],
        Action::DropRing => &[KeyC, PadRightThumb],
        Action::Pause => &[Escape, PadStart],
        Action::Scoreboard => &[Tab, PadSelect],
        Action::FullScreen => &[F11],
        Action::Screenshot => &[F12],
        Action::Profiler => &[F3],
        Action::Studio => &[F4],
    }
}

type Table = BTreeMap<Action, Vec<Control>>;

/// The controls of every action. An action that the settings file leaves out gets those of its
/// default controls that no other action has taken.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Bindings(Table);

impl Bindings {
    pub fn action(&self, control: Control) -> Option<Action> {
        self.0.iter().find(|(_, controls)| controls.contains(&control)).map(|(&action, _)| action)
    }

    pub fn controls(&self, action: Action) -> &[Control] {
        &self.0[&action]
    }

    /// Binds `control` to `action`, replacing the action's controls on the same device. If another
    /// action had `control`, the two actions swap controls, so that neither is left unbound.
    pub fn bind(&mut self, action: Action, control: Control) {
        let (old, kept): (Vec<Control>, Vec<Control>) =
            self.controls(action).iter().partition(|other| other.device() == control.device());
        let spare = old
            .first()
            .or(kept.first().filter(|_| kept.len() == 1))
            .copied()
            .filter(|&spare| spare != control);
        let previous_owner =
            self.action(control).filter(|&previous_owner| previous_owner != action);
        if let Some(controls) =
            previous_owner.and_then(|previous_owner| self.0.get_mut(&previous_owner))
        {
            *controls = controls
                .iter()
                .filter_map(|&other| if other == control { spare } else { Some(other) })
                .collect();
        }
        let kept =
            kept.into_iter().filter(|&other| previous_owner.is_none() || Some(other) != spare);
        self.0.insert(action, [control].into_iter().chain(kept).collect());
    }
}

impl Default for Bindings {
    fn default() -> Self {
        Self(Action::ALL.iter().map(|&action| (action, defaults(action).into())).collect())
    }
}

impl<'de> Deserialize<'de> for Bindings {
    fn deserialize<D: Deserializer<'de>>(table: D) -> Result<Self, D::Error> {
        table.deserialize_map(BindingsReader(Self(Table::new())))
    }
}

/// Holds the bindings read so far. Each entry is checked against them as it is read, so that the
/// error for a control that is bound twice carries the right line number.
struct BindingsReader(Bindings);

impl<'de> Visitor<'de> for BindingsReader {
    type Value = Bindings;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a table of actions")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut table: A) -> Result<Bindings, A::Error> {
        while let Some(action) = table.next_key()? {
            let controls = table.next_value_seed(&self)?;
            self.0.0.insert(action, controls);
        }
        let Self(mut bindings) = self;
        for &action in Action::ALL {
            let free = defaults(action).iter().filter(|&&it| bindings.action(it).is_none());
            let free = free.copied().collect();
            bindings.0.entry(action).or_insert(free);
        }
        Ok(bindings)
    }
}

impl<'de> DeserializeSeed<'de> for &BindingsReader {
    type Value = Vec<Control>;

    fn deserialize<D: Deserializer<'de>>(self, list: D) -> Result<Self::Value, D::Error> {
        let controls = Vec::<Control>::deserialize(list)?;
        match controls.iter().find_map(|&it| Some((it.name(), self.0.action(it)?.show()))) {
            Some((name, other)) => {
                Err(de::Error::custom(format!("{name} is bound to \"{other}\" too; keep one")))
            }
            None => Ok(controls),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_default_control_does_two_things() {
        let written = toml::to_string(&Bindings::default()).unwrap();
        assert_eq!(toml::from_str(&written), Ok(Bindings::default()));
    }

    #[test]
    fn taking_another_actions_key_swaps_the_two() {
        let mut bindings = Bindings::default();
        bindings.bind(Action::Jump, Control::KeyW);
        assert_eq!(
            [Control::KeyW, Control::Space, Control::PadSouth].map(|it| bindings.action(it)),
            [Action::Jump, Action::Forward, Action::Jump].map(Some)
        );
    }
}
