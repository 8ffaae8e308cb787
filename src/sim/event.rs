//! What happened in a tick, for the sound, the scenery and the records.
//!
//! Two things are charged. A swing builds charge while its rope is taut, and a well-timed release
//! turns that into speed. The pull, which winches the ball straight to its hook, has one use, which
//! must then be recharged.

use glam::DVec3;
use serde::Serialize;

use super::Side;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    Fired {
        side: Side,
    },
    /// The hook attached to a surface.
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
    /// The ball was put back at the last ring, or beside the water that it fell into.
    Returned,
    Jumped,
    Pulled,
    /// A pull was asked for before it had recharged.
    PullRefused,
    /// A full swing, a ring or a landing has recharged the pull.
    PullReady,
    /// The swing on this rope has reached its full charge.
    Charged {
        side: Side,
    },
    /// A well-timed release added `gain` (m/s). `strength` is 1 for a full swing at the best
    /// moment, and more if the rope has wrapped round a corner.
    Flung {
        side: Side,
        gain: f64,
        strength: f64,
    },
    /// A boost added `gain` to the ball's speed (m/s).
    Boosted {
        gain: f64,
    },
    /// The ball met a surface at `point`, moving into it at `speed`.
    Hit {
        point: DVec3,
        normal: DVec3,
        speed: f64,
    },
    /// The ball met water at `point` and at `speed`, and bounced off it.
    Skipped {
        point: DVec3,
        speed: f64,
    },
    /// The ball met water and sank. `Returned` follows in the same tick.
    Splashed {
        point: DVec3,
        speed: f64,
    },
    /// The ball took ring number `ring`, counted from 1, at `seconds` on the race clock.
    Ring {
        ring: usize,
        seconds: f64,
    },
    Finished {
        seconds: f64,
    },
}

impl Event {
    /// A contact that is faster than this into the surface is a crash (m/s).
    pub const HARD_HIT: f64 = 12.0;

    pub fn is_hard_hit(&self) -> bool {
        matches!(self, Self::Hit { speed, .. } if *speed > Self::HARD_HIT)
    }
}
