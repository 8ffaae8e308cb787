//! The roads that traffic drives on: the street graph, with its streets joined from junction to junction.

use std::ops::Range;

use glam::DVec3;

use crate::city::measures::LANE_WIDTH;
use crate::city::{CrossSection, Exit, StreetGraph};
use crate::math::{Vector, point_along, polyline_length};

/// A shorter road has no traffic, because a bus could not wait on it (m).
const MIN_LENGTH: f64 = 20.0;
/// Every junction reaches at least this far along its roads, to leave room for a change of lane (m).
const MIN_JUNCTION: f64 = 3.0;
/// The cosine of the sharpest bend that is part of a road, and not a junction.
const GENTLE_BEND: f64 = 0.93;

pub struct Roads {
    pub roads: Vec<Road>,
    /// The indices of the roads that leave each crossing, and of those that reach it.
    pub leaving: Vec<Vec<usize>>,
    pub reaching: Vec<Vec<usize>>,
}

/// One direction of a road.
pub struct Road {
    /// The indices of the crossings at its start and at its end.
    pub crossings: [usize; 2],
    pub section: CrossSection,
    pub length: f64,
    pub middle: DVec3,
    /// The direction in which it reaches its end.
    pub heading: DVec3,
    pub has_signal: bool,
    /// Its centre line from crossing to crossing, and the stretch of that between the junctions (m).
    points: Vec<DVec3>,
    open: Range<f64>,
}

/// A lane is counted from the middle of the road outwards.
#[derive(Clone, Copy, PartialEq)]
pub struct Lane {
    pub road: usize,
    pub number: u32,
}

impl Roads {
    pub fn new(graph: &StreetGraph) -> Self {
        let exits = graph.exits();
        // The way on from the end of `exit`, if that end is only a bend in the road.
        let onward = |exit: &Exit| {
            let next = exits[exit.to]
                .iter()
                .find(|it| it.street != exit.street)
                .filter(|_| exits[exit.to].len() == 2)?;
            let is_alike = graph.streets[next.street].section == graph.streets[exit.street].section;
            (is_alike && next.direction.dot(exit.direction) > GENTLE_BEND).then_some(*next)
        };
        let reversed = |exit: &Exit| {
            graph.exit(exit.street, usize::from(graph.streets[exit.street].ends[0] == exit.from))
        };
        let junction =
            |exit: &Exit| graph.junction_length(exit, &exits[exit.from]).max(MIN_JUNCTION);

        let road = |first: &Exit| {
            let chain: Vec<Exit> = std::iter::successors(Some(*first), onward).collect();
            let last = chain[chain.len() - 1];
            let points: Vec<DVec3> = [first.from]
                .into_iter()
                .chain(chain.iter().map(|it| it.to))
                .map(|it| graph.crossings[it])
                .collect();
            let open = junction(first)..polyline_length(&points) - junction(&reversed(&last));
            (open.end - open.start >= MIN_LENGTH).then(|| Road {
                crossings: [first.from, last.to],
                section: graph.streets[first.street].section,
                length: open.end - open.start,
                middle: point_along(&points, open.start.midpoint(open.end)),
                heading: last.direction,
                has_signal: exits[last.to].len() > 2,
                points,
                open,
            })
        };
        let starts = exits.iter().flatten().filter(|exit| onward(&reversed(exit)).is_none());
        let roads: Vec<Road> = starts.filter_map(road).collect();
        let [leaving, reaching] = [0, 1].map(|end| {
            let mut lists = vec![Vec::new(); graph.crossings.len()];
            roads
                .iter()
                .enumerate()
                .for_each(|(index, road)| lists[road.crossings[end]].push(index));
            lists
        });
        Self { roads, leaving, reaching }
    }

    pub fn of(&self, lane: Lane) -> &Road {
        &self.roads[lane.road]
    }

    /// The middle of `lane`, `distance` from its start, and its direction there. Traffic keeps right.
    pub fn point(&self, lane: Lane, distance: f64) -> (DVec3, DVec3) {
        /// The direction is averaged over this far each way, which rounds off the bends (m).
        const SMOOTHING: f64 = 2.0;
        let road = self.of(lane);
        let [behind, here, ahead] = [-SMOOTHING, 0.0, SMOOTHING]
            .map(|it| point_along(&road.points, road.open.start + distance + it));
        let direction = (ahead - behind).normalize();
        let offset = road.section.median / 2.0 + (f64::from(lane.number) + 0.5) * LANE_WIDTH;
        (here + direction.level().cross(DVec3::Y) * offset, direction)
    }
}
