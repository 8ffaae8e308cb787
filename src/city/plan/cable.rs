//! Cables: power lines, strings of flags, and the steel cables that hold up bridges and masts.

use glam::DVec3;

use super::piece::Tint;
use crate::world::Line;

#[derive(Clone, Copy, Debug)]
pub struct Cable {
    /// The cable at rest, as a hook finds it.
    pub line: Line,
    pub kind: CableKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CableKind {
    /// A light cable, which sways in the wind. Its ends are at one height.
    Slack { length: f64, has_flags: bool },
    /// A heavy cable, which moves only when it is hooked.
    Steel {
        /// The diameter (m).
        width: f64,
        tint: Tint,
        /// The edge of a deck that hangs from the cable on upright wires.
        deck: Option<Line>,
    },
}

impl Cable {
    /// A light cable that is `length` long.
    pub fn slack(ends: [DVec3; 2], length: f64, has_flags: bool) -> Self {
        // A shallow parabola is longer than its span by 8 sag² / (3 span).
        let span = ends[0].distance(ends[1]);
        let sag = (3.0 * span * (length - span) / 8.0).sqrt();
        Self { line: Line { ends, sag }, kind: CableKind::Slack { length, has_flags } }
    }
}
