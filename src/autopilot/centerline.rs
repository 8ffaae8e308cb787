//! Defines a course's centre line, a polyline from its start through its rings, and measures a
//! pilot's progress along it.

use glam::DVec3;

use super::PilotStyle;
use crate::math::Vector;
use crate::sim::State;
use crate::world::Ring;

/// A pilot that is further than this to the side of the line is lost (m).
const LOST: f64 = 45.0;

pub struct Centerline<'a> {
    rings: &'a [Ring],
    /// The start, the bends and the rings, each with its distance along the line (m).
    points: Vec<(DVec3, f64)>,
    /// The index in `points` of the start, and then of each ring.
    ring_indices: Vec<usize>,
    /// Whether distances include height. If not, they are measured as on a map.
    counts_height: bool,
}

impl<'a> Centerline<'a> {
    pub fn new(start: DVec3, rings: &'a [Ring], via: &[Vec<DVec3>], style: PilotStyle) -> Self {
        /// Two points in one place are given this distance, so that nothing divides by zero (m).
        const SHORTEST: f64 = 1e-6;
        let counts_height = style.leaves_streets;
        let mut line =
            Self { rings, points: vec![(start, 0.0)], ring_indices: vec![0], counts_height };
        for (ring, via) in rings.iter().zip(via) {
            let first = line.points.len() - 1;
            for &point in via.iter().chain([&ring.center]) {
                let (last, along) = line.points[line.points.len() - 1];
                let length = line.measured(point - last).length().max(SHORTEST);
                line.points.push((point, along + length));
            }
            // On a map the bends have no height, so the line climbs evenly from ring to ring.
            let ((low, from), to) = (line.points[first], line.length());
            for (point, along) in line.points[first..].iter_mut().filter(|_| !counts_height) {
                point.y = low.y + (ring.center.y - low.y) * (*along - from) / (to - from);
            }
            line.ring_indices.push(line.points.len() - 1);
        }
        line
    }

    pub fn length(&self) -> f64 {
        self.points[self.points.len() - 1].1
    }

    /// The ball's distance along the line, and its horizontal distance from the line (m).
    pub fn locate(&self, state: &State) -> (f64, f64) {
        let ring = self.next_index(state);
        let places = self.points[self.ring_indices[ring]..=self.ring_indices[ring + 1]]
            .windows(2)
            .map(|pair| {
                let ((from, along), (to, end)) = (pair[0], pair[1]);
                let direction = self.measured(to - from) / (end - along);
                let offset = self.measured(state.ball.position - from);
                let travelled = offset.dot(direction).clamp(0.0, end - along);
                (along + travelled, offset - direction * travelled)
            });
        let nearest = places.min_by(|a, b| a.1.length().total_cmp(&b.1.length()));
        nearest.map_or((0.0, 0.0), |(along, gap)| (along, gap.level().length()))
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
        let ring = self.next_ring(state);
        // A ring may be at an angle to the line, so a ball can pass its centre before its plane.
        let is_past = match self.counts_height {
            true => (state.ball.position - ring.center).dot(ring.normal) > 1.0,
            false => side_distance > 2.0,
        };
        side_distance > LOST
            || (!state.race.finished && along >= self.next_ring_at(state) && is_past)
    }

    /// The ring that the pilot is making for, with its normal pointing the way that the line goes.
    pub fn next_ring(&self, state: &State) -> Ring {
        let index = self.next_index(state);
        let (ring, before) = (self.rings[index], self.points[self.ring_indices[index + 1] - 1].0);
        let is_reversed = self.counts_height && ring.normal.dot(ring.center - before) < 0.0;
        Ring { normal: if is_reversed { -ring.normal } else { ring.normal }, ..ring }
    }

    /// The distance along the line of the ring that the pilot is making for (m).
    pub fn next_ring_at(&self, state: &State) -> f64 {
        self.points[self.ring_indices[self.next_index(state) + 1]].1
    }

    /// Where any order is allowed, the pilots still take the rings in the order of the list.
    fn next_index(&self, state: &State) -> usize {
        state.race.first_left.min(self.rings.len() - 1)
    }

    fn measured(&self, offset: DVec3) -> DVec3 {
        if self.counts_height { offset } else { offset.level() }
    }
}
