//! The prompts of the first course. Each stays until the player has done what it asks.

use super::profile::Profile;
use crate::settings::{Action, Preset};
use crate::sim::{Event, State};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lesson {
    Swing,
    LetGo,
    SwingAgain,
    Steer,
    Boost,
    Pull,
    #[default]
    Done,
}

impl Lesson {
    pub fn after(self, event: &Event, state: &State) -> Self {
        match (self, event) {
            (Self::Swing, Event::Bit { .. }) => Self::LetGo,
            (Self::LetGo, Event::Released { .. }) if state.grounded => Self::Swing,
            (Self::LetGo, Event::Released { .. }) => Self::SwingAgain,
            (Self::SwingAgain, Event::Bit { .. }) => Self::Steer,
            (Self::Steer, Event::Ring { ring: 3.., .. }) => Self::Boost,
            (Self::Boost, Event::Boosted { .. }) => Self::Pull,
            (Self::Pull, Event::Pulled) => Self::Done,
            _ => self,
        }
    }

    /// With the player's own controls in them.
    pub fn words(self, profile: &Profile) -> Option<String> {
        let (auto_aim, toggles) = (profile.is_guided(), profile.settings.toggle_hooks);
        let key = |action: Action| profile.keys(&[action]);
        let (hook, hold) = (key(Action::LeftHook), if toggles { "Press" } else { "Hold" });
        let steer = match profile.preset() {
            Preset::Pad => "the left stick".into(),
            _ => profile.keys(&[Action::Forward, Action::Left, Action::Backward, Action::Right]),
        };
        Some(match self {
            Self::Swing if auto_aim => format!("{hold} {hook} to swing, and steer with {steer}"),
            Self::Swing => format!("{hold} {hook} to hook the wall, and swing"),
            Self::LetGo if toggles => format!("Press {hook} again as you rise, to let go"),
            Self::LetGo => format!("Let go of {hook} as you rise"),
            Self::SwingAgain if auto_aim => format!("{hold} {hook} again"),
            Self::SwingAgain => format!(
                "Aim high on a wall ahead, and {} {hook} or {}",
                hold.to_lowercase(),
                key(Action::RightHook)
            ),
            Self::Steer => format!("Steer through the orange rings with {steer}"),
            Self::Boost => format!(
                "Hold {} through the foot of a swing, then let it go to boost",
                key(Action::Boost)
            ),
            Self::Pull => format!("Press {} while hooked to pull yourself in", key(Action::Jump)),
            Self::Done => return None,
        })
    }
}
