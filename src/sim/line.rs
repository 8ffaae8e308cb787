//! Hooking a line, such as a power line or a bridge's cable.
//!
//! A line is not simulated. The rope is tied to the line's point of rest, and the line's give is a
//! spring in series with the rope. The scenery bends the visible cable to match.

use glam::DVec3;

use super::motion::Spring;
use super::{Rope, Target, Tick, Tuning};
use crate::math::{Ray, trig};
use crate::verlet::Particle;
use crate::world::{Layers, Line};

/// Where a hook holds a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LineBite {
    /// The line's index in the world.
    pub index: usize,
    /// How far along the line, from 0 to 1.
    pub fraction: f64,
}

/// A hook bites no nearer to a line's end than this fraction of its length, because the spring's
/// stiffness has no limit there.
const END_MARGIN: f64 = 0.03;
/// A line that is nearer than this is being flown through, not aimed at (m).
const MIN_DISTANCE: f64 = 4.0;

/// The point of a line that is in sight and nearest to the aim, if it is within `degrees` of it.
pub(super) fn nearest_to_aim(ball: DVec3, degrees: f64, tick: &Tick) -> Option<Target> {
    nearest_to(ball, tick.command.aim(), degrees, tick)
}

/// The same, for any unit `direction` in place of the aim.
pub(super) fn nearest_to(
    ball: DVec3,
    direction: DVec3,
    degrees: f64,
    tick: &Tick,
) -> Option<Target> {
    let (reach, mut narrowest) = (tick.tuning.reach, degrees.to_radians());
    if tick.tuning.line_stiffness == 0.0 || degrees == 0.0 {
        return None;
    }
    let aim = Ray { origin: ball, direction, length: reach };
    let mut best = None;
    tick.world.visit_lines(aim, reach * trig::sin(narrowest), |index, line| {
        let fraction = line.nearest_to(aim).clamp(END_MARGIN, 1.0 - END_MARGIN);
        let point = line.point(fraction);
        let shot = Ray::between(ball, point);
        if !(MIN_DISTANCE..=reach).contains(&shot.length) {
            return;
        }
        let angle = trig::angle_between(aim.direction, shot.direction);
        if angle < narrowest && tick.world.ray(shot, Layers::MASSIVE).is_none() {
            let line = Some(LineBite { index, fraction });
            (narrowest, best) = (angle, Some(Target { point, normal: DVec3::ZERO, line }));
        }
    });
    best
}

impl LineBite {
    /// The line's give, in series with the rope's own if it is elastic.
    pub(super) fn spring(self, tuning: &Tuning) -> Spring {
        let give = Line::give(self.fraction);
        let (rope_compliance, travel) = match tuning.stiffness {
            0.0 => (0.0, tuning.line_travel * give),
            stiffness => (1.0 / stiffness, Spring::ENDLESS),
        };
        let stiffness = 1.0 / (give / tuning.line_stiffness + rope_compliance);
        let damping = 2.0 * tuning.line_damping * stiffness.sqrt();
        Spring { stiffness, damping, travel, drive: 0.0 }
    }
}

/// A line's spring at one instant.
#[derive(Clone, Copy)]
pub(super) struct Load {
    /// The spring's pull on the ball, without its damper (m/s²).
    pull: DVec3,
    /// The energy that the spring holds, k x² / 2 (J/kg).
    energy: f64,
}

impl Load {
    pub fn of(rope: &Rope, stiffness: f64, ball: DVec3) -> Self {
        let stretch = rope.stretch(ball).max(0.0);
        Self {
            pull: rope.tug(ball) * (stiffness * stretch),
            energy: stiffness * stretch * stretch / 2.0,
        }
    }

    /// Makes the spring's work exact over a step in which the ball `moved`, and this load became
    /// `after`. Verlet's method takes the work to be the mean pull times the distance, which is
    /// wrong in the step where the rope comes taut or goes slack. The true work is the energy that
    /// the spring lost.
    pub fn correct(self, after: Self, moved: DVec3, ball: &mut Particle) {
        let surplus = self.pull.midpoint(after.pull).dot(moved) - (self.energy - after.energy);
        let speed_squared = ball.velocity.length_squared();
        if surplus != 0.0 && speed_squared > 0.0 {
            ball.velocity *= (1.0 - 2.0 * surplus / speed_squared).max(0.0).sqrt();
        }
    }
}

impl Rope {
    /// Where the hook is. That is the anchor, unless the ball has drawn a line away from its rest.
    pub fn hook_position(&self, ball: DVec3) -> DVec3 {
        let next = self.bends().next().unwrap_or(ball);
        let drawn = self.line.map_or(0.0, |_| self.stretch(ball).max(0.0));
        self.anchor.move_towards(next, drawn)
    }

    /// The energy that the rope's line holds (J/kg).
    #[cfg(test)]
    pub fn line_energy(&self, ball: DVec3, tuning: &Tuning) -> f64 {
        self.line.map_or(0.0, |bite| Load::of(self, bite.spring(tuning).stiffness, ball).energy)
    }
}
