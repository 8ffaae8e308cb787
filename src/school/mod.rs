//! The school: an untimed drill for each move, with a check that the move was made and a pilot that
//! demonstrates it. Knows no menu, key or camera.

mod check;
mod demonstration;
mod site;
#[cfg(test)]
mod tests;

pub use check::{Check, Outcome};
pub use demonstration::{Aiming, Demonstration};
pub use site::Site;
use strum::VariantArray;

use crate::city::CityId;
use crate::edition::Edition;

/// Every drill is held in this city, so that its walls and corners are known.
pub const SCHOOL_CITY: CityId = CityId { seed: 35, blocks: 16, edition: Edition::Second };

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Drill {
    Swing,
    Fling,
    Chain,
    Steer,
    Street,
    Pull,
    TwoHooks,
    Boost,
    Reel,
    Wrap,
    WallKick,
    Dive,
    Line,
    Skip,
}

/// What a player is told about a drill. In the instructions, a word in braces stands for a control.
pub struct DrillText {
    pub name: &'static str,
    pub purpose: &'static str,
    /// What to do with no rope out, and what to do on a rope.
    pub instructions: [&'static str; 2],
}

impl Drill {
    pub const ALL: &[Self] = Self::VARIANTS;
    /// A first launch leads through the drills up to this one.
    pub const LAST_OF_INTRODUCTION: Self = Self::Chain;

    /// The drill's name in events and in the progress file.
    pub fn key(self) -> &'static str {
        self.into()
    }

    pub fn next(self) -> Option<Self> {
        Self::ALL.get(self as usize + 1).copied()
    }

    pub fn text(self) -> DrillText {
        const HOOK_A_WALL: &str = "Aim high on a wall ahead, and hold {hook}";
        const HOOK_THE_BALLOON: &str = "Aim at the balloon, and hold {hook}";
        const FLING: &str = "Let go of {hook} as you rise, when the circle turns green";
        let (name, purpose, instructions) = match self {
            Self::Swing => (
                "Swing",
                "Hold a rope through a long arc. The circle round the crosshair fills as you do.",
                [HOOK_A_WALL, "Keep holding {hook} until the circle is full"],
            ),
            Self::Fling => (
                "Fling",
                "Let go of a full swing on the way up. This is where speed comes from.",
                [HOOK_A_WALL, FLING],
            ),
            Self::Chain => (
                "Three in a row",
                "Fling three times without landing.",
                ["Steer with {steer}. Aim high on a wall ahead, and hold {hook}", FLING],
            ),
            Self::Steer => (
                "Steer",
                "A held direction turns a swing, and costs no speed.",
                [
                    "Hold {hook} on the balloon, and steer with {steer} through the ring",
                    "Steer with {steer} towards the ring, and fling yourself through it",
                ],
            ),
            Self::Street => (
                "Off the street",
                "A rope winches a slow ball into the air, so a landing is never the end.",
                [
                    "Roll forward with {steer}, aim high on a wall ahead, and hold {hook}",
                    "Hold on while the rope lifts you, until the circle is full",
                ],
            ),
            Self::Pull => (
                "Pull",
                "A pull draws you straight up your rope. A full swing, a ring or a landing refills it.",
                [
                    "Aim as high as you can on a wall, and hold {hook}",
                    "Press {jump} to pull, and keep holding {hook} all the way up",
                ],
            ),
            Self::TwoHooks => (
                "Two hooks",
                "A rope on each side holds you to the middle of the street, and flings you harder.",
                [
                    "Hold {hook} on the left balloon, and then {other hook} on the right",
                    "With a rope on each side, let go of both when the circle turns green",
                ],
            ),
            Self::Boost => (
                "Slack boost",
                "The rope stretches on the way down, and gives it back as speed.",
                [
                    HOOK_A_WALL,
                    "Hold {boost} on the way down, and let it go at the foot of the swing",
                ],
            ),
            Self::Reel => (
                "Reel",
                "Rope that you reel in at the foot of a swing becomes speed.",
                [HOOK_A_WALL, "Wait for the foot of the swing, and then hold {reel}"],
            ),
            Self::Wrap => (
                "Wrap",
                "A rope that bends round a corner slings you round it, and flings you harder.",
                [
                    "Hold {hook} high on the face of the white slab, and swing past its edge",
                    "Hold on while the rope bends round the corner, and let go in the green",
                ],
            ),
            Self::WallKick => (
                "Wall kick",
                "A wall that you graze keeps your speed, and you can jump off it.",
                [
                    "Roll off with {steer}. As you graze the wall, press {jump} once",
                    "Let go of {hook}: a wall kick needs no rope",
                ],
            ),
            Self::Dive => (
                "Dive",
                "A long fall is heavy, and the next swing carries all its speed.",
                [
                    "Press {jump} to drop. Fall a long way, and then hold {hook} on the balloon",
                    FLING,
                ],
            ),
            Self::Line => (
                "Lines",
                "Power lines and the cables of bridges can be hooked. They stretch, and throw you.",
                ["Aim at the blue line, and hold {hook}", FLING],
            ),
            Self::Skip => (
                "Skip",
                "A fast, flat ball skips off water. A steep one sinks.",
                [HOOK_THE_BALLOON, "Let go as soon as the circle turns green, to fly low and skip"],
            ),
        };
        DrillText { name, purpose, instructions }
    }
}
