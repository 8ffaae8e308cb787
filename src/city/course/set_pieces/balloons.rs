//! Hangs balloons over the parts of a route that have nothing else to swing from.

use glam::DVec3;

use super::route::Route;
use crate::math::{Ray, Vector, point_along, trig};
use crate::world::{Layers, World};

/// The route is checked for anchors at intervals of this length (m).
const STEP: f64 = 8.0;
/// The least distance between two balloons, along the route (m).
const SPACING: f64 = 52.0;
/// A balloon hangs this far ahead of the point that needs it (m).
const LEAD: f64 = 32.0;
/// The heights above the route that are tried for a balloon, in order (m).
const HEIGHTS: [f64; 4] = [33.0, 40.0, 26.0, 18.0];
/// The room that a balloon needs (m).
const ROOM: f64 = 6.0;

pub fn hang(route: &Route, world: &World, balloons: &mut Vec<DVec3>) {
    let (positions, distances) = (route.positions(), route.distances());
    let length = distances[distances.len() - 1];
    let segment =
        |along: f64| distances.partition_point(|&it| it < along).clamp(1, distances.len() - 1);
    let at = |along: f64| point_along(&positions, along);
    let lacks_anchor = |along: f64| {
        let heading = (at(along + LEAD) - at(along)).level().normalize_or(DVec3::X);
        !route.points[segment(along + LEAD)].has_anchors && !has_anchor(at(along), heading, world)
    };

    let mut corner_balloons = Vec::new();
    for (index, &[before, corner, after]) in positions.array_windows().enumerate() {
        let balloon = inside_of_corner([before, corner, after], world)
            .filter(|_| !route.points[index + 1].has_anchors);
        corner_balloons.extend(balloon);
    }

    let mut along = 0.0;
    while along + LEAD < length {
        // The ball coasts over a short gap, but it must have an anchor at the start.
        let is_needed = lacks_anchor(along) && (along == 0.0 || lacks_anchor(along + 2.0 * STEP));
        // The middle of a chord is on the inside of a bend, where an anchor helps the ball to turn.
        let below = at(along).midpoint(at((along + 2.0 * LEAD).min(length)));
        let is_usable = |&balloon: &DVec3| {
            world.nearest_surface(balloon, ROOM, Layers::SOLID).is_none()
                && [along, along + LEAD].iter().all(|&it| world.obstacle(at(it), balloon).is_none())
        };
        let places = [below, at(along + LEAD)].into_iter().filter(|_| is_needed);
        let balloon =
            places.flat_map(|it| HEIGHTS.map(|height| it + DVec3::Y * height)).find(is_usable);
        let is_apart =
            |it: &DVec3| corner_balloons.iter().all(|other| other.distance(*it) > SPACING / 2.0);
        balloons.extend(balloon.filter(is_apart));
        along += if balloon.is_some() { SPACING } else { STEP };
    }
    balloons.append(&mut corner_balloons);
}

/// A place for a balloon on the inside of a sharp corner, unless there is a wall there to turn on.
fn inside_of_corner([before, corner, after]: [DVec3; 3], world: &World) -> Option<DVec3> {
    /// The cosine of the gentlest turn that is sharp.
    const SHARP: f64 = 0.6;
    /// How far inside the corner the balloon is, and how far above it (m).
    const INSIDE: f64 = 24.0;
    const ABOVE: f64 = 24.0;
    let [arriving, leaving] =
        [corner - before, after - corner].map(|it| it.level().normalize_or_zero());
    let inward = (leaving - arriving).try_normalize().filter(|_| arriving.dot(leaving) < SHARP)?;
    let balloon = corner + inward * INSIDE + DVec3::Y * ABOVE;
    let is_open = world.nearest_surface(balloon, ROOM, Layers::SOLID).is_none()
        && world.obstacle(corner, balloon).is_none();
    is_open.then_some(balloon)
}

/// Whether a ball at `point` that flies along `heading` has a wall or a grapple point to swing from.
fn has_anchor(point: DVec3, heading: DVec3, world: &World) -> bool {
    /// An anchor must be within a beginner's reach, and at least this far above the ball (m).
    const REACH: f64 = 58.0;
    const ABOVE: f64 = 15.0;
    let directions = [-40.0, -20.0, 20.0, 40.0].into_iter().flat_map(|turn: f64| {
        let turned = trig::rotated(heading, DVec3::Y, turn.to_radians());
        [26.0, 42.0].map(|rise: f64| trig::raised(turned, rise.to_radians()))
    });
    let is_wall = |&direction: &DVec3| {
        let strike = world.hold_along(Ray { origin: point, direction, length: REACH });
        strike.is_some_and(|it| it.distance * direction.y > ABOVE * 0.7)
    };
    let is_ahead = |&marked: &DVec3| {
        let offset = marked - point;
        let ahead = offset.dot(heading);
        offset.length() < REACH
            && offset.y > ABOVE
            && ahead > offset.level().across(heading).length()
    };
    directions.filter(is_wall).count() >= 2 || world.grapple_points.iter().any(is_ahead)
}
