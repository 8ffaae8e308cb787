//! The street graph: crossings, and the straight streets that join them.

use glam::DVec3;

use crate::math::{Vector, trig};

/// The cosine of the sharpest bend at which two streets are one road.
const STRAIGHT: f64 = 0.93;

#[derive(Default)]
pub struct StreetGraph {
    /// Points on the road's surface.
    pub crossings: Vec<DVec3>,
    pub streets: Vec<Street>,
    /// The index of the street that the first course starts down, from its first end.
    pub main: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Street {
    /// Indices of crossings.
    pub ends: [usize; 2],
    pub section: CrossSection,
    pub kind: StreetKind,
}

/// How a street's width is shared out (m). From the middle outwards, each side has half the median,
/// the lanes, a strip for parking, and the pavement.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CrossSection {
    /// From wall to wall.
    pub width: f64,
    /// From kerb to kerb.
    pub road: f64,
    pub median: f64,
    /// The number of lanes in each direction.
    pub lanes: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StreetKind {
    Plain,
    /// Nothing solid spans an avenue, so that it suits a long chain of swings.
    Avenue,
    Bridge,
    /// A street with a railway above it.
    Covered,
}

/// A way out of a crossing.
#[derive(Clone, Copy, Debug)]
pub struct Exit {
    /// The index of the street.
    pub street: usize,
    /// The indices of the crossing that it leaves, and of the one that it reaches.
    pub from: usize,
    pub to: usize,
    /// A level unit vector, and the level distance to the other end (m).
    pub direction: DVec3,
    pub length: f64,
}

impl CrossSection {
    pub const LANE: Self = Self { width: 16.0, road: 9.5, median: 0.0, lanes: 1 };
    pub const STREET: Self = Self { width: 24.0, road: 15.0, median: 0.0, lanes: 2 };
    pub const BROAD: Self = Self { width: 30.0, road: 20.5, median: 0.0, lanes: 3 };
    pub const DIVIDED: Self = Self { width: 33.0, road: 22.0, median: 7.0, lanes: 2 };
    pub const BOULEVARD: Self = Self { width: 48.0, road: 30.5, median: 10.0, lanes: 3 };
}

impl StreetGraph {
    pub fn add_crossing(&mut self, point: DVec3) -> usize {
        self.crossings.push(point);
        self.crossings.len() - 1
    }

    pub fn add_street(&mut self, ends: [usize; 2], section: CrossSection, kind: StreetKind) {
        self.streets.push(Street { ends, section, kind });
    }

    /// The way along street number `street` from its end number `end`.
    pub fn exit(&self, street: usize, end: usize) -> Exit {
        let [from, to] = [end, 1 - end].map(|end| self.streets[street].ends[end]);
        let offset = (self.crossings[to] - self.crossings[from]).level();
        Exit { street, from, to, direction: offset / offset.length(), length: offset.length() }
    }

    /// The exits of every crossing, in order of their bearing from +x towards +z.
    pub fn exits(&self) -> Vec<Vec<Exit>> {
        let mut exits = vec![Vec::new(); self.crossings.len()];
        for exit in (0..self.streets.len()).flat_map(|it| [self.exit(it, 0), self.exit(it, 1)]) {
            exits[exit.from].push(exit);
        }
        let bearing =
            |exit: &Exit| trig::angles(exit.direction).x.rem_euclid(std::f64::consts::TAU);
        exits.iter_mut().for_each(|list| list.sort_by(|a, b| bearing(a).total_cmp(&bearing(b))));
        exits
    }

    /// How far along `exit` its road is clear of the other roads that meet there (m). `others` are
    /// the exits of that crossing. A road that carries straight on does not count.
    pub fn junction_length(&self, exit: &Exit, others: &[Exit]) -> f64 {
        let half_road = |exit: &Exit| self.streets[exit.street].section.road / 2.0;
        let clearance = |other: &Exit| {
            let cosine = exit.direction.dot(other.direction).abs();
            (cosine < STRAIGHT).then(|| {
                (half_road(other) + half_road(exit) * cosine) / (1.0 - cosine * cosine).sqrt()
            })
        };
        others.iter().filter_map(clearance).fold(0.0, f64::max)
    }

    /// The ends of each street's centre line between its junctions, and whether each end is at a
    /// junction. A street whose junctions leave it less than `min_length` is left out.
    pub fn open_stretches(&self, min_length: f64) -> Vec<(Street, [DVec3; 2], [bool; 2])> {
        let exits = self.exits();
        let stretch = |(index, street): (usize, &Street)| {
            let ways = [0, 1].map(|end| self.exit(index, end));
            let junctions = ways.map(|way| self.junction_length(&way, &exits[way.from]));
            let bends = ways.map(|way| street.section.road / 2.0 * bend(&way, &exits[way.from]));
            let trims = [0, 1].map(|end| junctions[end].max(bends[end]));
            let ends = [0, 1].map(|end| {
                let Exit { from, to, length, .. } = ways[end];
                self.crossings[from].lerp(self.crossings[to], trims[end] / length)
            });
            (ways[0].length - trims[0] - trims[1] >= min_length).then_some((
                *street,
                ends,
                junctions.map(|length| length > 0.0),
            ))
        };
        self.streets.iter().enumerate().filter_map(stretch).collect()
    }
}

/// The tangent of half the angle by which the road bends, where it carries on from `exit` into one
/// of `others`. The two stretches would overlap on the inside of the bend.
fn bend(exit: &Exit, others: &[Exit]) -> f64 {
    let cosines = others.iter().map(|other| -exit.direction.dot(other.direction));
    let straight_on = cosines.filter(|cosine| (STRAIGHT..1.0).contains(cosine));
    straight_on.map(|cosine| ((1.0 - cosine) / (1.0 + cosine)).sqrt()).fold(0.0, f64::max)
}
