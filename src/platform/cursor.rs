//! The hold on the cursor, for displays that refuse some kinds of it.

use winit::window::CursorGrabMode;

/// How often a refused hold is asked for again (frames).
const RETRY: u32 = 30;

#[derive(Default)]
pub struct Cursor {
    pub held: bool,
    until_retry: u32,
}

impl Cursor {
    /// Called every frame. `grab` asks the display, and says whether it agreed. A locked cursor
    /// reports no positions, so it will do only with `raw` motion.
    pub fn hold(&mut self, wanted: bool, raw: bool, mut grab: impl FnMut(CursorGrabMode) -> bool) {
        self.until_retry = self.until_retry.saturating_sub(1);
        if self.held && !wanted {
            grab(CursorGrabMode::None);
            *self = Self::default();
        } else if wanted && !self.held && self.until_retry == 0 {
            self.held = (raw && grab(CursorGrabMode::Locked)) || grab(CursorGrabMode::Confined);
            self.until_retry = RETRY;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refused_hold_falls_back_is_tried_again_and_can_always_be_freed() {
        let (mut cursor, mut asked) = (Cursor::default(), Vec::new());
        for frame in 0..100 {
            cursor.hold(frame < 99, true, |mode| {
                asked.push((frame, mode));
                frame > 0 && mode == CursorGrabMode::Confined
            });
            assert_eq!(cursor.held, (RETRY..99).contains(&frame));
        }
        use CursorGrabMode::*;
        assert_eq!(
            asked,
            [(0, Locked), (0, Confined), (RETRY, Locked), (RETRY, Confined), (99, None)]
        );
    }
}
