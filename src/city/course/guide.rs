//! Works out what a course's author need not give: the route to each ring, and the first look.

use glam::DVec3;

use super::roadmap::{End, Roadmap, is_open};
use super::{Course, CourseData};
use crate::math::{Ray, trig};
use crate::world::{Ring, World};

/// A ring is approached head on from this far away, if the route would meet it nearly edge on (m).
const RUN_UP: f64 = 22.0;
/// The cosine of the widest angle to its normal at which a ring is flown straight at.
const HEAD_ON: f64 = 0.5;

/// For each ring, the bends that the author gave, or else those of a route that is found here.
pub fn routes(course: &Course, roadmap: &Roadmap) -> Vec<Vec<DVec3>> {
    let CourseData { rings, via, .. } = &course.data;
    let starts =
        [course.start + DVec3::Y * 2.0].into_iter().chain(rings.iter().map(|it| it.center));
    let route = |((from, ring), given): ((DVec3, &Ring), &Vec<DVec3>)| match given.is_empty() {
        true => route_to(from, ring, &course.world, roadmap),
        false => given.clone(),
    };
    starts.zip(rings).zip(via).map(route).collect()
}

fn route_to(from: DVec3, ring: &Ring, world: &World, roadmap: &Roadmap) -> Vec<DVec3> {
    let to = ring.center;
    let mut via = if is_open(from, to, world) {
        Vec::new()
    } else {
        let by_streets = || {
            let crossings = roadmap.link(End::any_way(from), End::any_way(to), to.y, world)?;
            let steps = crossings.len() as f64 + 1.0;
            let height = |step: u32| from.y + (to.y - from.y) * f64::from(step) / steps;
            Some((1..).zip(crossings).map(|(step, it)| it.point.with_y(height(step))).collect())
        };
        one_bend(from, to, world).map(|bend| vec![bend]).or_else(by_streets).unwrap_or_default()
    };
    let last = via.last().copied().unwrap_or(from);
    let facing = (to - last).normalize_or_zero().dot(ring.normal);
    let run_up = to - ring.normal * RUN_UP.copysign(facing);
    if facing.abs() < HEAD_ON && is_open(last, run_up, world) && is_open(run_up, to, world) {
        via.push(run_up);
    }
    via
}

/// A point a little off the middle of the straight way, by which it can be flown in two legs.
fn one_bend(from: DVec3, to: DVec3, world: &World) -> Option<DVec3> {
    let side = (to - from).cross(DVec3::Y).normalize_or(DVec3::X);
    let ways = [DVec3::Y, side, -side, DVec3::NEG_Y];
    let offsets = [10.0, 20.0, 32.0].into_iter().flat_map(|length| ways.map(|way| way * length));
    let mut bends = offsets.map(|offset| from.midpoint(to) + offset);
    bends.find(|&bend| is_open(from, bend, world) && is_open(bend, to, world))
}

/// The direction to the course's first balloon if that is just ahead, or else to the wall point that
/// is closest to an ideal anchor, 40 m ahead and 25 m up.
pub fn first_look(from: DVec3, course: &CourseData, world: &World) -> DVec3 {
    let heading = course.heading;
    let ideal = from + heading * 40.0 + DVec3::Y * 25.0;
    if let Some(balloon) = course.grapple_points.iter().find(|it| it.distance(ideal) < 30.0) {
        return (balloon - from).normalize();
    }
    let fan = |turns: [f64; 4], rises: [f64; 4]| {
        turns.into_iter().flat_map(|turn| [turn, -turn]).flat_map(move |turn| {
            rises.map(|rise| {
                trig::raised(trig::rotated(heading, DVec3::Y, turn.to_radians()), rise.to_radians())
            })
        })
    };
    let score = |direction: DVec3| {
        let ray = Ray { origin: from, direction, length: 90.0 };
        let strike = world.hold_along(ray)?;
        // Penalise a wall that faces the ball, because the swing would end by hitting it.
        Some((
            ray.at(strike.distance).distance(ideal) - 30.0 * strike.normal.dot(heading),
            direction,
        ))
    };
    // The wider fan is for a start that has only low buildings ahead of it.
    let fans = [
        fan([14.0, 20.0, 28.0, 50.0], [20.0, 12.0, 4.0, -8.0]),
        fan([20.0, 45.0, 65.0, 85.0], [25.0, 0.0, -20.0, -35.0]),
    ];
    let best =
        fans.into_iter().find_map(|fan| fan.filter_map(score).min_by(|a, b| a.0.total_cmp(&b.0)));
    best.map_or(heading, |(_, direction)| direction)
}
