//! One vehicle: its kind, its place on the roads, and the room that it takes up.

use glam::{DVec3, Vec3Swizzles};

use super::roads::{Lane, Roads};
use super::turn::Turn;
use crate::math::Vector;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum VehicleKind {
    Car,
    Taxi,
    Van,
    Bus,
}

#[derive(Clone, Copy)]
pub struct Vehicle {
    pub kind: VehicleKind,
    /// Random bits that choose its paint and its speed.
    pub variation: u32,
    /// Its nose and its tail, on the road, after this step and after the one before.
    pub ends: [DVec3; 2],
    pub previous_ends: [DVec3; 2],
    pub speed: f64,
    pub is_braking: bool,
    /// The time since it appeared (s).
    pub age: f64,
    /// It counts as on this lane until its tail has left the junction at the lane's end.
    pub(super) lane: Lane,
    /// How far its nose is from the lane's start, by way of `turn` once it is past the end (m).
    pub(super) distance: f64,
    pub(super) turn: Option<Turn>,
    /// Whether it has the right to drive through `turn`.
    pub(super) has_right_of_way: bool,
    /// How long it has stood still (s).
    pub(super) waited: f64,
}

impl VehicleKind {
    /// The length, the height and the width (m).
    pub fn size(self) -> DVec3 {
        match self {
            Self::Car | Self::Taxi => DVec3::new(4.5, 1.48, 1.85),
            Self::Van => DVec3::new(5.4, 2.35, 2.0),
            Self::Bus => DVec3::new(10.6, 3.1, 2.4),
        }
    }
}

impl Vehicle {
    pub(super) fn new(
        kind: VehicleKind,
        variation: u32,
        lane: Lane,
        distance: f64,
        roads: &Roads,
    ) -> Self {
        let ends = [distance, distance - kind.size().x].map(|it| roads.point(lane, it).0);
        Self {
            kind,
            variation,
            ends,
            previous_ends: ends,
            speed: 0.0,
            is_braking: false,
            age: 0.0,
            lane,
            distance,
            turn: None,
            has_right_of_way: false,
            waited: 0.0,
        }
    }

    pub(super) fn length(&self) -> f64 {
        self.kind.size().x
    }

    /// Where its ends would be after driving on by `travel`. The rear axle trails after the nose.
    pub(super) fn ends_after(&self, travel: f64, roads: &Roads) -> [DVec3; 2] {
        /// The axle is this fraction of the length from the nose. Further back, it would cut the kerb.
        const REAR_AXLE: f64 = 0.55;
        let past_end = self.distance + travel - roads.of(self.lane).length;
        let nose = match self.turn.as_ref().filter(|_| past_end > 0.0) {
            None => roads.point(self.lane, self.distance + travel).0,
            Some(turn) if past_end < turn.length => turn.point(past_end),
            Some(turn) => roads.point(turn.to, past_end - turn.length).0,
        };
        let axle = self.ends[0].lerp(self.ends[1], REAR_AXLE);
        [nose, nose + (axle - nose).normalize() * self.length()]
    }

    /// The corners of the ground that it covers.
    pub fn corners(&self) -> [DVec3; 4] {
        let [nose, tail] = self.ends;
        let across = (nose - tail).level().normalize().cross(DVec3::Y) * (self.kind.size().z / 2.0);
        [nose - across, nose + across, tail + across, tail - across]
    }

    /// Two rectangles overlap unless one of their four axes separates them.
    pub fn overlaps(&self, other: &Self) -> bool {
        if self.ends[0].distance(other.ends[0]) > self.length() + other.length() + 1.0 {
            return false;
        }
        let both = [self, other].map(|it| it.corners().map(DVec3::xz));
        both.iter().flat_map(|it| [it[1] - it[0], it[2] - it[1]]).all(|axis| {
            let [one, two] = both.map(|corners| corners.map(|corner| corner.dot(axis)));
            let is_before = |a: [f64; 4], b: [f64; 4]| a.iter().all(|a| b.iter().all(|b| a < b));
            !is_before(one, two) && !is_before(two, one)
        })
    }
}
