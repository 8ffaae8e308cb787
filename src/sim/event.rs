//! What happened in a tick, for the sound, the scenery and the records.

use glam::DVec3;
use serde::Serialize;

use super::Side;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    Fired {
        side: Side,
    },
    Bit {
        side: Side,
        anchor: DVec3,
    },
    Missed {
        side: Side,
    },
    Released {
        side: Side,
    },
    /// The rope could not follow the ball, and let go by itself.
    Slipped {
        side: Side,
    },
    /// The ball was put back at the last ring.
    Returned,
    Jumped,
    Pulled,
    /// `gain` is in m/s.
    Boosted {
        gain: f64,
    },
    /// The ball met a surface at `point`, moving into it at `speed`.
    Hit {
        point: DVec3,
        normal: DVec3,
        speed: f64,
    },
    /// `ring` counts from 1.
    Ring {
        ring: usize,
        seconds: f64,
    },
    Finished {
        seconds: f64,
    },
}

impl Event {
    /// Whether this is a contact at over 12 m/s into the surface.
    pub fn is_hard_hit(&self) -> bool {
        matches!(self, Self::Hit { speed, .. } if *speed > 12.0)
    }
}
