//! Lays out courses that keep to the streets, by fitting a pattern of turns to the streets that suit
//! it. These are all twelve of edition 1's courses, and the first course of later editions.

mod designs;
mod routing;
mod start;
mod untangle;

pub use designs::DESIGNS;
use designs::StreetDesign;
use glam::DVec3;
use routing::{Leg, RoutePlanner};

use super::CourseData;
use crate::city::{CityId, Plan};
use crate::math::{Aabb, Random, Ray};
use crate::world::{Layers, Ring, World};

/// Lays out the city's street courses, and adds their starting decks to `plan`. Also returns the
/// gate's deck, which the first of them starts on.
pub fn lay_out(plan: &mut Plan, city: CityId) -> (Vec<CourseData>, Aabb) {
    let (world, layout) = (plan.world(), city.edition.layout());
    let mut planner = RoutePlanner::survey(&plan.streets, city.seed, &world);
    let designs = if layout.has_set_pieces { &DESIGNS[..1] } else { &DESIGNS };
    let mut routes: Vec<Vec<Leg>> = designs
        .iter()
        .enumerate()
        .map(|(index, design)| planner.choose_route(design, index))
        .collect();
    let mut decks = vec![start::gate(plan, &routes[0][0])];
    for (design, route) in designs.iter().zip(&mut routes).skip(1) {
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
    let course = |(index, (design, route)): (usize, (&StreetDesign, &Vec<Leg>))| {
        let heading = route[0].along;
        let (rings, via) =
            place_rings(design, route, &world, course_stream(city.seed, "rings", index));
        CourseData {
            name: design.name.into(),
            description: design.description.into(),
            rings,
            via,
            ..CourseData::empty(city, start::place_on(decks[index], heading), heading)
        }
    };
    (designs.iter().zip(&routes).enumerate().map(course).collect(), decks[0])
}

/// The random stream for `purpose` in course number `index`.
fn course_stream(seed: u64, purpose: &str, index: usize) -> Random {
    Random::new(seed, purpose, (index as u64) << 32)
}

/// Places the rings along `route`. Returns them, and for each the corners on the way to it.
fn place_rings(
    design: &StreetDesign,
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
        let center = places.find(is_clear).unwrap_or(at(0.0));
        rings.push(Ring { center, normal: leg.along, radius });
        corners.push(turns.drain(..).map(|turn: DVec3| turn.with_y(center.y)).collect());
    }
    (rings, corners)
}
