//! The prompts of the first course. Each stays until the player has done what it asks.

use crate::settings::{Action, Preset};
use crate::sim::{Event, State};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lesson {
    #[default]
    Swing,
    LetGo,
    SwingAgain,
    Steer,
    Boost,
    Pull,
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

    /// `key` names the player's own control for an action.
    pub fn words(
        self,
        preset: Preset,
        auto_aim: bool,
        toggles: bool,
        key: impl Fn(Action) -> String,
    ) -> Option<String> {
        let (hook, hold) = (key(Action::LeftHook), if toggles { "Press" } else { "Hold" });
        let steer = match preset {
            Preset::Pad => "the left stick".into(),
            _ => [Action::Forward, Action::Left, Action::Backward, Action::Right]
                .map(&key)
                .concat()
                .replace("][", " "),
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
