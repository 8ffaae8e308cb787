//! A Verlet chain: particles joined by links that pull and never push, pinned at both ends.

use glam::{DVec3, Vec3};

use crate::math::Vector;

pub const LINKS: usize = 30;

/// Passes over the links in a step, for a chain whose ends move.
const PASSES: usize = 10;

/// Points are f32 and relative to `origin`: in world coordinates, 2 km out, f32 would round a
/// tick's worth of wind down to nothing.
#[derive(Clone)]
pub struct Chain {
    pub origin: DVec3,
    pub points: [Vec3; LINKS + 1],
    /// The points one step ago. The difference is the velocity.
    pub previous: [Vec3; LINKS + 1],
    pub length: f32,
}

impl Chain {
    /// A chain at rest along `place`, which maps 0 to 1 onto points in the world.
    pub fn along(length: f64, place: impl Fn(f64) -> DVec3) -> Self {
        let origin = place(0.0);
        let points =
            std::array::from_fn(|index| (place(index as f64 / LINKS as f64) - origin).as_vec3());
        Self { origin, points, previous: points, length: length as f32 }
    }

    pub fn point(&self, index: usize) -> DVec3 {
        self.origin + self.points[index].as_dvec3()
    }

    /// A point `blend` of the way from the last step to this one.
    pub fn blended_point(&self, index: usize, blend: f32) -> DVec3 {
        self.origin + self.previous[index].lerp(self.points[index], blend).as_dvec3()
    }

    /// Moves the free points on by `dt`, and the pinned ones to `ends`. `drag` is per second.
    pub fn step(&mut self, ends: [DVec3; 2], acceleration: Vec3, drag: f32, dt: f32) {
        self.drift(acceleration, drag, dt);
        [self.points[0], self.points[LINKS]] = ends.map(|end| (end - self.origin).as_vec3());
        self.keep_within_reach();
        super::tighten(&mut [self], PASSES);
    }

    /// The first half of a step, for a chain whose ends stay put. [`super::tighten`] is the second.
    pub fn drift(&mut self, acceleration: Vec3, drag: f32, dt: f32) {
        let (ends, kept, fall) =
            ([self.points[0], self.points[LINKS]], 1.0 - drag * dt, acceleration * (dt * dt));
        // x' = x + (x - previous) (1 - drag dt) + a dt²
        for (point, previous) in self.points.iter_mut().zip(&mut self.previous) {
            let travel = (*point - *previous) * kept + fall;
            *previous = *point;
            *point += travel;
        }
        [self.points[0], self.points[LINKS]] = ends;
    }

    /// The fraction by which the chain is longer than its rest length.
    pub fn stretch(&self) -> f32 {
        self.points.windows(2).map(|link| link[0].distance(link[1])).sum::<f32>() / self.length
            - 1.0
    }

    /// Limits each point's movement in a step to `most`, relative to the line between the ends.
    pub fn limit_speed(&mut self, most: f32) {
        let [start, end] = [0, LINKS].map(|index| self.points[index] - self.previous[index]);
        for index in 1..LINKS {
            let carried = start.lerp(end, index as f32 / LINKS as f32);
            let own = self.points[index] - self.previous[index] - carried;
            self.previous[index] = self.points[index] - carried - own.clamp_length_max(most);
        }
    }

    /// Long-range attachments: keeps each point within its own length of chain from both ends.
    /// Links pass a pull along slowly, whereas this makes a loaded chain straight at once.
    fn keep_within_reach(&mut self) {
        let (start, end) = (self.points[0], self.points[LINKS]);
        let (axis, gap) = (end - start).normalize_and_length();
        for (index, point) in self.points.iter_mut().enumerate().take(LINKS).skip(1) {
            let fraction = index as f32 / LINKS as f32;
            if gap >= self.length {
                *point = start.lerp(end, fraction);
                continue;
            }
            let (behind, ahead) = (self.length * fraction, self.length * (1.0 - fraction));
            let near_start = start + (*point - start).clamp_length_max(behind);
            let near_end = end + (*point - end).clamp_length_max(ahead);
            *point = if near_start.distance(end) <= ahead {
                near_start
            } else if near_end.distance(start) <= behind || gap < 1e-4 {
                near_end
            } else {
                // Both bind, so the point goes to the circle where the two spheres meet.
                let along = (behind * behind - ahead * ahead + gap * gap) / (2.0 * gap);
                let radius = (behind * behind - along * along).max(0.0).sqrt();
                start + axis * along + (*point - start).across(axis).normalize_or_zero() * radius
            };
        }
    }
}
