//! The ball, the ropes and the trail that the player can wear. None of them changes a run.

use super::value::choices;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outfit {
    pub ball: BallStyle,
    pub rope: RopeStyle,
    pub trail: TrailStyle,
}

choices! {
    BallStyle {
        Classic: "Classic",
        Scout: "Scout",
        Alley: "Alley Cat",
        Scholar: "Scholar",
        Imp: "Imp",
        Champion: "Champion",
    }
}

choices! {
    RopeStyle {
        Classic: "Classic",
        Citrus: "Citrus",
        Glacier: "Glacier",
        Lava: "Lava",
        Gilded: "Gilded",
    }
}

choices! {
    TrailStyle {
        Amber: "Amber",
        Mint: "Mint",
        Comet: "Comet",
        Flame: "Flame",
        Rainbow: "Rainbow",
    }
}

impl Default for Outfit {
    fn default() -> Self {
        Self { ball: BallStyle::Classic, rope: RopeStyle::Classic, trail: TrailStyle::Amber }
    }
}
