//! The four medals, and which of them a time earns.

use serde::{Deserialize, Serialize};

use super::{Class, Header};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Medal {
    /// As fast as the autopilot.
    Ace,
    Gold,
    Silver,
    Bronze,
}

impl Medal {
    pub const ALL: [Self; 4] = [Self::Ace, Self::Gold, Self::Silver, Self::Bronze];

    /// Each medal and its time (ms), from the header of the autopilot's cached run.
    pub fn times(autopilot: &Header) -> Option<[(Self, u32); 4]> {
        let [gold, silver, bronze] = autopilot.medals?;
        Some([
            (Self::Ace, autopilot.milliseconds()),
            (Self::Gold, gold),
            (Self::Silver, silver),
            (Self::Bronze, bronze),
        ])
    }

    /// The best medal that `run` earns, taking its header on trust. Only a standard run earns one.
    pub fn won(run: &Header, autopilot: &Header) -> Option<Self> {
        let earned =
            Self::times(autopilot)?.into_iter().find(|&(_, time)| run.milliseconds() <= time);
        earned
            .filter(|_| run.class_in(autopilot.city().edition) == Class::Standard)
            .filter(|_| run.fit == autopilot.fit)
            .map(|(medal, _)| medal)
    }

    /// How many medals are below this one.
    pub fn rank(self) -> u8 {
        Self::Bronze as u8 - self as u8
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Ace => "Ace",
            Self::Gold => "Gold",
            Self::Silver => "Silver",
            Self::Bronze => "Bronze",
        }
    }
}
