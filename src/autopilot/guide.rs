//! The line of a course down the middle of its streets, and where a state is on it.

use glam::DVec3;

use crate::math::Vector;
use crate::sim::State;
use crate::world::Ring;

pub struct Guide<'a> {
    rings: &'a [Ring],
    /// The start, the corners and the rings, each with its level distance from the start.
    points: Vec<(DVec3, f64)>,
    /// The index in `points` of the start, and then of each ring.
    marks: Vec<usize>,
}

impl<'a> Guide<'a> {
    pub fn new(start: DVec3, rings: &'a [Ring], corners: &[Vec<DVec3>]) -> Self {
        let (mut points, mut marks) = (vec![(start, 0.0)], vec![0]);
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
            marks.push(points.len() - 1);
        }
        Self { rings, points, marks }
    }

    pub fn length(&self) -> f64 {
        self.points[self.points.len() - 1].1
    }

    /// How far along the line the ball has come, and how far to one side of it it is.
    pub fn locate(&self, state: &State) -> (f64, f64) {
        let ring = state.race.rings.min(self.rings.len() - 1);
        let places = self.points[self.marks[ring]..=self.marks[ring + 1]].windows(2).map(|pair| {
            let ((from, along), (to, end)) = (pair[0], pair[1]);
            let (way, offset) =
                ((to - from).level() / (end - along), (state.ball.position - from).level());
            let gone = offset.dot(way).clamp(0.0, end - along);
            (along + gone, offset.distance(way * gone))
        });
        places.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
    }

    /// The point `along` the line, which runs straight on past its end.
    pub fn point(&self, along: f64) -> DVec3 {
        let next =
            self.points.partition_point(|point| point.1 < along).clamp(1, self.points.len() - 1);
        let ((from, start), (to, end)) = (self.points[next - 1], self.points[next]);
        from.lerp(to, (along - start) / (end - start))
    }

    /// Whether the ball has gone by the next ring without taking it.
    pub fn has_missed(&self, state: &State) -> bool {
        let (along, off) = self.locate(state);
        off > 45.0 || (!state.race.finished && along >= self.next_ring_at(state) && off > 2.0)
    }

    /// How far along the line the ring that `state` must take next is.
    pub fn next_ring_at(&self, state: &State) -> f64 {
        self.points[self.marks[state.race.rings + 1]].1
    }
}

/// How far along the line a pilot has been, and when it last got further.
#[derive(Clone, Copy, Default)]
pub struct Headway {
    furthest: f64,
    seconds: f64,
}

impl Headway {
    /// A gain of less than this is no headway (m).
    const STEP: f64 = 5.0;

    /// For a pilot that has gone back to a ring.
    pub fn from_scratch(state: &State) -> Self {
        Self { furthest: 0.0, seconds: state.seconds() }
    }

    pub fn after(self, state: &State, guide: &Guide) -> Self {
        let along = guide.locate(state).0;
        let further = Self { furthest: along, seconds: state.seconds() };
        if along > self.furthest + Self::STEP { further } else { self }
    }

    pub fn is_stuck(self, state: &State, patience: f64) -> bool {
        state.seconds() > self.seconds + patience
    }
}
