//! A course as plain data: all that a course file or a share code holds.

use glam::{DVec3, IVec3};
use serde::{Deserialize, Serialize};

use crate::city::CityId;
use crate::math::{Beam, Digest, Shape};
use crate::world::{Line, Ring};

/// A direction is stored as whole numbers, the largest of which is this.
const DIRECTION_STEPS: f64 = 1000.0;

#[derive(Clone, Debug, PartialEq)]
pub struct CourseData {
    pub city: CityId,
    pub name: String,
    pub description: String,
    pub sky: CourseSky,
    /// The point that the ball rests on, and the level unit vector that it faces along.
    pub start: DVec3,
    pub heading: DVec3,
    pub rings: Vec<Ring>,
    /// For each ring, the points at which the route to it bends. They guide the autopilot and place
    /// the turn signs, and a player is free to ignore them.
    pub via: Vec<Vec<DVec3>>,
    pub any_order: bool,
    /// The index of the ring that a picture of the course shows.
    pub highlight: usize,
    /// Points in the open that a hook can bite. Each is drawn as a balloon.
    pub grapple_points: Vec<DVec3>,
    pub lines: Vec<Line>,
    pub obstacles: Vec<Obstacle>,
}

/// The built-in sky that a course is flown under, unless the player has chosen one.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::VariantArray,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum CourseSky {
    #[default]
    Golden,
    Noon,
    Dusk,
    Night,
}

/// A solid that a course adds to the city. It can be hooked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    Beam { ends: [DVec3; 2], width: f64, height: f64 },
    Cylinder { base: DVec3, radius: f64, height: f64 },
}

impl CourseSky {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Obstacle {
    pub fn shape(&self) -> Shape {
        match *self {
            Self::Beam { ends: [from, to], width, height } => {
                Shape::Beam(Beam::between(from, to, width, height))
            }
            Self::Cylinder { base, radius, height } => Shape::Cylinder { base, radius, height },
        }
    }
}

impl CourseData {
    /// A course with a start and nothing else.
    pub fn empty(city: CityId, start: DVec3, heading: DVec3) -> Self {
        Self {
            city,
            name: String::new(),
            description: String::new(),
            sky: CourseSky::default(),
            start,
            heading,
            rings: Vec::new(),
            via: Vec::new(),
            any_order: false,
            highlight: 0,
            grapple_points: Vec::new(),
            lines: Vec::new(),
            obstacles: Vec::new(),
        }
    }

    /// Rounds every length to a centimetre and every direction to whole steps, and lists beams before
    /// cylinders as a file does. A course then has the same bits after any number of saves and shares.
    pub fn rounded(mut self) -> Self {
        let length = |metres: &mut f64| *metres = (*metres * 100.0).round() / 100.0;
        let point = |point: &mut DVec3| *point = centimetres(*point).as_dvec3() / 100.0;
        let direction =
            |way: &mut DVec3| *way = direction_steps(*way).as_dvec3().normalize_or_zero();
        point(&mut self.start);
        direction(&mut self.heading);
        for ring in &mut self.rings {
            point(&mut ring.center);
            direction(&mut ring.normal);
            length(&mut ring.radius);
        }
        self.via.iter_mut().flatten().chain(&mut self.grapple_points).for_each(point);
        for line in &mut self.lines {
            line.ends.iter_mut().for_each(point);
            length(&mut line.sag);
        }
        for obstacle in &mut self.obstacles {
            let (points, lengths) = match obstacle {
                Obstacle::Beam { ends, width, height } => (&mut ends[..], [width, height]),
                Obstacle::Cylinder { base, radius, height } => {
                    (std::slice::from_mut(base), [radius, height])
                }
            };
            points.iter_mut().for_each(point);
            lengths.into_iter().for_each(length);
        }
        self.obstacles.sort_by_key(|obstacle| matches!(obstacle, Obstacle::Cylinder { .. }));
        self
    }

    /// A hash of all that affects a run. A course keeps its board when only its words, its sky or
    /// its suggested route change.
    pub fn identity(&self) -> u64 {
        let mut digest = Digest::default();
        let CityId { seed, blocks, edition } = self.city;
        digest.integer(seed).integer(blocks.into()).integer(edition.number().into());
        digest.vector(self.start).integer(self.any_order.into());
        for ring in &self.rings {
            digest.bytes(b"r").vector(ring.center).vector(ring.normal).number(ring.radius);
        }
        for &point in &self.grapple_points {
            digest.bytes(b"g").vector(point);
        }
        for line in &self.lines {
            digest.bytes(b"l").vector(line.ends[0]).vector(line.ends[1]).number(line.sag);
        }
        for obstacle in &self.obstacles {
            match *obstacle {
                Obstacle::Beam { ends: [from, to], width, height } => {
                    digest.bytes(b"b").vector(from).vector(to).number(width).number(height)
                }
                Obstacle::Cylinder { base, radius, height } => {
                    digest.bytes(b"c").vector(base).number(radius).number(height)
                }
            };
        }
        digest.finish()
    }
}

pub fn centimetres(point: DVec3) -> IVec3 {
    (point * 100.0).round().as_ivec3()
}

/// A direction of any length, scaled so that its largest part is 1000, and rounded.
pub fn direction_steps(direction: DVec3) -> IVec3 {
    (direction / direction.abs().max_element() * DIRECTION_STEPS).round().as_ivec3()
}
