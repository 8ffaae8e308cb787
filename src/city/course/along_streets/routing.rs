//! Chooses the streets for a course, preferring those whose walls are tall enough to swing from at
//! the course's heights.

use glam::DVec3;

use super::course_stream;
use super::designs::{HEIGHTS, StreetDesign};
use crate::city::course::roadmap::wall_heights;
use crate::city::plan::{CrossSection, Exit, StreetGraph, StreetKind};
use crate::world::World;

/// How far a wall should rise above the line of flight to offer a good anchor (m).
const HEADROOM: f64 = 28.0;
/// The cosine of the largest angle between a street and the way that a route wants to go.
const ALIGNED: f64 = 0.8;

/// One street of a course, from crossing to crossing.
#[derive(Clone, Copy)]
pub struct Leg {
    pub from: DVec3,
    pub along: DVec3,
    length: f64,
    pub section: CrossSection,
    /// The height of the leg's ring, if it has one (m).
    pub ring: Option<f64>,
}

/// The wall heights of every street, and how much the courses chosen so far use it.
pub struct RoutePlanner {
    seed: u64,
    crossings: Vec<DVec3>,
    /// The ways out of each crossing, without the bridges.
    exits: Vec<Vec<Exit>>,
    /// The way that the first course starts.
    main: Exit,
    streets: Vec<StreetSurvey>,
}

struct StreetSurvey {
    section: CrossSection,
    kind: StreetKind,
    /// The height of the wall on each side, the lower first.
    walls: [f64; 2],
    courses: u32,
    has_start: bool,
}

impl Leg {
    pub fn middle(&self) -> DVec3 {
        self.from + self.along * (self.length / 2.0)
    }
}

impl RoutePlanner {
    pub fn survey(graph: &StreetGraph, seed: u64, world: &World) -> Self {
        let survey = |index: usize| {
            let (street, walls) = (graph.streets[index], wall_heights(graph, index, world));
            StreetSurvey {
                section: street.section,
                kind: street.kind,
                walls,
                courses: 0,
                has_start: false,
            }
        };
        let mut exits = graph.exits();
        for list in &mut exits {
            list.retain(|exit| graph.streets[exit.street].kind != StreetKind::Bridge);
        }
        Self {
            seed,
            crossings: graph.crossings.clone(),
            exits,
            main: graph.exit(graph.main, 0),
            streets: (0..graph.streets.len()).map(survey).collect(),
        }
    }

    /// Chooses the legs of course `index`, counted from 0. Every start is tried with the route and
    /// its mirror image, and the cheapest wins. Course 0 always starts at the gate.
    pub fn choose_route(&mut self, design: &StreetDesign, index: usize) -> Vec<Leg> {
        let mut random = course_stream(self.seed, "courses", index);
        let (rings, line) = heights(design);
        // A starting deck is a box, so its street must run along an axis.
        let is_along_an_axis = |exit: &Exit| exit.direction.x == 0.0 || exit.direction.z == 0.0;
        let starts: Vec<Exit> = match index {
            0 => vec![self.main],
            _ => self.exits.iter().flatten().copied().filter(is_along_an_axis).collect(),
        };
        let scored = starts
            .into_iter()
            .flat_map(|start| [1.0, -1.0].map(|mirror| (start, mirror)))
            .map(|(start, mirror)| {
                let (steps, detours) = self.trace_route(design, start, mirror);
                let flight_cost: f64 = steps
                    .iter()
                    .zip(&line)
                    .map(|(step, &height)| self.flight_cost(step, height, design.radius))
                    .sum();
                let start_cost =
                    if index == 0 { 0.0 } else { self.start_cost(&start, design.start_height) };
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

        steps.iter().for_each(|step| self.streets[step.street].courses += 1);
        self.streets[steps[0].street].has_start = true;
        let leg = |(step, ring): (&Exit, Option<f64>)| {
            let StreetSurvey { walls, section, .. } = self.streets[step.street];
            Leg {
                from: self.crossings[step.from],
                along: step.direction,
                length: step.length,
                section,
                // Lower a ring that would be above both walls, where there is nothing to swing from.
                ring: ring.map(|height| height.min((walls[1] - 6.0).max(HEIGHTS[1]))),
            }
        };
        steps.iter().zip(rings).map(leg).collect()
    }

    /// Follows the design's route from `start`, mirrored if `mirror` is -1. Returns the streets
    /// taken, and the number of times that no street led the way that the design wanted.
    fn trace_route(&self, design: &StreetDesign, start: Exit, mirror: f64) -> (Vec<Exit>, u32) {
        let (mut here, mut direction) = (start.from, start.direction);
        let (mut steps, mut detours, mut turn) = (Vec::new(), 0, 0.0);
        for mark in design.route.chars() {
            if let Some(side) = "<>".find(mark) {
                turn = mirror * (2.0 * side as f64 - 1.0);
                continue;
            }
            let aside = direction.cross(DVec3::Y);
            let wanted = if turn == 0.0 { direction } else { aside * std::mem::take(&mut turn) };
            let planned = self.exit_towards(here, wanted);
            let others = [aside * mirror, aside * -mirror, direction];
            let step = planned
                .or_else(|| others.into_iter().find_map(|way| self.exit_towards(here, way)))
                .unwrap_or(self.exits[here][0]);
            detours += u32::from(planned.is_none());
            steps.push(step);
            (here, direction) = (step.to, step.direction);
        }
        (steps, detours)
    }

    fn exit_towards(&self, crossing: usize, way: DVec3) -> Option<Exit> {
        let aligned = self.exits[crossing].iter().filter(|exit| exit.direction.dot(way) > ALIGNED);
        aligned.max_by(|a, b| a.direction.dot(way).total_cmp(&b.direction.dot(way))).copied()
    }

    /// The cost of flying a street at `height`. It rises with low walls, with use by other courses,
    /// and in a street that is too narrow for rings of `radius` or has a railway in the way.
    fn flight_cost(&self, step: &Exit, height: f64, radius: f64) -> f64 {
        let StreetSurvey { walls, courses, section, kind, .. } = self.streets[step.street];
        let [lower, higher] = walls.map(|wall| (height + HEADROOM - wall).max(0.0));
        let narrowness = (CrossSection::STREET.width - section.width).max(0.0)
            + 10.0 * (2.0 * radius + 3.0 - section.width).max(0.0);
        let obstruction = 5.0 * narrowness + 400.0 * f64::from(kind == StreetKind::Covered);
        0.2 * lower + higher + higher * higher / 10.0 + 4.0 * f64::from(courses) + obstruction
    }

    /// The cost of starting at `step`. A plank needs a tall wall, and should avoid the avenues and
    /// other courses' starts.
    fn start_cost(&self, step: &Exit, height: f64) -> f64 {
        let street = &self.streets[step.street];
        let is_avenue = street.kind == StreetKind::Avenue;
        let shortfall = (height + HEADROOM - street.walls[1]).max(0.0);
        50.0 * shortfall + 1e4 * f64::from(street.has_start) + 2e3 * f64::from(is_avenue)
    }
}

/// For each leg, the height of its ring if it has one, and the height of the line of flight, which
/// is interpolated between rings.
fn heights(design: &StreetDesign) -> (Vec<Option<f64>>, Vec<f64>) {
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
