//! Plays the first swings of a run, to pose for a still.

use glam::DVec2;

use super::Session;
use crate::frame::Frame;
use crate::sim::{Button, Buttons, Command, DT, Side, TICKS_PER_SECOND};

impl Session {
    /// The chase camera's picture on the way down into the second swing.
    pub fn mid_swing(&mut self) -> Frame {
        self.begin(self.course, self.tuning.clone());
        let heading = self.start().heading;
        self.camera.face(heading);
        let mut swings = 0;
        for _ in 0..8 * TICKS_PER_SECOND {
            let side = Side::BOTH[swings % 2];
            let ahead = self.state.hooks[side as usize]
                .rope()
                .map(|rope| (rope.anchor - self.state.ball.position).normalize().dot(heading));
            match ahead {
                Some(..0.6) if swings == 1 => break,
                Some(..-0.3) => swings += 1,
                _ => {}
            }
            let mut buttons = Buttons::default().with(Button::AutoAim);
            if ahead.is_some() || self.state.ball.velocity.y < 4.0 {
                buttons = buttons.with(side.button());
            }
            self.tick(Command::new(buttons, heading, DVec2::new(heading.x, heading.z)));
            self.watch(1.0, DT);
        }
        // A little aside, so that the ball does not hide the way.
        self.camera.turn(DVec2::new(-9.0, -3.0));
        self.watch(1.0, 0.0);
        self.frame()
    }
}
