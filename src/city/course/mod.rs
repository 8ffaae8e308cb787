//! Lays out the twelve courses of eight rings, by fitting each design to the streets that suit it.

mod designs;
mod routing;
mod start;
mod untangle;

pub use designs::{COURSE_DESIGNS, CourseDesign};
use glam::DVec3;
use routing::{Leg, RoutePlanner};

use super::Plan;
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
pub fn lay_out(plan: &mut Plan, seed: u64, layout: Layout) -> Vec<Course> {
    let world = plan.world();
    let mut planner = RoutePlanner::survey(&plan.streets, seed, &world);
    let designs = designs::designs_of(layout);
    let mut routes: Vec<Vec<Leg>> = designs
        .iter()
        .enumerate()
        .map(|(index, design)| planner.choose_route(design, index))
        .collect();
    let mut decks = vec![start::gate(plan, &routes[0][0])];
    for (design, route) in designs.into_iter().zip(&mut routes).skip(1) {
        let plank = start::plank(plan, &world, &route[0], design.start_height, &decks, layout);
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
            place_rings(design, route, &world, course_stream(seed, "rings", index));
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
    designs.into_iter().zip(&routes).enumerate().map(course).collect()
}

/// The random stream for `purpose` in course number `index`.
fn course_stream(seed: u64, purpose: &str, index: usize) -> Random {
    Random::new(seed, purpose, (index as u64) << 32)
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
        // A lane is too narrow for the widest rings.
        let radius = design.radius.min(leg.section.width / 2.0 - 2.0);
        let sway = leg.along.cross(DVec3::Y)
            * (random.between(-1.0, 1.0)
                * (leg.section.width / 2.0 - 1.5 - radius).clamp(0.0, 3.0));
        let at = |shift: f64| (leg.middle() + sway).with_y(height + shift);
        // A bridge or a tree may block the ring or the flight through it, so try other heights.
        let is_clear = |center: &DVec3| {
            let through =
                Ray { origin: *center - leg.along * 30.0, direction: leg.along, length: 60.0 };
            world.nearest_surface(*center, radius + 0.5, Layers::SOLID).is_none()
                && world.sweep(through, 3.5, Layers::MASSIVE).is_none()
        };
        let mut places = (0..40).flat_map(|step| [2.0, -2.0].map(|way| at(way * f64::from(step))));
        rings.push(Ring {
            center: places.find(is_clear).unwrap_or(at(0.0)),
            normal: leg.along,
            radius,
        });
        corners.push(std::mem::take(&mut turns));
    }
    (rings, corners)
}

/// The direction to the wall point that is closest to an ideal anchor, 40 m ahead and 25 m up.
fn first_look(from: DVec3, heading: DVec3, world: &World) -> DVec3 {
    let ideal = from + heading * 40.0 + DVec3::Y * 25.0;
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
