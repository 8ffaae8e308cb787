//! Defines a course's centre line, a polyline down the middle of its streets, and measures a
//! pilot's progress along it.

use glam::DVec3;

use crate::math::Vector;
use crate::sim::State;
use crate::world::Ring;

pub struct Centerline<'a> {
    rings: &'a [Ring],
    /// The start, the corners and the rings, each with its horizontal distance along the line (m).
    points: Vec<(DVec3, f64)>,
    /// The index in `points` of the start, and then of each ring.
    ring_indices: Vec<usize>,
}

impl<'a> Centerline<'a> {
    pub fn new(start: DVec3, rings: &'a [Ring], corners: &[Vec<DVec3>]) -> Self {
        let (mut points, mut ring_indices) = (vec![(start, 0.0)], vec![0]);
        for (ring, corners) in rings.iter().zip(corners) {
            let first = points.len() - 1;
            for &point in corners.iter().chain([&ring.center]) {
                let (last, along) = points[points.len() - 1];
                points.push((point, along + (point - last).level().length()));
            }
            // The line climbs evenly from ring to ring.
            let ((low, from), to) = (points[first], points[points.len() - 1].1);
            for (point, along) in &mut points[first..] {
                point.y = low.y + (ring.center.y - low.y) * (*along - from) / (to - from);
            }
            ring_indices.push(points.len() - 1);
        }
        Self { rings, points, ring_indices }
    }

    pub fn length(&self) -> f64 {
        self.points[self.points.len() - 1].1
    }

    /// The ball's distance along the line, and its horizontal distance from the line (m).
    pub fn locate(&self, state: &State) -> (f64, f64) {
        let ring = state.race.rings.min(self.rings.len() - 1);
        let places = self.points[self.ring_indices[ring]..=self.ring_indices[ring + 1]]
            .windows(2)
            .map(|pair| {
                let ((from, along), (to, end)) = (pair[0], pair[1]);
                let (direction, offset) =
                    ((to - from).level() / (end - along), (state.ball.position - from).level());
                let travelled = offset.dot(direction).clamp(0.0, end - along);
                (along + travelled, offset.distance(direction * travelled))
            });
        places.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
    }

    /// The point at a distance `along` the line. Past its end, the line continues straight on.
    pub fn point(&self, along: f64) -> DVec3 {
        let next =
            self.points.partition_point(|point| point.1 < along).clamp(1, self.points.len() - 1);
        let ((from, start), (to, end)) = (self.points[next - 1], self.points[next]);
        from.lerp(to, (along - start) / (end - start))
    }

    /// Whether the ball has gone by the next ring without taking it.
    pub fn has_missed(&self, state: &State) -> bool {
        let (along, side_distance) = self.locate(state);
        side_distance > 45.0
            || (!state.race.finished && along >= self.next_ring_at(state) && side_distance > 2.0)
    }

    /// The distance along the line of the ring that `state` must take next (m).
    pub fn next_ring_at(&self, state: &State) -> f64 {
        self.points[self.ring_indices[state.race.rings + 1]].1
    }
}

/// Detects a pilot that is stuck, from the furthest distance that it has reached and the time at
/// which it got there.
#[derive(Clone, Copy, Default)]
pub struct StallDetector {
    furthest: f64,
    seconds: f64,
}

impl StallDetector {
    /// A smaller advance than this does not count as progress (m).
    const MIN_ADVANCE: f64 = 5.0;

    /// Starts measuring afresh, for a pilot that has gone back to a ring.
    pub fn restarted(state: &State) -> Self {
        Self { furthest: 0.0, seconds: state.seconds() }
    }

    /// Returns the detector updated with the ball's position in `state`.
    pub fn updated(self, state: &State, centerline: &Centerline) -> Self {
        let along = centerline.locate(state).0;
        let further = Self { furthest: along, seconds: state.seconds() };
        if along > self.furthest + Self::MIN_ADVANCE { further } else { self }
    }

    /// Whether the pilot has made no progress for `stall_timeout` seconds.
    pub fn is_stuck(self, state: &State, stall_timeout: f64) -> bool {
        state.seconds() > self.seconds + stall_timeout
    }
}
