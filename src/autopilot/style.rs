//! How the pilots of each edition play. Edition 1's are frozen, since its medal times are.

use crate::edition::Edition;

#[derive(Clone, Copy)]
pub struct Style {
    /// Goes up when these pilots change, so that their cached runs are flown again.
    pub version: u32,
    /// A command is held for this many ticks.
    pub decision_ticks: u32,
    /// The autopilot's beam, and that of a pilot that sets a medal.
    pub(super) beam: Beam,
    pub(super) human_beam: Beam,
    /// How many decisions a pilot that sets a medal looks ahead, and how many of those it plays
    /// before it looks again.
    pub(super) foresight: usize,
    pub(super) commitment: usize,
    /// Whether it also tries a second hook beside the first.
    pub(super) uses_both_hooks: bool,
    /// Whether it counts height and charge as speed to come, and keeps swings of every age in its
    /// beam. Without that, a search drops a long swing before it has paid.
    pub(super) plans_swings: bool,
    /// What a shot counts as (m). Without it, the search fires hooks that change next to nothing.
    pub(super) shot_cost: f64,
    /// A line that makes no headway for this long is lost, and is dropped (s).
    pub(super) patience: f64,
    /// The least and the most that gold, silver and bronze may be, as multiples of the autopilot's time.
    pub(super) medal_limits: [[f64; 2]; 3],
}

#[derive(Clone, Copy)]
pub(super) struct Beam {
    /// The states kept after each decision.
    pub width: usize,
    /// The new shots tried from each.
    pub anchors: usize,
}

impl Style {
    pub fn of(edition: Edition) -> Self {
        match edition {
            Edition::First => Self {
                version: 1,
                decision_ticks: 48,
                beam: Beam { width: 10, anchors: 6 },
                human_beam: Beam { width: 2, anchors: 4 },
                foresight: 3,
                commitment: 1,
                uses_both_hooks: false,
                plans_swings: false,
                shot_cost: 0.0,
                patience: f64::INFINITY,
                medal_limits: [[1.0, f64::INFINITY]; 3],
            },
            Edition::Second => Self {
                version: 2,
                decision_ticks: 24,
                beam: Beam { width: 20, anchors: 4 },
                human_beam: Beam { width: 5, anchors: 3 },
                foresight: 9,
                commitment: 4,
                uses_both_hooks: true,
                plans_swings: true,
                shot_cost: 5.0,
                patience: 8.0,
                // The best play with no swing takes over 1.5 times as long, and must miss silver.
                // Bronze leaves a beginner the time to miss a ring or two.
                medal_limits: [[1.0, 1.28], [1.0, 1.45], [2.3, f64::INFINITY]],
            },
        }
    }
}
