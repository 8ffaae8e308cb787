//! A simulated pad player for tests. It uses a stick and one trigger, plans nothing, and lets
//! auto-aim pick the anchors.

use glam::DVec3;

use crate::city::Course;
use crate::math::Vector;
use crate::sim::{State, Tuning};

/// After this long without a ring, the player goes back to the last one (s).
const RING_TIMEOUT: f64 = 14.0;

#[derive(Default)]
pub struct PadPlayer {
    is_holding: bool,
    /// The ring that the player is heading for, and how many of the corners before it have been
    /// passed.
    ring: usize,
    corners: usize,
    /// The time at which the player last took a ring or went back (s).
    since: f64,
}

pub struct PadInput {
    /// The horizontal direction in which to hold the stick.
    pub way: DVec3,
    pub hook: bool,
    pub back: bool,
}

impl PadPlayer {
    /// Decides this tick's input. The player steers towards the next corner or ring, hooks when the
    /// ball is low, and lets go when the ball is past the anchor or would fly too high.
    pub fn decide(&mut self, state: &State, course: &Course, tuning: &Tuning) -> PadInput {
        let (ball, next) = (state.ball, state.race.rings);
        let (ring, corners) = (course.data.rings[next], &course.via[next]);
        let beyond = (ball.position - ring.center).dot(ring.normal);
        let has_missed = self.ring == next && self.corners == corners.len() && beyond > 8.0;
        let back = has_missed || state.seconds() > self.since + RING_TIMEOUT;
        if back || self.ring != next {
            (self.ring, self.corners, self.since) = (next, 0, state.seconds());
        }

        let corner = corners.get(self.corners);
        let goal = (*corner.unwrap_or(&ring.center) - ball.position).level();
        if corner.is_some() && !back && goal.length() < 8.0 + 0.3 * ball.velocity.length() {
            self.corners += 1;
        }
        let way = goal.normalize_or(course.data.heading);

        let is_past = state.ropes().any(|rope| {
            (rope.anchor - ball.position).normalize().dot(way) < -0.35 || rope.length < 12.0
        });
        let apex =
            ball.position.y + ball.velocity.y * ball.velocity.y.abs() / (2.0 * tuning.gravity);
        let is_low = match self.is_holding {
            true => apex < ring.center.y || ball.velocity.y < 0.0,
            false => apex < ring.center.y + 3.0,
        };
        self.is_holding = is_low && !is_past && !back;
        PadInput { way, hook: self.is_holding, back }
    }
}
