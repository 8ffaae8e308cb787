//! The line of a course down the middle of its streets, and how well a state is placed on it.

use glam::DVec3;

use crate::math::{Ray, Vector};
use crate::sim::{BALL_RADIUS, State, Tuning};

use crate::world::{Layers, Ring, World};

/// Speed along the line is worth this long a flight at that speed (s).
const MOMENTUM: f64 = 0.9;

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
        off > 45.0
            || (!state.race.finished
                && along >= self.points[self.marks[state.race.rings + 1]].1
                && off > 2.0)
    }

    /// Roughly the metres still to fly. Bad habits are counted as more of them.
    pub fn cost(&self, state: &State, world: &World, tuning: &Tuning) -> f64 {
        let (position, velocity) = (state.ball.position, state.ball.velocity);
        let (along, off) = self.locate(state);
        let way = (self.point(along + 45.0) - position).normalize_or_zero();
        let pace = velocity.dot(way).max(10.0);
        let ring = self.rings[state.race.rings];
        let to_ring = self.points[self.marks[state.race.rings + 1]].1 - along;
        let time = to_ring / pace;

        // Far from a ring the ball may stray from the line's height. The slack closes like a funnel.
        let soon = time.min(0.45);
        let stray = (position.y + velocity.y * soon - self.point(along + pace * soon).y).abs();
        let slack = (0.4 * ring.radius + 0.12 * to_ring).min(18.0);
        let aim = if time < 0.9 && (ring.center - position).dot(ring.normal) > 0.9 * to_ring {
            (position + velocity * time - ring.center).across(ring.normal).length()
                - 0.6 * ring.radius
                - 14.0 * time
        } else {
            0.0
        };
        let ahead = Ray::between(position, position + velocity * 0.3);
        let crashing = world
            .sweep(ahead, BALL_RADIUS, Layers::SOLID)
            .is_some_and(|it| -velocity.dot(it.normal) > crate::sim::Event::HARD_HIT);

        // What counts is the speed that it will have once the trick in hand is over.
        let speed = match state.is_pulling() {
            true => tuning.pull_exit_speed(),
            false => velocity.length() + state.boost_in_hand(tuning),
        };

        self.length() - along - MOMENTUM * speed * velocity.normalize_or_zero().dot(way)
            + 1.5 * (off - 5.0).max(0.0)
            + 1.5 * (stray - slack).max(0.0)
            + 4.0 * aim.max(0.0)
            + 4.0 * (10.0 - position.y - 0.2 * velocity.y.min(0.0)).max(0.0)
            + 25.0 * f64::from(crashing)
    }
}
