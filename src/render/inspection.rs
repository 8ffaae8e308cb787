//! What the frame debugger changes about a frame.

use std::ops::Range;

use super::draw_log::DrawLog;
use crate::frame::Eye;

/// How a tool changes the frames that are drawn. The default changes nothing.
#[derive(Clone, Default)]
pub struct Inspection {
    /// Only the draws with these indices are issued, and those of the auxiliary passes.
    pub shown: Option<Range<usize>>,
    /// The index of a draw to tint.
    pub highlighted: Option<usize>,
    /// Culls for this eye, and shows every piece in the colour of what became of it.
    pub culling_eye: Option<Eye>,
}

impl Inspection {
    /// The log that a frame needs for this, if any.
    pub(super) fn log(&self) -> Option<DrawLog> {
        let is_needed = self.shown.is_some() || self.highlighted.is_some();
        is_needed.then(|| DrawLog { shown: self.shown.clone(), ..DrawLog::default() })
    }
}
