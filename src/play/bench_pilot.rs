//! A simple pilot that swings straight down the street, for stills and for benchmarks.

use glam::DVec2;

use super::Session;
use crate::frame::Frame;
use crate::sim::{Button, Buttons, Command, DT, Side, TICKS_PER_SECOND};

#[derive(Default)]
pub struct BenchPilot {
    swings: usize,
}

impl BenchPilot {
    /// Restarts `session`, facing down its street.
    pub fn starting(session: &mut Session) -> Self {
        session.restart();
        session.camera.face(session.start.data.heading);
        Self::default()
    }

    /// Takes the hooks in turn, and lets each go a little past its anchor.
    pub fn tick(&mut self, session: &mut Session) {
        let (side, ahead, heading) =
            (Side::BOTH[self.swings % 2], self.ahead(session), session.start.data.heading);
        self.swings += usize::from(matches!(ahead, Some(..-0.3)));
        let holds = ahead.is_some() || session.state.ball.velocity.y < 4.0;
        let buttons = Buttons::default().with(Button::AutoAim).set(side.button(), holds);
        session.tick(Command::new(buttons, heading, DVec2::new(heading.x, heading.z)));
    }

    /// The cosine of the angle from the street's heading to the anchor of the hook in use.
    fn ahead(&self, session: &Session) -> Option<f64> {
        let rope = session.state.hooks[self.swings % 2].rope()?;
        Some(
            (rope.anchor - session.state.ball.position).normalize().dot(session.start.data.heading),
        )
    }
}

impl Session {
    /// The chase camera's picture on the way down into the second swing.
    pub fn mid_swing(&mut self) -> Frame {
        let mut bench_pilot = BenchPilot::starting(self);
        while self.state.tick < 8 * TICKS_PER_SECOND
            && !matches!((bench_pilot.swings, bench_pilot.ahead(self)), (1, Some(..0.6)))
        {
            bench_pilot.tick(self);
            self.update_camera(1.0, DT);
        }
        // The camera turns a little aside, so that the ball does not hide the street.
        self.camera.turn(DVec2::new(-9.0, -3.0));
        self.update_camera(1.0, 0.0);
        self.frame()
    }
}
