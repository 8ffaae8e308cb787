//! Builds a course's route: its passages, the links between them, and the streets before and after.

use std::f64::consts::TAU;

use glam::DVec3;

use super::Design;
use crate::city::City;
use crate::city::course::roadmap::{End, HEADROOM, Stop, Walk, is_open, turn_cost};
use crate::city::plan::{Mark, Passage, Position};
use crate::math::{Random, Vector, closest_on_segments, trig};
use crate::world::{Layers, World};

/// The lowest that a route goes in a street. It leaves room for a ring above the trees (m).
const LOWEST: f64 = 22.0;
/// The steepest that a route climbs or falls between a street and a passage.
const SLOPE: f64 = 0.3;
/// The distance from one crest of a rolling street to the next (m).
const WAVELENGTH: f64 = 290.0;
/// A longer segment is divided, so that a ring can go part of the way along it (m).
const LONGEST_SEGMENT: f64 = 48.0;
/// The shortest run-up to a passage, and the shortest stretch that is worth adding after one (m).
const RUN_UP: f64 = 150.0;
/// How far the start is above the route, so that the first swing begins with a drop (m).
const START_DROP: f64 = 8.0;
/// The cost of a segment that is blocked, or of a point that the ball cannot be at (m).
const BLOCKED: f64 = 600.0;

#[derive(Clone, Copy)]
pub struct Point {
    pub position: DVec3,
    pub mark: Mark,
    /// Whether the segment that leads to this point needs no balloons.
    pub has_anchors: bool,
    /// Whether the point belongs to a passage, which gives it its height.
    is_fixed: bool,
}

pub struct Route {
    pub points: Vec<Point>,
    /// The cost of its streets, and of being longer or shorter than the design wants (m).
    street_cost: f64,
}

impl Route {
    /// A random route through `passages`, in order. `None` if they cannot be joined.
    pub fn through(
        passages: &[Passage],
        design: &Design,
        city: &City,
        random: &mut Random,
    ) -> Option<Self> {
        let (roadmap, world) = (city.roadmap(), &city.world);
        // A long route would only go round and round a small city.
        let length = design.length.min(520.0 + 220.0 * f64::from(city.id.blocks));
        let home = design.stays_downtown.then_some(city.plan.downtown);
        let walk =
            |length: f64| Walk { length, height: design.height, straights: design.straights, home };

        let mut route = Self { points: Vec::new(), street_cost: 0.0 };
        for passage in passages {
            let points =
                passage.waypoints.iter().enumerate().map(|(index, &(mark, position))| Point {
                    position,
                    mark,
                    has_anchors: passage.has_anchors && index > 0,
                    is_fixed: true,
                });
            let mut next = Self { points: points.collect(), street_cost: 0.0 };
            if !route.points.is_empty() && !is_direct(route.exit(), next.entry(), world) {
                route.follow(roadmap.link(route.exit(), next.entry(), design.height, world)?);
            }
            route.points.append(&mut next.points);
        }

        if let Some((first, last)) = passages.first().zip(passages.last()) {
            // Something may stand just beyond a passage, such as the railway. The course then ends there.
            let has_exit = last.position != Position::Finish
                && roadmap.walk_from(route.exit(), walk(0.0), world, random).is_some();
            if first.position != Position::Start {
                let share = if has_exit { random.between(0.4, 0.7) } else { 1.0 };
                let lead_in = walk((share * (length - route.length())).max(RUN_UP));
                let stops = roadmap.walk_from(route.entry(), lead_in, world, random)?;
                route.points.reverse();
                route.follow(stops);
                route.points.reverse();
            }
            let rest = length - route.length();
            if has_exit && rest > RUN_UP / 2.0 {
                route.follow(roadmap.walk_from(route.exit(), walk(rest), world, random)?);
            }
        } else {
            route.follow(roadmap.walk_anywhere(walk(length), random));
        }
        route.street_cost += if length > 0.0 { 2.0 * (route.length() - length).abs() } else { 0.0 };
        route.subdivide(random);
        route.set_heights(design, random.between(0.0, TAU));
        route.avoid_obstacles(world);
        Some(route)
    }

    /// How badly the route would fly (m). Lower is better.
    pub fn cost(&self, city: &City) -> f64 {
        /// The room that the start's pad and the camera need (m).
        const START_ROOM: f64 = 5.0;
        let (world, positions) = (&city.world, self.positions());
        let blocked = positions.array_windows().filter(|&&[from, to]| !is_open(from, to, world));
        let outside = positions
            .iter()
            .filter(|it| it.level().abs().max_element() > city.plan.half_width - 15.0);
        let ahead = positions[0] + heading(&self.points[0], &self.points[1]) * 22.0;
        let is_cramped = world.nearest_surface(positions[0], START_ROOM, Layers::SOLID).is_some()
            || !is_open(positions[0] + DVec3::Y * 2.5, ahead + DVec3::Y * 2.5, world);
        let turns = self
            .points
            .array_windows()
            .filter(|points| !points.iter().all(|it| it.is_fixed))
            .map(|[before, at, after]| turn_cost(heading(before, at), heading(at, after)));
        // Streets that are flown twice make a course hard to read.
        let repeats = positions.iter().enumerate().filter(|&(index, point)| {
            positions[..index].iter().any(|earlier| (earlier - point).level().length() < 1.0)
        });
        BLOCKED * (blocked.count() + outside.count() + 4 * usize::from(is_cramped)) as f64
            + 0.3 * turns.sum::<f64>()
            + 60.0 * repeats.count() as f64
            + 0.4 * self.street_cost
    }

    pub fn positions(&self) -> Vec<DVec3> {
        self.points.iter().map(|point| point.position).collect()
    }

    /// The distance of each point along the route (m).
    pub fn distances(&self) -> Vec<f64> {
        let mut distances = vec![0.0];
        for [from, to] in self.points.array_windows() {
            distances.push(distances[distances.len() - 1] + from.position.distance(to.position));
        }
        distances
    }

    /// For each of the points at `rings`, the points since the one before at which the route bends.
    pub fn bends_between(&self, rings: &[usize]) -> Vec<Vec<DVec3>> {
        let positions = self.positions();
        let starts = [0].into_iter().chain(rings.iter().copied());
        starts.zip(rings).map(|(from, &to)| bends(&positions[from..=to])).collect()
    }

    fn length(&self) -> f64 {
        let level = |[from, to]: &[Point; 2]| match from.is_fixed && to.is_fixed {
            true => from.position.distance(to.position),
            false => (to.position - from.position).level().length(),
        };
        self.points.array_windows().map(level).sum()
    }

    fn entry(&self) -> End {
        End { point: self.points[0].position, outward: heading(&self.points[1], &self.points[0]) }
    }

    fn exit(&self) -> End {
        let [before, last] = self.points.last_chunk().expect("a passage has two points or more");
        End { point: last.position, outward: heading(before, last) }
    }

    /// Adds crossings. Until `set_heights`, each is as high as its walls allow.
    fn follow(&mut self, stops: Vec<Stop>) {
        for Stop { point, wall, cost } in stops {
            let position = point.with_y((wall - HEADROOM).max(LOWEST + 4.0));
            self.points.push(Point {
                position,
                mark: Mark::Spare,
                has_anchors: false,
                is_fixed: false,
            });
            self.street_cost += cost;
        }
    }

    /// The new points are not quite evenly spaced, so that no two courses have their rings alike.
    fn subdivide(&mut self, random: &mut Random) {
        let mut points = vec![self.points[0]];
        for &[from, to] in self.points.array_windows() {
            let length = (to.position - from.position).level().length();
            let is_fixed = from.is_fixed && to.is_fixed;
            let is_open_to_rings = !is_fixed || from.mark == Mark::Spare || to.mark == Mark::Spare;
            let count = if is_open_to_rings { (length / LONGEST_SEGMENT).ceil() } else { 1.0 };
            let between = (1..count as u32).map(|step| {
                from.position
                    .lerp(to.position, (f64::from(step) + random.between(-0.2, 0.2)) / count)
            });
            points.extend(between.map(|position| Point {
                position,
                mark: Mark::Spare,
                is_fixed,
                ..to
            }));
            points.push(to);
        }
        self.points = points;
    }

    /// Rolls the streets' points up and down, and ramps them to meet the passages.
    fn set_heights(&mut self, design: &Design, phase: f64) {
        let mut along = 0.0;
        let mut last = self.points[0].position;
        for point in &mut self.points {
            along += (point.position - last).level().length();
            last = point.position;
            let wave = design.roll * trig::sin(phase + TAU * along / WAVELENGTH);
            let mean = design.height.min(point.position.y - design.roll / 2.0);
            if !point.is_fixed {
                point.position.y = (mean + wave).max(LOWEST);
            }
        }
        for _ in ["backwards", "forwards"] {
            self.points.reverse();
            for index in 1..self.points.len() {
                let (before, point) = (self.points[index - 1].position, &mut self.points[index]);
                let most = SLOPE * (point.position - before).level().length();
                if !point.is_fixed {
                    point.position.y = point.position.y.clamp(before.y - most, before.y + most);
                }
            }
        }
        self.points[0].position.y += if self.points[0].is_fixed { 0.0 } else { START_DROP };
    }

    /// Raises or lowers each blocked segment, to pass a sky bridge, a railway or a roof. A highlight
    /// stays where it is, and so does a passage that is made to suit its anchors.
    fn avoid_obstacles(&mut self, world: &World) {
        const SHIFTS: [f64; 6] = [7.0, -7.0, 14.0, -14.0, 22.0, 32.0];
        for index in 1..self.points.len() {
            let (around, ends) =
                (index.saturating_sub(2)..self.points.len().min(index + 2), [index - 1, index]);
            let is_clear = |points: &[Point]| {
                points.array_windows().all(|[from, to]| is_open(from.position, to.position, world))
            };
            if is_clear(&self.points[index - 1..=index]) {
                continue;
            }
            let shifted = SHIFTS.into_iter().map(|shift| {
                let mut points = self.points[around.clone()].to_vec();
                for point in ends.map(|end| end - around.start) {
                    let Point { position, mark, has_anchors, .. } = &mut points[point];
                    if *mark != Mark::Highlight && !*has_anchors {
                        position.y = (position.y + shift).max(LOWEST);
                    }
                }
                points
            });
            if let Some(points) = shifted.into_iter().find(|points| is_clear(points)) {
                self.points[around].copy_from_slice(&points);
            }
        }
    }
}

/// The level unit vector from one point to another.
fn heading(from: &Point, to: &Point) -> DVec3 {
    (to.position - from.position).level().normalize_or_zero()
}

/// Whether one passage leads straight on to the next, with no need of the streets.
fn is_direct(exit: End, entry: End, world: &World) -> bool {
    /// The cosine of the sharpest turn at each end.
    const IN_LINE: f64 = 0.5;
    let way = (entry.point - exit.point).level().normalize_or_zero();
    way.dot(exit.outward).min(-way.dot(entry.outward)) > IN_LINE
        && is_open(exit.point, entry.point, world)
}

/// The inner points of a polyline that matter to its shape, by the method of Douglas and Peucker.
fn bends(points: &[DVec3]) -> Vec<DVec3> {
    /// The polyline of the bends stays this near to every point that is left out (m).
    const TOLERANCE: f64 = 1.5;
    let (first, last) = (points[0], points[points.len() - 1]);
    let gap = |index: &usize| {
        let (fraction, _) = closest_on_segments([first, last], [points[*index]; 2]);
        first.lerp(last, fraction).distance(points[*index])
    };
    match (1..points.len() - 1).max_by(|a, b| gap(a).total_cmp(&gap(b))) {
        Some(index) if gap(&index) > TOLERANCE => {
            [bends(&points[..=index]), vec![points[index]], bends(&points[index..])].concat()
        }
        _ => Vec::new(),
    }
}
