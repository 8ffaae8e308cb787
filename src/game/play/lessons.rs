//! The prompts of the first course. Each stays until the player has done what it asks.

use crate::game::Profile;
use crate::settings::{Action, Preset};
use crate::sim::{Event, State, Tuning};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lesson {
    Swing,
    LetGo,
    SwingAgain,
    Fling,
    Steer,
    Boost,
    Pull,
    #[default]
    Done,
}

/// The weakest fling that passes its lesson, as a fraction of a full one.
const GOOD_FLING: f64 = 0.5;
/// The least gain from a boost that passes its lesson (m/s).
const GOOD_BOOST: f64 = 2.0;

impl Lesson {
    /// The lesson that follows this one when `event` happens.
    pub fn after(self, event: &Event, state: &State, tuning: &Tuning) -> Self {
        match (self, event) {
            (Self::Swing, Event::Bit { .. }) => Self::LetGo,
            (Self::LetGo, Event::Released { .. }) if state.grounded => Self::Swing,
            (Self::LetGo, Event::Released { .. }) => Self::SwingAgain,
            (Self::SwingAgain, Event::Bit { .. }) if tuning.fling > 0.0 => Self::Fling,
            (Self::SwingAgain, Event::Bit { .. }) => Self::Steer,
            (Self::Fling, &Event::Flung { strength: GOOD_FLING.., .. }) => Self::Steer,
            (Self::Steer, Event::Ring { ring: 3.., .. }) => Self::Boost,
            (Self::Boost, &Event::Boosted { gain: GOOD_BOOST.. }) => Self::Pull,
            (Self::Pull, Event::Pulled) => Self::Done,
            _ => self,
        }
    }

    /// The lesson's text, which names the player's own controls.
    pub fn prompt(self, profile: &Profile, tuning: &Tuning) -> Option<String> {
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
            Self::Fling => {
                "Long swings are fast: fill the circle, and let go when it turns green".into()
            }
            Self::Steer => format!("Steer through the orange rings with {steer}"),
            Self::Boost => format!(
                "Hold {} on the way down, and let it go just past the foot of the swing",
                key(Action::Boost)
            ),
            Self::Pull if tuning.pull_needs_charge => format!(
                "Press {} while hooked to climb. A full swing, a ring or a landing refills it",
                key(Action::Jump)
            ),
            Self::Pull => format!("Press {} while hooked to pull yourself in", key(Action::Jump)),
            Self::Done => return None,
        })
    }
}

#[test]
fn only_a_good_fling_passes_its_lesson_and_edition_1_has_none() {
    use crate::edition::Edition;
    use crate::sim::Side;

    let anchor = glam::DVec3::Y;
    let state = State::resting_on(anchor, &crate::world::World::new(Vec::new()));
    let after = |lesson: Lesson, event, edition| lesson.after(&event, &state, &Tuning::of(edition));
    let bit = Event::Bit { side: Side::Left, anchor };
    let next = Edition::ALL.map(|edition| after(Lesson::SwingAgain, bit, edition));
    assert_eq!(next, [Lesson::Steer, Lesson::Fling]);
    let flung = |strength| Event::Flung { side: Side::Left, gain: 5.0, strength };
    let next = [0.2, 0.9].map(|strength| after(Lesson::Fling, flung(strength), Edition::Second));
    assert_eq!(next, [Lesson::Fling, Lesson::Steer]);
}
