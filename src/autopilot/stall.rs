//! Detects a pilot that has stopped making progress along the centre line.

use super::Centerline;
use crate::sim::State;

/// The furthest distance that a pilot has reached (m), and the time at which it got there (s).
#[derive(Clone, Copy, Default)]
pub struct StallDetector {
    furthest: f64,
    seconds: f64,
}

impl StallDetector {
    /// A smaller advance than this does not count as progress (m).
    const MIN_ADVANCE: f64 = 5.0;

    /// Starts measuring afresh, for a pilot that has gone back to a ring.
    pub fn restarted(state: &State) -> Self {
        Self { furthest: 0.0, seconds: state.seconds() }
    }

    /// Returns the detector updated with the ball's position in `state`.
    pub fn updated(self, state: &State, centerline: &Centerline) -> Self {
        let along = centerline.locate(state).0;
        let further = Self { furthest: along, seconds: state.seconds() };
        if along > self.furthest + Self::MIN_ADVANCE { further } else { self }
    }

    /// Whether the pilot has made no progress for `stall_timeout` seconds.
    pub fn is_stuck(self, state: &State, stall_timeout: f64) -> bool {
        state.seconds() > self.seconds + stall_timeout
    }
}
