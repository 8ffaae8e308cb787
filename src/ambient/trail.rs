//! The streak behind the ball. It glows with acceleration, so it shows where a swing worked.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::DT;
use crate::math::noise::smoothstep;
use crate::verlet::Particle;

/// How many ticks it lasts.
const TICKS: usize = 40;

#[derive(Default)]
pub struct Trail {
    /// Newest first: where the ball was, and the glow there, from 0 to 1.
    points: ArrayVec<(DVec3, f32), TICKS>,
    glow: f32,
}

impl Trail {
    pub fn step(&mut self, before: Particle, now: Particle) {
        // Free fall, at 20 m/s², stays dark.
        let wanted = smoothstep(24.0, 70.0, before.velocity.distance(now.velocity) as f32 / DT);
        self.glow += (wanted - self.glow) * 12.0 * DT;
        self.points.truncate(TICKS - 1);
        self.points.insert(0, (before.position, self.glow));
    }

    /// From the ball backwards, each with its glow, which fades to nothing at the tail.
    pub fn points(&self) -> impl Iterator<Item = (DVec3, f32)> {
        self.points
            .iter()
            .enumerate()
            .map(|(age, &(point, glow))| (point, glow * (1.0 - age as f32 / TICKS as f32)))
    }
}
