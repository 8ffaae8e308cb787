//! Traffic on the roads near the ball. A vehicle that falls far behind is put back on a road that the
//! player may soon see, so the cost is the same in a city of any size.

mod driving;
mod roads;
mod signals;
#[cfg(test)]
mod tests;
mod turn;
mod vehicle;

use driving::GAP;
use glam::DVec3;
use roads::{Lane, Road, Roads};
pub use signals::Signal;
pub use vehicle::{Vehicle, VehicleKind};

use crate::city::StreetGraph;
use crate::city::measures::STOP_LINE;
use crate::math::{Random, Ray, Vector};
use crate::sim::DT;
use crate::world::{Layers, World};

/// Traffic moves once in this many ticks, and is drawn between its steps.
const TICKS_PER_STEP: u32 = 8;
const STEP: f64 = TICKS_PER_STEP as f64 * DT;
const MAX_VEHICLES: usize = 320;
/// The mean length of lane for each vehicle (m).
const SPACING: f64 = 36.0;
/// Every road within the first distance of the focus has traffic. Out to the second, so has one that
/// points at the focus to within the third, because it can be seen along (m).
const NEAR: f64 = 130.0;
const FAR: f64 = 460.0;
const SIGHT_LINE: f64 = 32.0;
/// No vehicle appears or vanishes nearer than this, unless the focus has jumped by more (m).
const MIN_SPAWN_DISTANCE: f64 = 95.0;
/// A vehicle that has stood still for this long is stuck, and is taken away (s).
const STUCK_TIME: f64 = 40.0;
/// The age of a vehicle that appears after a jump, and so is drawn at its full size at once (s).
const FULLY_GROWN_AGE: f64 = 10.0;
const NO_VEHICLE: u16 = u16::MAX;

pub struct Traffic {
    pub vehicles: Vec<Vehicle>,
    pub seconds: f64,
    roads: Roads,
    /// The vehicles of each road form a linked list: the first on a road, and the next after a vehicle.
    first: Vec<u16>,
    next: Vec<u16>,
    /// The roads that have traffic, and the focus that they were listed for.
    busy_roads: Vec<usize>,
    listed_at: DVec3,
    random: Random,
    ticks: u32,
}

impl Traffic {
    pub fn new(streets: &StreetGraph, focus: DVec3, world: &World) -> Self {
        let roads = Roads::new(streets);
        let mut traffic = Self {
            vehicles: Vec::with_capacity(MAX_VEHICLES),
            seconds: 0.0,
            first: vec![NO_VEHICLE; roads.roads.len()],
            next: vec![NO_VEHICLE; MAX_VEHICLES],
            busy_roads: Vec::with_capacity(roads.roads.len()),
            listed_at: DVec3::INFINITY,
            random: Random::new(0, "traffic", 0),
            ticks: 0,
            roads,
        };
        traffic.populate(focus, world);
        traffic
    }

    /// Moves on by one tick. The traffic gathers round `focus`, and brakes for `ball`.
    pub fn tick(&mut self, focus: DVec3, ball: DVec3, world: &World) {
        self.ticks += 1;
        if self.ticks.is_multiple_of(TICKS_PER_STEP) {
            self.seconds += STEP;
            self.populate(focus, world);
            for index in 0..self.vehicles.len() {
                let lane = self.vehicles[index].lane;
                self.drive(index, ball, world);
                if self.vehicles[index].lane != lane {
                    self.first[lane.road] = NO_VEHICLE;
                    self.link();
                }
            }
        }
    }

    /// How far the picture is from the last step but one to the last, `blend` of the way through a tick.
    pub fn blend(&self, blend: f64) -> f64 {
        (f64::from(self.ticks % TICKS_PER_STEP) + blend) / f64::from(TICKS_PER_STEP)
    }

    /// Whether something at `point`, on a road along `heading`, may be seen from `focus`.
    fn is_in_sight(point: DVec3, heading: DVec3, focus: DVec3, margin: f64) -> bool {
        let offset = (point - focus).level();
        offset.length() < NEAR + margin
            || (offset.length() < FAR + margin
                && offset.cross(heading).y.abs() < SIGHT_LINE + margin)
    }

    fn on_road(&self, road: usize) -> impl Iterator<Item = (usize, &Vehicle)> {
        let some = |index: u16| (index != NO_VEHICLE).then_some(usize::from(index));
        std::iter::successors(some(self.first[road]), move |&index| some(self.next[index]))
            .map(|index| (index, &self.vehicles[index]))
    }

    /// Makes the lists of the roads that have vehicles. Any other road's list must be empty already.
    fn link(&mut self) {
        self.vehicles.iter().for_each(|vehicle| self.first[vehicle.lane.road] = NO_VEHICLE);
        for (index, vehicle) in self.vehicles.iter().enumerate() {
            self.next[index] = std::mem::replace(&mut self.first[vehicle.lane.road], index as u16);
        }
    }

    /// Takes away the vehicles that are out of sight or stuck, and adds others where there are too few.
    fn populate(&mut self, focus: DVec3, world: &World) {
        /// The roads are listed again once the focus has moved this far (m).
        const RELIST_DISTANCE: f64 = 12.0;
        const TRIES_PER_STEP: usize = 10;
        let (roads, moved) = (&self.roads, self.listed_at.level().distance(focus.level()));
        let has_jumped = !moved.is_finite() || moved > MIN_SPAWN_DISTANCE;
        let is_busy =
            |road: &Road, margin| Self::is_in_sight(road.middle, road.heading, focus, margin);
        if has_jumped || moved > RELIST_DISTANCE {
            self.busy_roads.clear();
            self.busy_roads
                .extend((0..roads.roads.len()).filter(|&road| is_busy(&roads.roads[road], 0.0)));
            self.listed_at = focus;
        }
        let is_unnoticed = |vehicle: &Vehicle| {
            has_jumped || (vehicle.ends[0] - focus).level().length() > MIN_SPAWN_DISTANCE
        };
        self.vehicles.iter().for_each(|vehicle| self.first[vehicle.lane.road] = NO_VEHICLE);
        self.vehicles.retain(|it| {
            !is_unnoticed(it)
                || (it.waited < STUCK_TIME && is_busy(roads.of(it.lane), 2.0 * RELIST_DISTANCE))
        });
        self.link();

        for _ in 0..if has_jumped { 4 * MAX_VEHICLES } else { TRIES_PER_STEP } {
            let Some(mut vehicle) = self.new_vehicle(world).filter(is_unnoticed) else { continue };
            (vehicle.speed, vehicle.age) =
                (self.starting_speed(&vehicle), if has_jumped { FULLY_GROWN_AGE } else { 0.0 });
            self.next[self.vehicles.len()] =
                std::mem::replace(&mut self.first[vehicle.lane.road], self.vehicles.len() as u16);
            self.vehicles.push(vehicle);
        }
    }

    /// A vehicle at a random place on a busy road, if that place has room for one.
    fn new_vehicle(&mut self, world: &World) -> Option<Vehicle> {
        use VehicleKind::{Bus, Car, Taxi, Van};
        if self.vehicles.len() == MAX_VEHICLES || self.busy_roads.is_empty() {
            return None;
        }
        let index = self.random.pick(&self.busy_roads);
        let (road, random) = (&self.roads.roads[index], &mut self.random);
        let kind = random.pick(&[
            Car, Car, Car, Car, Car, Car, Car, Car, Car, Taxi, Taxi, Taxi, Taxi, Van, Van, Van, Bus,
        ]);
        let lane = Lane { road: index, number: random.integer(0, road.section.lanes - 1) };
        let (length, room) = (kind.size().x, road.length - STOP_LINE);
        let vehicle =
            Vehicle::new(kind, random.bits(), lane, random.between(length, room), &self.roads);

        let is_full = self.on_road(index).count() as f64
            >= road.length * f64::from(road.section.lanes) / SPACING;
        let is_near = |other: &Vehicle| {
            other.ends[0].distance(vehicle.ends[0]) < length.max(other.length()) + 4.0 * GAP
        };
        // A vehicle that has been promised the start of this lane must find it free.
        let mut arriving =
            self.roads.reaching[road.crossings[0]].iter().flat_map(|&it| self.on_road(it));
        let is_taken = self.on_road(index).any(|(_, it)| {
            it.lane == lane
                && (is_near(it) || it.has_right_of_way && it.distance < vehicle.distance)
        }) || arriving
            .any(|(_, it)| it.has_right_of_way && it.turn.is_some_and(|turn| turn.to == lane))
            || self.neighbours(usize::MAX, &vehicle).any(|other| vehicle.overlaps(other));
        let is_too_narrow = kind == Bus && road.section.lanes == 1;
        (!is_full && !is_taken && !is_too_narrow && self.is_clear(lane, world)).then_some(vehicle)
    }

    /// Whether nothing solid stands in `lane`.
    fn is_clear(&self, lane: Lane, world: &World) -> bool {
        /// The radius of the sphere that is swept, its height, and the length of each sweep (m).
        const RADIUS: f64 = 1.1;
        const HEIGHT: f64 = 1.7;
        const STRIDE: f64 = 25.0;
        let length = self.roads.of(lane).length;
        let count = (length / STRIDE).ceil();
        let point = |step: u32| {
            self.roads.point(lane, length * f64::from(step) / count).0 + DVec3::Y * HEIGHT
        };
        (0..count as u32).all(|step| {
            world.sweep(Ray::between(point(step), point(step + 1)), RADIUS, Layers::SOLID).is_none()
        })
    }
}
