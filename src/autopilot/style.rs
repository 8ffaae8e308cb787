//! The search parameters of each edition's pilots. Those of edition 1 are frozen, because its medal
//! times depend on them.

use crate::edition::Edition;

#[derive(Clone, Copy)]
pub struct PilotStyle {
    /// This number is raised when the pilots change, so that their cached runs are flown again.
    pub version: u32,
    /// Each decision holds one command for this many ticks.
    pub decision_ticks: u32,
    /// The beam sizes of the autopilot and of the simulated human pilots.
    pub(super) beam: Beam,
    pub(super) human_beam: Beam,
    /// How many decisions a human pilot plans ahead, and how many of them it plays before it plans
    /// again.
    pub(super) planned_decisions: usize,
    pub(super) played_decisions: usize,
    /// Whether the search also tries a second hook while the first is held.
    pub(super) uses_both_hooks: bool,
    /// Whether the search values height and charge as future speed, and keeps swings of every age
    /// in its beam. Without this, a long swing is pruned before it pays off.
    pub(super) plans_swings: bool,
    /// Whether the pilots follow a course up and down as well as along, and fire at grapple points
    /// and lines. Without this they can only fly down streets, through upright rings.
    pub(super) leaves_streets: bool,
    /// The autopilot gives up after backtracking this many times in one place.
    pub(super) most_failures: usize,
    /// The penalty for firing a hook (m). Without it, the search fires hooks that change almost
    /// nothing.
    pub(super) shot_cost: f64,
    /// A branch that makes no progress for this long is pruned (s).
    pub(super) stall_timeout: f64,
    /// The lower and upper limits of gold, silver and bronze, as multiples of the autopilot's time.
    pub(super) medal_limits: [[f64; 2]; 3],
}

#[derive(Clone, Copy)]
pub(super) struct Beam {
    /// The number of states kept after each decision.
    pub width: usize,
    /// The number of new shots tried from each state.
    pub anchors: usize,
}

impl PilotStyle {
    pub fn of(edition: Edition) -> Self {
        match edition {
            Edition::First => Self {
                version: 1,
                decision_ticks: 48,
                beam: Beam { width: 10, anchors: 6 },
                human_beam: Beam { width: 2, anchors: 4 },
                planned_decisions: 3,
                played_decisions: 1,
                uses_both_hooks: false,
                plans_swings: false,
                leaves_streets: false,
                most_failures: usize::MAX,
                shot_cost: 0.0,
                stall_timeout: f64::INFINITY,
                medal_limits: [[1.0, f64::INFINITY]; 3],
            },
            Edition::Second => Self {
                version: 4,
                decision_ticks: 24,
                beam: Beam { width: 20, anchors: 4 },
                human_beam: Beam { width: 5, anchors: 3 },
                planned_decisions: 9,
                played_decisions: 4,
                uses_both_hooks: true,
                plans_swings: true,
                leaves_streets: true,
                most_failures: 12,
                shot_cost: 5.0,
                stall_timeout: 8.0,
                // The best play with no swing takes over 1.5 times as long, and must miss silver.
                // Bronze leaves a beginner the time to miss a ring or two.
                medal_limits: [[1.0, 1.28], [1.0, 1.45], [2.3, f64::INFINITY]],
            },
        }
    }
}
