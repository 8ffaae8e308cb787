//! Which controls do what.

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
        Pause: "Pause",
        Scoreboard: "Scoreboard",
        FullScreen: "Full screen",
        Screenshot: "Screenshot",
        Profiler: "Profiler",
        Studio: "Artist's studio",
    }
}

/// On a pad, all that is needed in mid-swing is on the shoulders.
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
        Action::Pause => &[Escape, PadStart],
        Action::Scoreboard => &[Tab, PadSelect],
        Action::FullScreen => &[F11],
        Action::Screenshot => &[F12],
        Action::Profiler => &[F3],
        Action::Studio => &[F4],
    }
}

type Table = BTreeMap<Action, Vec<Control>>;

/// It has every action. One that a file leaves out keeps those of its defaults that are still free.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Bindings(Table);

impl Bindings {
    pub fn action(&self, control: Control) -> Option<Action> {
        self.0.iter().find(|(_, controls)| controls.contains(&control)).map(|(&action, _)| action)
    }

    pub fn controls(&self, action: Action) -> &[Control] {
        &self.0[&action]
    }

    /// Puts `control` in place of the action's others on that device. If another action had it, the
    /// two swap, so that nothing is left with no way to do it.
    pub fn bind(&mut self, action: Action, control: Control) {
        let (old, kept): (Vec<Control>, Vec<Control>) =
            self.controls(action).iter().partition(|other| other.device() == control.device());
        let spare = old
            .first()
            .or(kept.first().filter(|_| kept.len() == 1))
            .copied()
            .filter(|&spare| spare != control);
        let loser = self.action(control).filter(|&loser| loser != action);
        if let Some(controls) = loser.and_then(|loser| self.0.get_mut(&loser)) {
            *controls = controls
                .iter()
                .filter_map(|&other| if other == control { spare } else { Some(other) })
                .collect();
        }
        let kept = kept.into_iter().filter(|&other| loser.is_none() || Some(other) != spare);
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
        table.deserialize_map(Written(Self(Table::new())))
    }
}

/// The entries so far. Each next one is checked as it is read, so that an error carries its line.
struct Written(Bindings);

impl<'de> Visitor<'de> for Written {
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

impl<'de> DeserializeSeed<'de> for &Written {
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
