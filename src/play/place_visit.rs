//! Flies the ball at one of the city's places, for a still of it from the chase camera.

use glam::DVec2;

use super::Session;
use crate::city::{Approach, Place};
use crate::frame::Frame;
use crate::sim::{Button, Buttons, Command, DT, State};

/// The ball's speed as it arrives (m/s).
const SPEED: f64 = 18.0;
/// The picture is taken this long after the hook is fired (s).
const SECONDS: f64 = 0.45;
/// The camera looks this fraction of the way from the ball's heading up to the anchor.
const LOOK_UP: f64 = 0.15;

impl Session {
    /// The chase camera's picture at the start of a swing at `place`.
    pub fn swing_at(&mut self, place: &Place) -> Frame {
        let Approach { from, heading, anchor } = place.approach;
        self.begin(None, self.tuning.clone());
        self.jump_to(State::new(from, heading * SPEED, &self.world));
        let aim = (anchor - from).normalize();
        self.camera.face(heading.lerp(aim, LOOK_UP));
        for _ in 0..(SECONDS / DT) as u32 {
            self.tick_unrecorded(Command::new(
                Buttons::default().with(Button::Right),
                aim,
                DVec2::ZERO,
            ));
            self.update_camera(1.0, DT);
        }
        self.frame()
    }
}
