//! Courses. A course is plain data, a [`CourseData`], whether it is built in or was made by a player.
//! A [`Course`] is that data placed in its city, ready to fly.
//!
//! The built-in courses come from two generators. `along_streets` fits patterns of turns to the
//! streets, and `set_pieces` fits the other courses, and the daily, to the city's places.

mod along_streets;
mod catalogue;
mod data;
mod faults;
mod guide;
mod roadmap;
mod set_pieces;

use std::fmt::{self, Display};

pub(super) use catalogue::Catalogue;
pub use catalogue::{Cup, course_count, cups, sky_of};
pub use data::{CourseData, CourseSky, Obstacle, centimetres, direction_steps};
pub use faults::{Fault, Part, RING_RADII};
use glam::DVec3;
use serde::{Serialize, Serializer};

use super::City;
use crate::math::{Ray, Shape, hex, length_through};
use crate::world::{Layer, Layers, Ring, Solid, World};

/// The radius and the thickness of the pad that a course starts on, where there is no floor (m).
const PAD_RADIUS: f64 = 3.0;
const PAD_THICKNESS: f64 = 0.5;
/// A start that is within this height of a floor is on that floor (m).
const FLOOR_TOLERANCE: f64 = 0.05;

/// A built-in course is fitted at most this many times.
pub const MAX_FITS: u32 = 8;

/// Which of a city's courses is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    /// A built-in course, counted from 0.
    Numbered(usize),
    /// The course that is composed for the day whose date is the city's seed.
    Daily,
    /// A player's course, by [`CourseData::identity`].
    Custom(u64),
}

/// Identifies one exact course within a city, so two runs with the same id can be compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CourseId {
    pub slot: Slot,
    /// How many times the course has been fitted again because the autopilot could not finish it.
    pub fit: u32,
}

pub struct Course {
    pub id: CourseId,
    pub data: CourseData,
    /// The point that the ball rests on at the start.
    pub start: DVec3,
    /// The pad under the start, if the city has no floor there.
    pub pad: Option<Shape>,
    /// The direction from the start to a good first anchor, which the camera faces at first.
    pub first_look: DVec3,
    /// For each ring, the points at which the route to it bends.
    pub via: Vec<Vec<DVec3>>,
    /// The city's collision world, with the course's rings, anchors and solids added.
    pub world: World,
}

impl Slot {
    /// The id of the course that is in this slot until it has to be fitted again.
    pub fn first_fit(self) -> CourseId {
        CourseId { slot: self, fit: 0 }
    }

    /// The number that players know a built-in course by, counted from 1.
    pub fn number(self) -> Option<usize> {
        if let Self::Numbered(index) = self { Some(index + 1) } else { None }
    }
}

/// The number, the word "daily", or the identity of a player's course.
impl Display for Slot {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Numbered(index) => (index + 1).fmt(formatter),
            Self::Daily => formatter.pad("daily"),
            Self::Custom(identity) => formatter.pad(&hex(identity)),
        }
    }
}

impl Serialize for Slot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.number() {
            Some(number) => number.serialize(serializer),
            None => serializer.collect_str(self),
        }
    }
}

impl Course {
    /// Places a player's course in `city`, and finds a route to each ring that has none.
    pub fn custom(data: CourseData, city: &City) -> Self {
        let mut course = Self::new(Slot::Custom(data.identity()).first_fit(), data, city);
        course.via = guide::routes(&course, city.roadmap());
        course
    }

    /// Places a course that no autopilot will fly. Unless it `starts_at_rest`, it gets no pad.
    pub fn unrouted(data: CourseData, city: &City, starts_at_rest: bool) -> Self {
        Self::placed(Slot::Custom(data.identity()).first_fit(), data, city, starts_at_rest)
    }

    fn new(id: CourseId, data: CourseData, city: &City) -> Self {
        Self::placed(id, data, city, true)
    }

    fn placed(id: CourseId, data: CourseData, city: &City, starts_at_rest: bool) -> Self {
        let origin = data.start + DVec3::Y * FLOOR_TOLERANCE;
        let down = Ray { origin, direction: DVec3::NEG_Y, length: 2.0 * FLOOR_TOLERANCE };
        let floor = city.world.ray(down, Layers::SOLID).filter(|it| it.normal == DVec3::Y);
        let pad = (floor.is_none() && starts_at_rest).then(|| Self::pad_under(data.start));
        let start = match (id.slot, floor) {
            // A file's numbers are rounded, so they may put the start just off its floor.
            (Slot::Custom(_), Some(floor)) => down.at(floor.distance),
            _ => data.start,
        };

        let shapes = data.obstacles.iter().map(Obstacle::shape).chain(pad);
        let solids = shapes.map(|shape| Solid { shape, layer: Layer::Building }).collect();
        let mut world = city.world.clone().with_added(solids, &data.lines);
        (world.rings, world.any_order) = (data.rings.clone(), data.any_order);
        world.grapple_points.extend(&data.grapple_points);
        let first_look = guide::first_look(start + DVec3::Y, &data, &world);
        Self { id, via: data.via.clone(), data, start, pad, first_look, world }
    }

    /// The shape of the pad whose top is centred on `start`.
    pub fn pad_under(start: DVec3) -> Shape {
        let base = start - DVec3::Y * PAD_THICKNESS;
        Shape::Cylinder { base, radius: PAD_RADIUS, height: PAD_THICKNESS }
    }

    /// The ring at `index`, with its normal pointing the way that the route goes through it.
    pub fn facing_ring(&self, index: usize) -> Ring {
        let (rings, via) = (&self.data.rings, &self.via[index]);
        let earlier_ring = index.checked_sub(1).map(|before| rings[before].center);
        let (ring, from) =
            (rings[index], via.last().copied().or(earlier_ring).unwrap_or(self.start));
        Ring { normal: ring.normal * ring.normal.dot(ring.center - from).signum(), ..ring }
    }

    /// The length of the route (m).
    pub fn length(&self) -> f64 {
        length_through(self.route())
    }

    /// The start, and then each bend and ring in order.
    pub fn route(&self) -> impl Iterator<Item = DVec3> {
        let legs = self.via.iter().zip(&self.data.rings);
        let points = legs.flat_map(|(via, ring)| via.iter().copied().chain([ring.center]));
        [self.start].into_iter().chain(points)
    }
}
