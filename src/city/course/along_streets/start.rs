//! Builds the decks that courses start on: the gate at the foot of the main avenue, and planks that
//! jut from walls.

use glam::DVec3;

use super::routing::Leg;
use crate::city::plan::piece::size_along;
use crate::city::{Family, Finish, Form, Piece, Plan};
use crate::math::{Aabb, Ray};
use crate::world::{Layers, World};

const GATE_HEIGHT: f64 = 34.0;
/// How far the gate stands behind the first crossing (m).
const GATE_SETBACK: f64 = 13.5;
const PLANK_WIDTH: f64 = 4.0;

/// Adds the gate, a stone arch on the promenade behind `leg`, and returns its deck. The leg must
/// run along +x.
pub fn gate(plan: &mut Plan, leg: &Leg) -> Aabb {
    let foot = leg.from - DVec3::X * GATE_SETBACK;
    let stone = Finish::Wall(Family::Stone);
    for side in [-1.0, 1.0] {
        let pier = foot + DVec3::Z * (side * 9.0);
        plan.add(Piece::block(pier, DVec3::new(9.0, 3.0, 6.0), stone));
        plan.add(Piece::block(pier, DVec3::new(7.6, GATE_HEIGHT - 5.0, 4.6), stone));
        plan.add(Piece::block(pier.with_y(22.0), DVec3::new(8.4, 0.8, 5.4), stone));
    }
    plan.add(Piece::block(foot.with_y(GATE_HEIGHT - 6.0), DVec3::new(8.2, 5.5, 23.4), stone));
    plan.add(Piece::block(
        foot.with_y(GATE_HEIGHT - 0.7),
        DVec3::new(10.0, 0.7, 25.0),
        Finish::Pavement,
    ));
    Aabb::around(foot.with_y(GATE_HEIGHT), DVec3::new(4.4, 0.0, 11.5))
}

/// Adds a deck on a truss, reaching from a wall to the middle of the street. It is at `height`, or
/// at the highest level below that has a wall and free space. Returns the deck's outer end.
pub fn plank(
    plan: &mut Plan,
    world: &World,
    leg: &Leg,
    height: f64,
    taken: &[Aabb],
) -> Option<Aabb> {
    let across = leg.along.cross(DVec3::Y);
    let fit = |(level, shift, side): (f64, f64, f64)| {
        let end = (leg.middle() + leg.along * shift).with_y(level);
        let ray = Ray {
            origin: end - DVec3::Y,
            direction: across * side,
            length: leg.section.width + 6.0,
        };
        let wall = world.ray(ray, Layers::MASSIVE)?;
        let ahead = Ray {
            origin: end - leg.along * 10.0 + DVec3::Y * 3.0,
            direction: leg.along,
            length: 60.0,
        };
        let is_open = world.sweep(ahead, 5.0, Layers::SOLID).is_none()
            && world.nearest_surface(ahead.origin, 5.0, Layers::SOLID).is_none();
        let is_apart = taken.iter().all(|deck| {
            (deck.center().y - level).abs() > 10.0 || deck.center().distance(end) > 60.0
        });
        (is_open && is_apart).then_some((end, ray.direction, wall.distance))
    };
    let levels =
        (0..).map(|step| height + 0.37 - 3.6 * f64::from(step)).take_while(|&level| level > 13.0);
    let (end, inward, gap) = levels
        .flat_map(|level| {
            [(-8.0, 1.0), (-8.0, -1.0), (8.0, 1.0), (8.0, -1.0)]
                .map(|(shift, side)| (level, shift, side))
        })
        .find_map(fit)?;

    // The deck and its truss both run about a metre into the wall.
    let (middle, length) = (end + inward * ((gap - 1.0) / 2.0), gap + 3.0);
    plan.add(Piece::block(
        middle - DVec3::Y * 0.25,
        size_along(inward, length, 0.25, PLANK_WIDTH),
        Finish::Metal,
    ));
    let truss = Piece::block(
        middle - DVec3::Y * 1.8,
        size_along(inward, length - 0.4, 1.6, 1.6),
        Finish::Paint,
    );
    plan.add(truss.formed(Form::Lattice).tinted([240, 110, 30]));
    Some(Aabb::around(end, DVec3::new(1.0, 0.0, 1.0) * (PLANK_WIDTH / 2.0 - 0.4)))
}

/// The ball's starting point: 1 m from the edge of `deck` that lies towards `heading`.
pub fn place_on(deck: Aabb, heading: DVec3) -> DVec3 {
    deck.center() + heading * (deck.size().dot(heading.abs()) / 2.0 - 1.0)
}
