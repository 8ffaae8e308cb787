//! Twelve courses of eight rings, each an idea fitted to the streets that suit it best.

mod ideas;
mod siting;
mod start;
mod untangle;

use glam::{DVec3, UVec2};
pub use ideas::{IDEAS, Idea};
use siting::{Leg, Streets};

use super::{Plan, Zoning};
use crate::edition::Layout;
use crate::math::{Aabb, Random, Ray, trig};
use crate::world::{Layers, Ring, World};

pub const COURSES: usize = IDEAS.len();

pub struct Course {
    pub idea: &'static Idea,
    /// The point on `deck` that the ball rests on.
    pub start: DVec3,
    pub deck: Aabb,
    /// The way that the street runs from the start.
    pub heading: DVec3,
    /// The way from the start to a good first anchor.
    pub first_look: DVec3,
    pub rings: Vec<Ring>,
    /// For each ring, the crossings at which the way to it turns.
    pub corners: Vec<Vec<DVec3>>,
}

/// Also builds what they start on.
pub fn lay_out(plan: &mut Plan, zoning: &Zoning, layout: Layout) -> Vec<Course> {
    let world = plan.world();
    let mut streets = Streets::survey(zoning, &world);
    let mut walks: Vec<Vec<Leg>> =
        IDEAS.iter().enumerate().map(|(index, idea)| streets.site(idea, index)).collect();
    let mut decks = vec![start::gate(plan, zoning)];
    for (idea, walk) in IDEAS.iter().zip(&mut walks).skip(1) {
        let plank = start::plank(plan, &world, &walk[0], idea.start_height, &decks);
        // A city too small to have room for one more plank starts that course on the gate.
        if plank.is_none() {
            *walk = streets.site(idea, 0);
        }
        decks.push(plank.unwrap_or(decks[0]));
    }

    if layout.untangles_courses {
        walks = walks.iter().map(|walk| untangle::untangled(walk)).collect();
    }

    let world = plan.world();
    let course = |(index, (idea, walk)): (usize, (&'static Idea, &Vec<Leg>))| {
        let (deck, heading) = (decks[index], walk[0].along);
        let start = start::place_on(deck, heading);
        let (rings, corners) =
            hang_rings(idea, walk, &world, zoning.random("rings", UVec2::X * index as u32));
        Course {
            idea,
            start,
            deck,
            heading,
            first_look: first_look(start + DVec3::Y, heading, &world),
            rings,
            corners,
        }
    };
    IDEAS.iter().zip(&walks).enumerate().map(course).collect()
}

fn hang_rings(
    idea: &Idea,
    walk: &[Leg],
    world: &World,
    mut random: Random,
) -> (Vec<Ring>, Vec<Vec<DVec3>>) {
    let (mut rings, mut corners, mut turns) = (Vec::new(), Vec::new(), Vec::new());
    for (index, leg) in walk.iter().enumerate() {
        if index > 0 && walk[index - 1].along != leg.along {
            turns.push(leg.from);
        }
        let Some(height) = leg.ring else { continue };
        let sway =
            leg.along.cross(DVec3::Y) * (random.between(-1.0, 1.0) * (10.5 - idea.radius).min(3.0));
        let at = |shift: f64| (leg.middle() + sway).with_y(height + shift);
        // A bridge or a tree may be in the way, of the ring or of the way through it.
        let is_clear = |center: &DVec3| {
            let through =
                Ray { origin: *center - leg.along * 30.0, direction: leg.along, length: 60.0 };
            world.nearest_surface(*center, idea.radius + 0.5, Layers::SOLID).is_none()
                && world.sweep(through, 3.5, Layers::MASSIVE).is_none()
        };
        let mut places = (0..40).flat_map(|step| [2.0, -2.0].map(|way| at(way * f64::from(step))));
        rings.push(Ring {
            center: places.find(is_clear).unwrap_or(at(0.0)),
            normal: leg.along,
            radius: idea.radius,
        });
        corners.push(std::mem::take(&mut turns));
    }
    (rings, corners)
}

/// Towards the wall that is nearest to being 40 m ahead and 25 m up.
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
        // A wall that faces the ball is one that the swing would end in.
        Some((
            ray.at(strike.distance).distance(ideal) - 30.0 * strike.normal.dot(heading),
            direction,
        ))
    });
    scored.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(heading, |(_, direction)| direction)
}
