//! Lines: cables in the open that a hook can bite. Nothing collides with them.

use glam::DVec3;

use crate::math::{Aabb, Ray, closest_on_segments};

/// A line at rest. It hangs in a parabola, which is close to the catenary of a taut cable.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    pub ends: [DVec3; 2],
    /// How far the middle hangs below the straight way between the ends (m).
    pub sag: f64,
}

/// A search for the nearest point treats the line as this many straight pieces.
const PIECES: u32 = 6;

impl Line {
    /// The point that is `fraction` of the way from the first end to the second.
    pub fn point(&self, fraction: f64) -> DVec3 {
        self.ends[0].lerp(self.ends[1], fraction) - DVec3::Y * (self.sag * Self::give(fraction))
    }

    /// How far a load at `fraction` bends a taut string, compared with the same load in the middle.
    pub fn give(fraction: f64) -> f64 {
        4.0 * fraction * (1.0 - fraction)
    }

    pub fn bounds(&self) -> Aabb {
        let straight = Aabb::spanning(self.ends[0], self.ends[1]);
        Aabb { min: straight.min - DVec3::Y * self.sag, ..straight }
    }

    /// The fraction of the way along the line at which it comes nearest to `ray`.
    pub fn nearest_to(&self, ray: Ray) -> f64 {
        let (path, step) = ([ray.origin, ray.at(ray.length)], 1.0 / f64::from(PIECES));
        let on_piece = |piece: u32| {
            let start = f64::from(piece) * step;
            let ends = [self.point(start), self.point(start + step)];
            let (on_path, along) = closest_on_segments(path, ends);
            let gap = path[0].lerp(path[1], on_path).distance_squared(ends[0].lerp(ends[1], along));
            (gap, start + along * step)
        };
        (0..PIECES).map(on_piece).fold((f64::MAX, 0.0), |a, b| if b.0 < a.0 { b } else { a }).1
    }
}
