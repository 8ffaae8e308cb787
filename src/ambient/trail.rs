//! Records the streak behind the ball. It glows with acceleration, to show where a swing pulled
//! hard.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::DT;
use crate::math::noise::smoothstep;
use crate::verlet::Particle;

/// The length of the trail, in ticks.
const TICKS: usize = 40;

#[derive(Default)]
pub struct Trail {
    /// The ball's recent positions, newest first, each with its glow from 0 to 1.
    points: ArrayVec<(DVec3, f32), TICKS>,
    glow: f32,
}

impl Trail {
    pub fn step(&mut self, before: Particle, now: Particle) {
        // The glow starts above gravity's 20 m/s², so free fall leaves no trail.
        let wanted = smoothstep(24.0, 70.0, before.velocity.distance(now.velocity) as f32 / DT);
        self.glow += (wanted - self.glow) * 12.0 * DT;
        self.points.truncate(TICKS - 1);
        self.points.insert(0, (before.position, self.glow));
    }

    /// The trail's points from the ball backwards, each with a glow that fades to zero at the tail.
    pub fn points(&self) -> impl Iterator<Item = (DVec3, f32)> {
        self.points
            .iter()
            .enumerate()
            .map(|(age, &(point, glow))| (point, glow * (1.0 - age as f32 / TICKS as f32)))
    }
}
