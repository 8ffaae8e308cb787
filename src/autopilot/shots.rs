//! Finds things for a pilot to fire at: walls by chance, and grapple points and lines by looking.

use glam::DVec3;

use super::CourseTask;
use crate::math::{Random, Ray, Vector, trig};
use crate::sim::State;

/// A nearer anchor gives no useful swing (m).
const NEAREST: f64 = 12.0;

/// A random direction ahead of `steering`, if a hook would bite along it within `reach`.
pub fn at_a_wall(
    ball: DVec3,
    steering: DVec3,
    reach: f64,
    task: &CourseTask,
    random: &mut Random,
) -> Option<DVec3> {
    let (turn, rise) = (random.unit(), random.between(-0.1, 1.0));
    let heading = trig::rotated(
        steering.level().normalize_or(DVec3::X),
        DVec3::Y,
        random.sign() * (0.1 + 0.9 * turn * turn),
    );
    let direction = trig::raised(heading, (rise + steering.y).min(1.4));
    let strike = task.world.hold_along(Ray { origin: ball, direction, length: reach })?;
    (strike.distance > NEAREST).then_some(direction)
}

/// The directions to the two grapple points or lines that are nearest to an ideal anchor, for a ball
/// that is `along` the centre line. Random rays would almost never hit these.
pub fn in_the_open(state: &State, along: f64, reach: f64, task: &CourseTask) -> Vec<DVec3> {
    /// The ideal anchor is this far above the centre line (m).
    const ABOVE: f64 = 30.0;
    /// A grapple point, and a line, may be this far from the ideal anchor (m).
    const POINT_RANGE: f64 = 55.0;
    const LINE_RANGE: f64 = 16.0;
    let (ball, CourseTask { world, centerline, .. }) = (state.ball.position, task);
    let lead = 18.0 + 0.55 * state.ball.velocity.length();
    let above = |distance: f64| centerline.point(along + distance) + DVec3::Y * ABOVE;
    let (ideal, onward) = (above(lead), (above(lead) - above(0.0)).level());

    let is_near = |point: &DVec3| point.distance_squared(ideal) < POINT_RANGE * POINT_RANGE;
    let mut points: Vec<DVec3> = world.grapple_points.iter().copied().filter(is_near).collect();
    let overhead = Ray::between(above(0.0), above(2.0 * lead));
    world.visit_lines(overhead, LINE_RANGE, |_, line| {
        let point = line.point(line.nearest_to(overhead));
        let foot = overhead.at((point - overhead.origin).dot(overhead.direction));
        points.extend((point.distance(foot) < LINE_RANGE).then_some(point));
    });
    points.retain(|&point| {
        let offset = point - ball;
        (NEAREST..reach).contains(&offset.length()) && offset.y > 0.0 && offset.dot(onward) >= 0.0
    });
    points.sort_by(|a, b| a.distance_squared(ideal).total_cmp(&b.distance_squared(ideal)));
    // A grapple point may lie just inside its solid.
    let is_in_sight = |point: &DVec3| world.obstacle(ball, point.move_towards(ball, 1.0)).is_none();
    points.into_iter().filter(is_in_sight).take(2).map(|point| (point - ball).normalize()).collect()
}
