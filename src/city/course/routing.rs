//! Chooses the streets for a course, preferring those whose walls are tall enough to swing from at
//! the course's heights.

use glam::{DVec3, IVec2, UVec2};

use super::designs::{CourseDesign, HEIGHTS};
use crate::city::Zoning;
use crate::city::grid::{PITCH, STREET};
use crate::math::Ray;
use crate::world::{Layers, World};

/// How far a wall should rise above the line of flight to offer a good anchor (m).
const HEADROOM: f64 = 28.0;

/// One block's length of a course.
#[derive(Clone, Copy)]
pub struct Leg {
    pub from: DVec3,
    pub along: DVec3,
    /// The height of the leg's ring, if it has one (m).
    pub ring: Option<f64>,
}

/// The wall heights of every street, and how much the courses chosen so far use it.
pub struct RoutePlanner<'a> {
    zoning: &'a Zoning,
    /// For each crossing, the streets that leave it along +x and +z.
    streets: Vec<[StreetSurvey; 2]>,
}

#[derive(Clone, Copy, Default)]
struct StreetSurvey {
    /// The height of the wall on each side, the lower first.
    walls: [f64; 2],
    courses: u32,
    has_start: bool,
}

/// A crossing's grid coordinates, and the direction in which the route leaves it.
type Step = (IVec2, IVec2);

impl Leg {
    pub fn middle(&self) -> DVec3 {
        self.from + self.along * (PITCH / 2.0)
    }
}

impl<'a> RoutePlanner<'a> {
    pub fn survey(zoning: &'a Zoning, world: &World) -> Self {
        let street = |crossing: UVec2, along: DVec3| {
            let middle = zoning.grid.crossing(crossing) + along * (PITCH / 2.0);
            let wall = |side: f64| {
                // Cast rays down onto the roofs 10 m behind the building line, so that a tower with
                // a setback still counts. The wall's height is the median of three.
                let roofs = [-13.0, 0.0, 13.0].map(|shift| {
                    let origin = (middle
                        + along * shift
                        + along.cross(DVec3::Y) * side * (STREET / 2.0 + 10.0))
                        .with_y(400.0);
                    world
                        .ray(
                            Ray { origin, direction: DVec3::NEG_Y, length: 400.0 },
                            Layers::MASSIVE,
                        )
                        .map_or(0.0, |it| 400.0 - it.distance)
                });
                roofs[0].min(roofs[1]).max(roofs[0].max(roofs[1]).min(roofs[2]))
            };
            let (left, right) = (wall(-1.0), wall(1.0));
            StreetSurvey { walls: [left.min(right), left.max(right)], ..StreetSurvey::default() }
        };
        let crossings = zoning.grid.all_crossings();
        Self {
            zoning,
            streets: crossings
                .map(|crossing| [DVec3::X, DVec3::Z].map(|along| street(crossing, along)))
                .collect(),
        }
    }

    /// Chooses the legs of course `index`, counted from 0. Every start is tried with the route and
    /// its mirror image, and the cheapest wins. Course 0 always starts at the gate.
    pub fn choose_route(&mut self, design: &CourseDesign, index: usize) -> Vec<Leg> {
        let mut random = self.zoning.random("courses", UVec2::X * index as u32);
        let (rings, line) = heights(design);
        let crossings = self.zoning.grid.all_crossings().map(|it| it.as_ivec2());
        let starts: Vec<Step> = match index {
            0 => vec![(IVec2::new(0, self.zoning.avenues.y as i32), IVec2::X)],
            _ => crossings
                .flat_map(|at| {
                    [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y]
                        .map(|direction| (at, direction))
                })
                .filter(|&(at, direction)| self.is_in_city(at + direction))
                .collect(),
        };
        let scored = starts
            .into_iter()
            .flat_map(|start| [1, -1].map(|mirror| (start, mirror)))
            .map(|(start, mirror)| {
                let (steps, detours) = self.trace_route(design, start, mirror);
                let flight_cost: f64 = steps
                    .iter()
                    .zip(&line)
                    .map(|(&step, &height)| self.flight_cost(step, height))
                    .sum();
                let start_cost =
                    if index == 0 { 0.0 } else { self.start_cost(start, design.start_height) };
                (
                    flight_cost
                        + start_cost
                        + 3000.0 * f64::from(detours)
                        + random.between(0.0, 60.0),
                    steps,
                )
            });
        let (_, steps) =
            scored.min_by(|a, b| a.0.total_cmp(&b.0)).expect("every city has a street");

        steps.iter().for_each(|&step| self.street_mut(step).courses += 1);
        self.street_mut(steps[0]).has_start = true;
        let leg = |(&step, ring): (&Step, Option<f64>)| Leg {
            from: self.zoning.grid.crossing(step.0.as_uvec2()),
            along: DVec3::new(step.1.x.into(), 0.0, step.1.y.into()),
            // Lower a ring that would be above both walls, where there is nothing to swing from.
            ring: ring.map(|height| height.min((self.street(step).walls[1] - 6.0).max(HEIGHTS[1]))),
        };
        steps.iter().zip(rings).map(leg).collect()
    }

    /// Follows the design's route from a start, mirrored if `mirror` is -1. Returns the steps, and
    /// the number of extra turns that the shore forced.
    fn trace_route(
        &self,
        design: &CourseDesign,
        (mut here, mut direction): Step,
        mirror: i32,
    ) -> (Vec<Step>, u32) {
        let (mut steps, mut detours, mut turn) = (Vec::new(), 0, 0);
        for mark in design.route.chars() {
            if let Some(side) = "<>".find(mark) {
                turn = mirror * (2 * side as i32 - 1);
                continue;
            }
            let wanted =
                if turn == 0 { direction } else { direction.perp() * std::mem::take(&mut turn) };
            let options = [wanted, direction.perp() * mirror, direction.perp() * -mirror];
            direction = options
                .into_iter()
                .find(|&direction| self.is_in_city(here + direction))
                .unwrap_or(wanted);
            detours += u32::from(direction != wanted);
            steps.push((here, direction));
            here += direction;
        }
        (steps, detours)
    }

    /// The cost of flying a street at `height`. It rises with low walls and with use by other
    /// courses.
    fn flight_cost(&self, step: Step, height: f64) -> f64 {
        let StreetSurvey { walls, courses, .. } = *self.street(step);
        let [lower, higher] = walls.map(|wall| (height + HEADROOM - wall).max(0.0));
        0.2 * lower + higher + higher * higher / 10.0 + 4.0 * f64::from(courses)
    }

    /// The cost of starting at `step`. A plank needs a tall wall, and should avoid the avenues and
    /// other courses' starts.
    fn start_cost(&self, step: Step, height: f64) -> f64 {
        let street = self.street(step);
        let is_avenue = (step.0 - self.zoning.avenues.as_ivec2()).perp_dot(step.1) == 0;
        let shortfall = (height + HEADROOM - street.walls[1]).max(0.0);
        50.0 * shortfall + 1e4 * f64::from(street.has_start) + 2e3 * f64::from(is_avenue)
    }

    fn is_in_city(&self, crossing: IVec2) -> bool {
        crossing.min_element() >= 0 && crossing.max_element() <= self.zoning.grid.blocks as i32
    }

    fn index(&self, (from, direction): Step) -> (usize, usize) {
        let corner = from.min(from + direction);
        (
            (corner.y * (self.zoning.grid.blocks as i32 + 1) + corner.x) as usize,
            usize::from(direction.x == 0),
        )
    }

    fn street(&self, step: Step) -> &StreetSurvey {
        let (crossing, axis) = self.index(step);
        &self.streets[crossing][axis]
    }

    fn street_mut(&mut self, step: Step) -> &mut StreetSurvey {
        let (crossing, axis) = self.index(step);
        &mut self.streets[crossing][axis]
    }
}

/// For each leg, the height of its ring if it has one, and the height of the line of flight, which
/// is interpolated between rings.
fn heights(design: &CourseDesign) -> (Vec<Option<f64>>, Vec<f64>) {
    let marks = design.route.chars().filter(|mark| !"<>".contains(*mark));
    let rings: Vec<Option<f64>> =
        marks.map(|mark| mark.to_digit(10).map(|digit| HEIGHTS[digit as usize])).collect();
    let (mut line, mut height) = (Vec::new(), design.start_height);
    for stretch in rings.split_inclusive(Option::is_some) {
        let (from, to) = (height, stretch[stretch.len() - 1].unwrap_or(height));
        line.extend(
            (1..=stretch.len()).map(|leg| from + (to - from) * leg as f64 / stretch.len() as f64),
        );
        height = to;
    }
    (rings, line)
}
