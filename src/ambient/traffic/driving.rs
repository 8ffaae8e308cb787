//! How a vehicle drives: it follows the one ahead, picks a way through each junction, and enters that
//! only on green, with the way clear and room beyond it.

use glam::DVec3;

use super::roads::Lane;
use super::signals::Signal;
use super::turn::Turn;
use super::vehicle::{Vehicle, VehicleKind};
use super::{STEP, Traffic};
use crate::city::measures::STOP_LINE;
use crate::math::{Random, Vector};
use crate::sim::BALL_RADIUS;
use crate::world::World;

/// The range of the speeds that drivers choose, and the speed in a turn (m/s).
const CRUISING_SPEEDS: [f64; 2] = [10.0, 14.0];
const TURNING_SPEED: f64 = 5.0;
/// How hard a driver speeds up, and plans to brake (m/s²).
const ACCELERATION: f64 = 2.6;
const BRAKING: f64 = 4.5;
/// The gap that is left to whatever is ahead, at rest (m).
pub const GAP: f64 = 1.8;
/// A way through the junction is chosen, and asked for, within this distance of the stop line (m).
const APPROACH: f64 = 24.0;
/// A driver who has waited this long on green tries another way (s).
const MAX_WAIT: f64 = 5.0;

impl Traffic {
    pub(super) fn drive(&mut self, index: usize, ball: DVec3, world: &World) {
        let mut vehicle = self.vehicles[index];
        let road = self.roads.of(vehicle.lane);
        let to_line = road.length - STOP_LINE - vehicle.distance;
        if to_line < APPROACH && !vehicle.has_right_of_way {
            let is_green =
                !road.has_signal || Signal::facing(road.heading, self.seconds) == Signal::Green;
            let is_impatient = is_green && vehicle.waited > MAX_WAIT && self.random.chance(STEP);
            if (vehicle.turn.is_none() && vehicle.waited == 0.0) || is_impatient {
                let mut random = Random::new(self.random.bits().into(), "turn", 0);
                vehicle.turn = self.choose_turn(&vehicle, is_impatient, world, &mut random);
            }
            vehicle.has_right_of_way = is_green && self.may_enter(index, &vehicle);
        }

        let stop = if vehicle.has_right_of_way { f64::INFINITY } else { to_line };
        let room = stop
            .min(self.gap_ahead(index, &vehicle).min(gap_to_ball(&vehicle, ball)) - GAP)
            .max(0.0);
        let wanted = self.speed_limit(&vehicle).min(stopping_speed(room)).min(room / STEP);
        vehicle.is_braking = wanted < vehicle.speed - 0.05 || wanted < 0.5;
        vehicle.speed = wanted.min(vehicle.speed + ACCELERATION * STEP);
        self.vehicles[index] = self.moved(index, vehicle);
    }

    /// The speed at which `vehicle` can start, and still stop in time for anything.
    pub(super) fn starting_speed(&self, vehicle: &Vehicle) -> f64 {
        self.speed_limit(vehicle)
            .min(stopping_speed(self.roads.of(vehicle.lane).length - STOP_LINE - vehicle.distance))
    }

    /// A tail can swing out of its lane in a turn, so a move that would still touch another vehicle is
    /// not made.
    fn moved(&self, index: usize, mut vehicle: Vehicle) -> Vehicle {
        (vehicle.previous_ends, vehicle.age) = (vehicle.ends, vehicle.age + STEP);
        let travel = vehicle.speed * STEP;
        let mut moved = Vehicle {
            ends: vehicle.ends_after(travel, &self.roads),
            distance: vehicle.distance + travel,
            waited: 0.0,
            ..vehicle
        };
        if travel < 1e-3 || self.neighbours(index, &vehicle).any(|other| moved.overlaps(other)) {
            return Vehicle { speed: 0.0, waited: vehicle.waited + STEP, ..vehicle };
        }
        let lane_length = self.roads.of(moved.lane).length;
        if let Some(turn) =
            moved.turn.filter(|turn| moved.distance - moved.length() > lane_length + turn.length)
        {
            (moved.lane, moved.distance) = (turn.to, moved.distance - lane_length - turn.length);
            (moved.turn, moved.has_right_of_way) = (None, false);
        }
        moved
    }

    fn speed_limit(&self, vehicle: &Vehicle) -> f64 {
        let [slowest, fastest] = CRUISING_SPEEDS;
        let cruising = slowest + (fastest - slowest) * f64::from(vehicle.variation >> 24) / 255.0;
        let to_junction = (self.roads.of(vehicle.lane).length - vehicle.distance).max(0.0);
        match &vehicle.turn {
            Some(turn) if !turn.is_straight => {
                cruising.min(libm::hypot(TURNING_SPEED, stopping_speed(to_junction)))
            }
            _ => cruising,
        }
    }

    /// The distance to the tail of the nearest vehicle on this lane, or on the one that it turns into.
    fn gap_ahead(&self, index: usize, vehicle: &Vehicle) -> f64 {
        let ahead_on = |lane: Lane, nose: f64| {
            let others = self.on_road(lane.road).filter(move |&(other, it)| {
                other != index && it.lane == lane && it.distance > nose
            });
            others
                .map(|(_, other)| other.distance - other.length() - nose)
                .fold(f64::INFINITY, f64::min)
        };
        let beyond = vehicle.turn.as_ref().map(|turn| {
            ahead_on(turn.to, vehicle.distance - self.roads.of(vehicle.lane).length - turn.length)
        });
        ahead_on(vehicle.lane, vehicle.distance).min(beyond.unwrap_or(f64::INFINITY))
    }

    /// Most traffic goes straight on. A turn is made from the nearest lane, unless `may_cross_lanes`.
    fn choose_turn(
        &self,
        vehicle: &Vehicle,
        may_cross_lanes: bool,
        world: &World,
        random: &mut Random,
    ) -> Option<Turn> {
        let road = self.roads.of(vehicle.lane);
        let exits = self.roads.leaving[road.crossings[1]]
            .iter()
            .filter(|&&it| self.roads.roads[it].crossings[1] != road.crossings[0]);
        let rated = exits.filter_map(|&exit| {
            let to = Lane {
                road: exit,
                number: vehicle.lane.number.min(self.roads.roads[exit].section.lanes - 1),
            };
            let turn = Turn::between(vehicle.lane, to, &self.roads);
            let nearest_lane = if turn.is_to_the_right { road.section.lanes - 1 } else { 0 };
            let preference = match (turn.is_straight, vehicle.kind) {
                // A bus would sweep its tail over the kerb.
                (false, VehicleKind::Bus) if turn.is_to_the_right => return None,
                (true, _) => 2.4,
                (false, VehicleKind::Bus) => 0.001,
                _ if vehicle.lane.number == nearest_lane || may_cross_lanes => 1.0,
                _ => 0.001,
            };
            let sweep = if turn.is_straight { 0.0 } else { 0.2 * vehicle.length() };
            let is_open = turn.is_on_the_road(vehicle.kind.size().z / 2.0 + sweep, world)
                && self.is_clear(to, world);
            is_open.then(|| (preference * random.unit(), turn))
        });
        rated.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, turn)| turn)
    }

    fn may_enter(&self, index: usize, vehicle: &Vehicle) -> bool {
        let Some(turn) = &vehicle.turn else { return false };
        let mut needed = vehicle.length() + GAP;
        let arriving = self.roads.reaching[self.roads.of(vehicle.lane).crossings[1]].iter();
        for (_, other) in
            arriving.flat_map(|&road| self.on_road(road)).filter(|&(other, _)| other != index)
        {
            let is_in_my_lane = other.lane == vehicle.lane;
            match other.turn.as_ref().filter(|_| other.has_right_of_way) {
                None if is_in_my_lane && other.distance > vehicle.distance => return false,
                Some(way) if !is_in_my_lane && (way.to == turn.to || way.conflicts_with(turn)) => {
                    return false;
                }
                Some(way) if way.to == turn.to => needed += other.length() + GAP,
                _ => {}
            }
        }
        let queue =
            self.on_road(turn.to.road).filter(|(_, it)| it.lane == turn.to && !it.has_right_of_way);
        let taken: f64 = queue.map(|(_, it)| it.length() + GAP).sum();
        self.roads.of(turn.to).length - STOP_LINE - taken >= needed
    }

    /// Every other vehicle on a road that meets the nearer end of this one's.
    pub(super) fn neighbours(
        &self,
        index: usize,
        vehicle: &Vehicle,
    ) -> impl Iterator<Item = &Vehicle> {
        let road = self.roads.of(vehicle.lane);
        let crossing = road.crossings[usize::from(
            vehicle.distance - vehicle.length() > road.length / 2.0
                || vehicle.distance > road.length - STOP_LINE,
        )];
        let roads = self.roads.reaching[crossing].iter().chain(&self.roads.leaving[crossing]);
        roads
            .flat_map(|&road| self.on_road(road))
            .filter(move |&(other, _)| other != index)
            .map(|(_, other)| other)
    }
}

/// The speed from which a vehicle stops in `room`.
fn stopping_speed(room: f64) -> f64 {
    (2.0 * BRAKING * room.max(0.0)).sqrt()
}

/// The distance to a ball that is on the road ahead.
fn gap_to_ball(vehicle: &Vehicle, ball: DVec3) -> f64 {
    let (heading, offset) =
        ((vehicle.ends[0] - vehicle.ends[1]).normalize(), ball - vehicle.ends[0]);
    let (ahead, size) = (offset.dot(heading), vehicle.kind.size());
    let is_in_the_way = ahead > 0.0
        && (-1.0..size.y + 1.0).contains(&offset.y)
        && offset.level().reject_from(heading).length() < size.z / 2.0 + 2.0 * BALL_RADIUS;
    if is_in_the_way { ahead - BALL_RADIUS } else { f64::INFINITY }
}
