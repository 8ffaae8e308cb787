//! Lays out the twelve courses of eight rings, by fitting each design to the streets that suit it.

mod designs;
mod routing;
mod start;
mod untangle;

pub use designs::{COURSE_DESIGNS, CourseDesign};
use glam::{DVec3, UVec2};
use routing::{Leg, RoutePlanner};

use super::{Plan, Zoning};
use crate::edition::Layout;
use crate::math::{Aabb, Random, Ray, trig};
use crate::world::{Layers, Ring, World};

pub const COURSES: usize = COURSE_DESIGNS.len();

pub struct Course {
    pub design: &'static CourseDesign,
    /// The point on `deck` that the ball rests on.
    pub start: DVec3,
    pub deck: Aabb,
    /// The direction of the street at the start.
    pub heading: DVec3,
    /// The direction from the start to a good first anchor, which the camera faces at first.
    pub first_look: DVec3,
    pub rings: Vec<Ring>,
    /// For each ring, the crossings at which the route to it turns.
    pub corners: Vec<Vec<DVec3>>,
}

/// Lays out every course, and adds their starting decks to `plan`.
pub fn lay_out(plan: &mut Plan, zoning: &Zoning, layout: Layout) -> Vec<Course> {
    let world = plan.world();
    let mut planner = RoutePlanner::survey(zoning, &world);
    let mut routes: Vec<Vec<Leg>> = COURSE_DESIGNS
        .iter()
        .enumerate()
        .map(|(index, design)| planner.choose_route(design, index))
        .collect();
    let mut decks = vec![start::gate(plan, zoning)];
    for (design, route) in COURSE_DESIGNS.iter().zip(&mut routes).skip(1) {
        let plank = start::plank(plan, &world, &route[0], design.start_height, &decks);
        // A city too small to have room for one more plank starts that course on the gate.
        if plank.is_none() {
            *route = planner.choose_route(design, 0);
        }
        decks.push(plank.unwrap_or(decks[0]));
    }

    if layout.untangles_courses {
        routes = routes.iter().map(|route| untangle::untangled(route)).collect();
    }

    let world = plan.world();
    let course = |(index, (design, route)): (usize, (&'static CourseDesign, &Vec<Leg>))| {
        let (deck, heading) = (decks[index], route[0].along);
        let start = start::place_on(deck, heading);
        let (rings, corners) =
            place_rings(design, route, &world, zoning.random("rings", UVec2::X * index as u32));
        Course {
            design,
            start,
            deck,
            heading,
            first_look: first_look(start + DVec3::Y, heading, &world),
            rings,
            corners,
        }
    };
    COURSE_DESIGNS.iter().zip(&routes).enumerate().map(course).collect()
}

/// Places the rings along `route`. Returns them, and for each the corners on the way to it.
fn place_rings(
    design: &CourseDesign,
    route: &[Leg],
    world: &World,
    mut random: Random,
) -> (Vec<Ring>, Vec<Vec<DVec3>>) {
    let (mut rings, mut corners, mut turns) = (Vec::new(), Vec::new(), Vec::new());
    for (index, leg) in route.iter().enumerate() {
        if index > 0 && route[index - 1].along != leg.along {
            turns.push(leg.from);
        }
        let Some(height) = leg.ring else { continue };
        let sway = leg.along.cross(DVec3::Y)
            * (random.between(-1.0, 1.0) * (10.5 - design.radius).min(3.0));
        let at = |shift: f64| (leg.middle() + sway).with_y(height + shift);
        // A bridge or a tree may block the ring or the flight through it, so try other heights.
        let is_clear = |center: &DVec3| {
            let through =
                Ray { origin: *center - leg.along * 30.0, direction: leg.along, length: 60.0 };
            world.nearest_surface(*center, design.radius + 0.5, Layers::SOLID).is_none()
                && world.sweep(through, 3.5, Layers::MASSIVE).is_none()
        };
        let mut places = (0..40).flat_map(|step| [2.0, -2.0].map(|way| at(way * f64::from(step))));
        rings.push(Ring {
            center: places.find(is_clear).unwrap_or(at(0.0)),
            normal: leg.along,
            radius: design.radius,
        });
        corners.push(std::mem::take(&mut turns));
    }
    (rings, corners)
}

/// The direction to the wall point that is closest to an ideal anchor, 40 m ahead and 25 m up.
fn first_look(from: DVec3, heading: DVec3, world: &World) -> DVec3 {
    let ideal = from + heading * 40.0 + DVec3::Y * 25.0;
    let fan =
        [14.0, -14.0, 20.0, -20.0, 28.0, -28.0, 50.0, -50.0].into_iter().flat_map(|turn: f64| {
            [20.0, 12.0, 4.0, -8.0].map(|rise: f64| {
                trig::raised(trig::rotated(heading, DVec3::Y, turn.to_radians()), rise.to_radians())
            })
        });
    let scored = fan.filter_map(|direction| {
        let ray = Ray { origin: from, direction, length: 90.0 };
        let strike = world.hold_along(ray)?;
        // Penalise a wall that faces the ball, because the swing would end by hitting it.
        Some((
            ray.at(strike.distance).distance(ideal) - 30.0 * strike.normal.dot(heading),
            direction,
        ))
    });
    scored.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(heading, |(_, direction)| direction)
}
