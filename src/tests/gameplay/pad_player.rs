//! A player with a stick and one trigger, who plans nothing. Auto-aim picks the anchors.

use glam::DVec3;

use crate::city::Course;
use crate::math::Vector;
use crate::sim::{State, Tuning};

/// After this long without a ring, it goes back to the last one (s).
const PATIENCE: f64 = 14.0;

#[derive(Default)]
pub struct PadPlayer {
    is_holding: bool,
    /// The ring that it is making for, and how many of the corners before it are behind the ball.
    ring: usize,
    corners: usize,
    /// When it last took a ring or went back.
    since: f64,
}

pub struct Wish {
    /// The level way to hold the stick.
    pub way: DVec3,
    pub hook: bool,
    pub back: bool,
}

impl PadPlayer {
    /// It holds the stick towards the next corner or ring, swings when it is low, and lets go when
    /// it is past the anchor or would fly too high.
    pub fn wish(&mut self, state: &State, course: &Course, tuning: &Tuning) -> Wish {
        let (ball, next) = (state.ball, state.race.rings);
        let (ring, corners) = (course.rings[next], &course.corners[next]);
        let beyond = (ball.position - ring.center).dot(ring.normal);
        let has_missed = self.ring == next && self.corners == corners.len() && beyond > 8.0;
        let back = has_missed || state.seconds() > self.since + PATIENCE;
        if back || self.ring != next {
            (self.ring, self.corners, self.since) = (next, 0, state.seconds());
        }

        let corner = corners.get(self.corners);
        let goal = (*corner.unwrap_or(&ring.center) - ball.position).level();
        if corner.is_some() && !back && goal.length() < 8.0 + 0.3 * ball.velocity.length() {
            self.corners += 1;
        }
        let way = goal.normalize_or(course.heading);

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
        Wish { way, hook: self.is_holding, back }
    }
}
