//! Finds what is wrong with a course, and says which part of it is at fault.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use glam::DVec3;

use super::{CourseData, Obstacle};
use crate::city::{City, MAX_BLOCKS};
use crate::world::Layers;

const MAX_RINGS: usize = 64;
pub const RING_RADII: RangeInclusive<f64> = 1.0..=40.0;
const MAX_GRAPPLE_POINTS: usize = 256;
const MAX_LINES: usize = 64;
const MAX_OBSTACLES: usize = 128;
/// The most bends on the way to one ring.
const MAX_VIA: usize = 64;
/// The limits of a line's length, and of any side of a solid (m).
const LINE_LENGTHS: RangeInclusive<f64> = 2.0..=400.0;
const SIDES: RangeInclusive<f64> = 0.2..=400.0;
const SAGS: RangeInclusive<f64> = 0.0..=50.0;
/// No point is further than this from the origin, along any axis (m).
const FURTHEST: f64 = 5000.0;
/// The height of the ball's centre above the start, which is the ball's radius (m).
const BALL_HEIGHT: f64 = 0.5;

/// One part of a course. Each index counts from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    City,
    Start,
    Ring(usize),
    GrapplePoint(usize),
    Line(usize),
    Obstacle(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub part: Part,
    /// The rest of a sentence that begins with the part's name.
    pub cause: String,
}

impl CourseData {
    /// The first number or count that is outside its limits. This needs no city. A course that has
    /// such a fault must not be placed.
    pub fn check_limits(&self) -> Result<(), Fault> {
        let (is_city, has_courses) = (
            (1..=MAX_BLOCKS).contains(&self.city.blocks),
            self.city.edition.layout().has_set_pieces,
        );
        require(is_city, Part::City, format_args!("must have from 1 to {MAX_BLOCKS} blocks"))?;
        require(has_courses, Part::City, "must be of edition 2 or later")?;
        within_reach(&[self.start], Part::Start)?;
        let is_level = self.heading.y == 0.0 && self.heading != DVec3::ZERO;
        require(is_level, Part::Start, "needs a heading that is level and not zero")?;

        at_most(self.rings.len(), MAX_RINGS, Part::Ring)?;
        at_most(self.grapple_points.len(), MAX_GRAPPLE_POINTS, Part::GrapplePoint)?;
        at_most(self.lines.len(), MAX_LINES, Part::Line)?;
        at_most(self.obstacles.len(), MAX_OBSTACLES, Part::Obstacle)?;
        for (index, (ring, via)) in self.rings.iter().zip(&self.via).enumerate() {
            let part = Part::Ring(index);
            require(ring.normal != DVec3::ZERO, part, "has a zero normal, so it faces no way")?;
            measure("radius", ring.radius, RING_RADII, part)?;
            require(
                via.len() <= MAX_VIA,
                part,
                format_args!("has over {MAX_VIA} points in `via`"),
            )?;
            within_reach(via, part).and(within_reach(&[ring.center], part))?;
        }
        for (index, &point) in self.grapple_points.iter().enumerate() {
            within_reach(&[point], Part::GrapplePoint(index))?;
        }
        for (index, line) in self.lines.iter().enumerate() {
            within_reach(&line.ends, Part::Line(index))?;
            measure(
                "length",
                line.ends[0].distance(line.ends[1]),
                LINE_LENGTHS,
                Part::Line(index),
            )?;
            measure("sag", line.sag, SAGS, Part::Line(index))?;
        }
        let check = |(index, obstacle): (usize, &Obstacle)| check_obstacle(obstacle, index);
        self.obstacles.iter().enumerate().try_for_each(check)
    }

    /// Everything that keeps the course from being played in `city`.
    pub fn faults_in(&self, city: &City) -> Vec<Fault> {
        let cause = |point: DVec3, room: f64| {
            let is_in_own = |it: &Obstacle| it.shape().nearest_surface(point).distance < room;
            if point.x.abs().max(point.z.abs()) > city.plan.half_width {
                Some(format!(
                    "is outside the city, which ends {:.0} m from 0",
                    city.plan.half_width
                ))
            } else if city.plan.water_level.is_some_and(|level| point.y < level + room) {
                Some("is under the water; raise it".into())
            } else if city.world.nearest_surface(point, room, Layers::SOLID).is_some()
                || self.obstacles.iter().any(is_in_own)
            {
                Some("is inside a solid; move it into the open".into())
            } else {
                None
            }
        };
        let start = (Part::Start, cause(self.start + DVec3::Y * BALL_HEIGHT, 0.8 * BALL_HEIGHT));
        let rings = self.rings.iter().enumerate();
        let rings =
            rings.map(|(index, it)| (Part::Ring(index), cause(it.center, BALL_HEIGHT / 2.0)));
        let missing = (Part::Ring(0), self.rings.is_empty().then(|| "is missing; add one".into()));
        let causes = [start, missing].into_iter().chain(rings);
        causes.filter_map(|(part, cause)| Some(Fault { part, cause: cause? })).collect()
    }
}

fn check_obstacle(obstacle: &Obstacle, index: usize) -> Result<(), Fault> {
    let part = Part::Obstacle(index);
    let sides = match *obstacle {
        Obstacle::Beam { ends, width, height } => {
            within_reach(&ends, part)?;
            vec![("length", ends[0].distance(ends[1])), ("width", width), ("height", height)]
        }
        Obstacle::Cylinder { base, radius, height } => {
            within_reach(&[base], part)?;
            vec![("radius", radius), ("height", height)]
        }
    };
    sides.into_iter().try_for_each(|(name, length)| measure(name, length, SIDES, part))
}

fn require(holds: bool, part: Part, cause: impl Display) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(Fault { part, cause: cause.to_string() }) }
}

fn at_most(count: usize, most: usize, part: fn(usize) -> Part) -> Result<(), Fault> {
    require(count <= most, part(most), format_args!("is one too many; a course has at most {most}"))
}

fn measure(name: &str, value: f64, range: RangeInclusive<f64>, part: Part) -> Result<(), Fault> {
    let (least, most) = (range.start(), range.end());
    require(range.contains(&value), part, format_args!("needs a {name} from {least} to {most} m"))
}

fn within_reach(points: &[DVec3], part: Part) -> Result<(), Fault> {
    let is_near = |point: &DVec3| point.abs().cmple(DVec3::splat(FURTHEST)).all();
    require(points.iter().all(is_near), part, format_args!("must be within {FURTHEST} m of 0"))
}

impl Display for Part {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::City => write!(formatter, "the city"),
            Self::Start => write!(formatter, "the start"),
            Self::Ring(index) => write!(formatter, "ring {}", index + 1),
            Self::GrapplePoint(index) => write!(formatter, "grapple point {}", index + 1),
            Self::Line(index) => write!(formatter, "line {}", index + 1),
            Self::Obstacle(index) => write!(formatter, "solid {}", index + 1),
        }
    }
}

impl Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} {}", self.part, self.cause)
    }
}
