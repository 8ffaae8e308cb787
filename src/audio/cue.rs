//! The one-shot sound effects, the simulation events that start them, and their rumble strengths.

use crate::sim::Event;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    /// The four hook sounds carry their stereo pan, from -1 (left) to 1 (right).
    Shot(f32),
    Bite(f32),
    Release(f32),
    Miss(f32),
    Jump,
    Pull,
    /// A swing's charge is full.
    Charged,
    /// The pull has recharged.
    PullReady,
    /// The player asked for a pull before it had recharged.
    PullRefused,
    /// A fling, a boost and a landing carry a strength from 0 to 1.
    Fling(f32),
    Boost(f32),
    Landing(f32),
    /// The ball meets water. A skip is a small splash, and sinking is one of strength 1.
    Splash(f32),
    /// Carries the ring's number, from 1. Each ring sounds one note higher than the last.
    Ring(usize),
    /// A ring was taken sooner than the run that is being raced took it.
    AheadAtSplit,
    /// Carries how far the medal is above Bronze, from 0 to 3.
    Medal(u8),
    /// The ball rushes past a pole. The strength is from 0 to 1.
    PassBy {
        pan: f32,
        strength: f32,
    },
    Fanfare,
    /// Pigeons take off.
    Wings,
    MenuClick,
}

impl Cue {
    pub fn of(event: &Event) -> Self {
        match *event {
            Event::Fired { side } => Self::Shot(side.sign() as f32),
            Event::Bit { side, .. } => Self::Bite(side.sign() as f32),
            Event::Missed { side } => Self::Miss(side.sign() as f32),
            Event::Released { side } | Event::Slipped { side } => Self::Release(side.sign() as f32),
            Event::Jumped | Event::Returned => Self::Jump,
            Event::Pulled => Self::Pull,
            Event::PullReady => Self::PullReady,
            Event::PullRefused => Self::PullRefused,
            Event::Charged { .. } => Self::Charged,
            Event::Flung { strength, .. } => Self::Fling((strength as f32).min(1.0)),
            Event::Boosted { gain } => Self::Boost((gain as f32 / 14.0).min(1.0)),
            Event::Hit { speed, .. } => Self::Landing((speed as f32 / 30.0).min(1.0)),
            Event::Skipped { speed, .. } => Self::Splash((speed as f32 / 120.0).min(0.5)),
            Event::Splashed { .. } => Self::Splash(1.0),
            Event::Ring { ring, .. } => Self::Ring(ring),
            Event::Finished { .. } => Self::Fanfare,
        }
    }

    /// How hard the cue shakes a pad, from 0 to 1.
    #[cfg(feature = "pads")]
    pub fn rumble(self) -> f32 {
        match self {
            Self::Bite(_) | Self::Ring(_) => 0.3,
            Self::Charged => 0.2,
            Self::Pull | Self::Medal(_) => 0.45,
            Self::Splash(strength) => 0.7 * strength,
            Self::Fling(strength) | Self::Boost(strength) | Self::Landing(strength) => {
                0.2 + 0.8 * strength
            }
            _ => 0.0,
        }
    }
}
