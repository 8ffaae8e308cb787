//! The editions of the game. An edition is a set of rules and a layout of the city.
//!
//! Editions are data, not forks of the code. A new rule is a tuning key whose value in earlier
//! editions turns it off. A change to the city is a field of [`Layout`], and a change to the pilots
//! is a field of `autopilot::PilotStyle`. No other code asks which edition it is in.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A released edition never changes, so that its runs always verify.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "i64", into = "u32")]
pub enum Edition {
    First = 1,
    #[default]
    Second = 2,
}

/// How an edition builds its cities.
#[derive(Clone, Copy)]
pub struct Layout {
    /// The layout's number. Each run stores it, so that a run from another layout can be
    /// recognised.
    pub version: u32,
    pub generator: Generator,
    /// The earliest layout that puts the collectibles in the same places. The player's finds are
    /// saved under this number.
    pub finds_version: u32,
    /// Whether a rope treats solids that touch as one solid. This also applies to a scenario's
    /// solids.
    pub fills_seams: bool,
    /// Whether loops are removed from a course that a small city has folded up: no laps of a block
    /// between two rings, and no ring in the same street as the one before it.
    pub untangles_courses: bool,
    /// Whether the courses after the first are fitted to the city's places, and there are a daily
    /// course and players' own courses. Otherwise there are twelve, which all follow the streets.
    pub has_set_pieces: bool,
}

/// What fills in the plan of a city.
#[derive(Clone, Copy)]
pub enum Generator {
    /// A square island with a regular grid of streets.
    Grid,
    /// Two banks of a river, with streets of many widths, bridges and other places.
    River,
}

impl Edition {
    /// Every edition, oldest first.
    pub const ALL: [Self; 2] = [Self::First, Self::Second];
    pub const NEWEST: Self = Self::ALL[Self::ALL.len() - 1];

    pub fn number(self) -> u32 {
        self as u32
    }

    /// The number of the edition's rules. Each run stores it, so that a run made under other rules
    /// is not replayed.
    pub fn rules_version(self) -> u32 {
        match self {
            Self::First => 1,
            Self::Second => 2,
        }
    }

    pub fn layout(self) -> Layout {
        match self {
            Self::First => Layout {
                version: 1,
                generator: Generator::Grid,
                finds_version: 1,
                fills_seams: false,
                untangles_courses: false,
                has_set_pieces: false,
            },
            Self::Second => Layout {
                version: 2,
                generator: Generator::River,
                finds_version: 2,
                fills_seams: true,
                untangles_courses: true,
                has_set_pieces: true,
            },
        }
    }

    fn unknown() -> String {
        format!("an edition is a whole number from 1 to {}", Self::NEWEST)
    }
}

impl TryFrom<i64> for Edition {
    type Error = String;

    fn try_from(number: i64) -> Result<Self, String> {
        let has_number = |edition: &Self| i64::from(edition.number()) == number;
        Self::ALL.into_iter().find(has_number).ok_or_else(Self::unknown)
    }
}

impl FromStr for Edition {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.parse::<i64>().map_err(|_| Self::unknown())?.try_into()
    }
}

impl From<Edition> for u32 {
    fn from(edition: Edition) -> Self {
        edition.number()
    }
}

impl Display for Edition {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.number().fmt(formatter)
    }
}
