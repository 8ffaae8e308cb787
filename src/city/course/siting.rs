//! Finds the streets for a course: those whose walls are tall enough to swing at its heights.

use glam::{DVec3, IVec2, UVec2};

use super::ideas::{HEIGHTS, Idea};
use crate::city::Zoning;
use crate::city::grid::{PITCH, STREET};
use crate::math::Ray;
use crate::world::{Layers, World};

/// How far a wall should rise over the line of flight (m).
const HEADROOM: f64 = 28.0;

/// One block's length of a course.
#[derive(Clone, Copy)]
pub struct Leg {
    pub from: DVec3,
    pub along: DVec3,
    /// The height of its ring, if it has one.
    pub ring: Option<f64>,
}

pub struct Streets<'a> {
    zoning: &'a Zoning,
    /// For each crossing, the streets that leave it along +x and +z.
    streets: Vec<[Street; 2]>,
}

#[derive(Clone, Copy, Default)]
struct Street {
    /// The height of the wall on each side, the lower first.
    walls: [f64; 2],
    courses: u32,
    has_start: bool,
}

/// A crossing, and the way out of it.
type Step = (IVec2, IVec2);

impl Leg {
    pub fn middle(&self) -> DVec3 {
        self.from + self.along * (PITCH / 2.0)
    }
}

impl<'a> Streets<'a> {
    pub fn survey(zoning: &'a Zoning, world: &World) -> Self {
        let street = |crossing: UVec2, along: DVec3| {
            let middle = zoning.grid.crossing(crossing) + along * (PITCH / 2.0);
            let wall = |side: f64| {
                // Down onto the roofs behind the street's edge, where a setback still counts.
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
            Street { walls: [left.min(right), left.max(right)], ..Street::default() }
        };
        let crossings = zoning.grid.all_crossings();
        Self {
            zoning,
            streets: crossings
                .map(|crossing| [DVec3::X, DVec3::Z].map(|along| street(crossing, along)))
                .collect(),
        }
    }

    /// The legs of course number `index`, from 0.
    pub fn site(&mut self, idea: &Idea, index: usize) -> Vec<Leg> {
        let mut random = self.zoning.random("courses", UVec2::X * index as u32);
        let (rings, line) = heights(idea);
        let crossings = self.zoning.grid.all_crossings().map(|it| it.as_ivec2());
        let starts: Vec<Step> = match index {
            0 => vec![(IVec2::new(0, self.zoning.avenues.y as i32), IVec2::X)],
            _ => crossings
                .flat_map(|at| {
                    [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|way| (at, way))
                })
                .filter(|&(at, way)| self.holds(at + way))
                .collect(),
        };
        let scored = starts.into_iter().flat_map(|start| [1, -1].map(|hand| (start, hand))).map(
            |(start, hand)| {
                let (steps, detours) = self.walk(idea, start, hand);
                let lack: f64 =
                    steps.iter().zip(&line).map(|(&step, &height)| self.lack(step, height)).sum();
                let footing =
                    if index == 0 { 0.0 } else { self.poor_footing(start, idea.start_height) };
                (lack + footing + 3000.0 * f64::from(detours) + random.between(0.0, 60.0), steps)
            },
        );
        let (_, steps) =
            scored.min_by(|a, b| a.0.total_cmp(&b.0)).expect("every city has a street");

        steps.iter().for_each(|&step| self.street_mut(step).courses += 1);
        self.street_mut(steps[0]).has_start = true;
        let leg = |(&step, ring): (&Step, Option<f64>)| Leg {
            from: self.zoning.grid.crossing(step.0.as_uvec2()),
            along: DVec3::new(step.1.x.into(), 0.0, step.1.y.into()),
            // A ring comes down to where there is something to swing from.
            ring: ring.map(|height| height.min((self.street(step).walls[1] - 6.0).max(HEIGHTS[1]))),
        };
        steps.iter().zip(rings).map(leg).collect()
    }

    /// The steps, and how often the shore forced a turn that the idea does not have.
    fn walk(&self, idea: &Idea, (mut here, mut way): Step, hand: i32) -> (Vec<Step>, u32) {
        let (mut steps, mut detours, mut turn) = (Vec::new(), 0, 0);
        for mark in idea.way.chars() {
            if let Some(side) = "<>".find(mark) {
                turn = hand * (2 * side as i32 - 1);
                continue;
            }
            let wanted = if turn == 0 { way } else { way.perp() * std::mem::take(&mut turn) };
            let options = [wanted, way.perp() * hand, way.perp() * -hand];
            way = options.into_iter().find(|&way| self.holds(here + way)).unwrap_or(wanted);
            detours += u32::from(way != wanted);
            steps.push((here, way));
            here += way;
        }
        (steps, detours)
    }

    /// How badly a street suits flying at `height`. Those that other courses use count against it.
    fn lack(&self, step: Step, height: f64) -> f64 {
        let Street { walls, courses, .. } = *self.street(step);
        let [lower, higher] = walls.map(|wall| (height + HEADROOM - wall).max(0.0));
        0.2 * lower + higher + higher * higher / 10.0 + 4.0 * f64::from(courses)
    }

    /// A plank needs a wall to hang from, and stays out of the avenues and of other starts.
    fn poor_footing(&self, step: Step, height: f64) -> f64 {
        let street = self.street(step);
        let is_avenue = (step.0 - self.zoning.avenues.as_ivec2()).perp_dot(step.1) == 0;
        let lack = (height + HEADROOM - street.walls[1]).max(0.0);
        50.0 * lack + 1e4 * f64::from(street.has_start) + 2e3 * f64::from(is_avenue)
    }

    fn holds(&self, crossing: IVec2) -> bool {
        crossing.min_element() >= 0 && crossing.max_element() <= self.zoning.grid.blocks as i32
    }

    fn index(&self, (from, way): Step) -> (usize, usize) {
        let corner = from.min(from + way);
        (
            (corner.y * (self.zoning.grid.blocks as i32 + 1) + corner.x) as usize,
            usize::from(way.x == 0),
        )
    }

    fn street(&self, step: Step) -> &Street {
        let (crossing, axis) = self.index(step);
        &self.streets[crossing][axis]
    }

    fn street_mut(&mut self, step: Step) -> &mut Street {
        let (crossing, axis) = self.index(step);
        &mut self.streets[crossing][axis]
    }
}

/// For each leg: its ring's height if it has one, and the height that it is flown at.
fn heights(idea: &Idea) -> (Vec<Option<f64>>, Vec<f64>) {
    let marks = idea.way.chars().filter(|mark| !"<>".contains(*mark));
    let rings: Vec<Option<f64>> =
        marks.map(|mark| mark.to_digit(10).map(|digit| HEIGHTS[digit as usize])).collect();
    let (mut line, mut height) = (Vec::new(), idea.start_height);
    for stretch in rings.split_inclusive(Option::is_some) {
        let (from, to) = (height, stretch[stretch.len() - 1].unwrap_or(height));
        line.extend(
            (1..=stretch.len()).map(|leg| from + (to - from) * leg as f64 / stretch.len() as f64),
        );
        height = to;
    }
    (rings, line)
}
