//! Eight rings down the main avenue and round a corner, and the gate that the ball starts on.

use glam::{DVec3, IVec2, UVec2};

use super::grid::{HALF_ROAD, PITCH};
use super::{Family, Finish, Piece, Plan, Zoning};
use crate::math::Aabb;
use crate::world::Ring;

pub struct Course {
    /// The point on the gate's deck that the ball rests on.
    pub start: DVec3,
    /// The way that the ball faces at the start.
    pub heading: DVec3,
    pub deck: Aabb,
    pub rings: Vec<Ring>,
    /// The middle of each block's length of street that the course follows.
    pub route: Vec<DVec3>,
}

/// The lengths of street, counted from the start, that hold a ring.
const RING_STREETS: [usize; 8] = [1, 2, 4, 5, 7, 8, 11, 12];
const RING_RADIUS: f64 = 8.0;
const DECK_HEIGHT: f64 = 34.0;

pub fn lay_out(plan: &mut Plan, zoning: &Zoning) -> Course {
    let mut random = zoning.random("course", UVec2::ZERO);
    let streets = walk(zoning, random.sign() as i32);
    let rings = RING_STREETS.map(|index| {
        let (middle, normal) = streets[index];
        let center = middle + normal.cross(DVec3::Y) * random.between(-2.0, 2.0);
        Ring { center: center.with_y(random.between(26.0, 34.0)), normal, radius: RING_RADIUS }
    });
    let deck = gate(
        plan,
        zoning.grid.crossing(UVec2::new(0, zoning.avenues.y)) - DVec3::X * (HALF_ROAD + 6.0),
    );
    Course {
        start: deck.center().with_x(deck.max.x - 1.5),
        heading: DVec3::X,
        deck,
        rings: rings.into(),
        route: streets.into_iter().map(|(middle, _)| middle).collect(),
    }
}

/// The middle and direction of each length of street. It turns at the heart, and at the shore.
fn walk(zoning: &Zoning, hand: i32) -> Vec<(DVec3, DVec3)> {
    let inside = |crossing: IVec2| {
        crossing.min_element() >= 0 && crossing.max_element() <= zoning.grid.blocks as i32
    };
    let (mut here, mut way) = (IVec2::new(0, zoning.avenues.y as i32), IVec2::X);
    let mut streets = Vec::new();
    while streets.len() <= RING_STREETS[7] {
        if here == zoning.avenues.as_ivec2() || !inside(here + way) {
            way = way.perp() * if inside(here + way.perp() * hand) { hand } else { -hand };
        }
        let direction = DVec3::new(way.x.into(), 0.0, way.y.into());
        streets
            .push((zoning.grid.crossing(here.as_uvec2()) + direction * (PITCH / 2.0), direction));
        here += way;
    }
    streets
}

/// A stone arch on the promenade, at the foot of the main avenue. Returns its deck.
fn gate(plan: &mut Plan, foot: DVec3) -> Aabb {
    let stone = Finish::Wall(Family::Stone);
    for side in [-1.0, 1.0] {
        let pier = foot + DVec3::Z * (side * 9.0);
        plan.add(Piece::block(pier, DVec3::new(9.0, 3.0, 6.0), stone));
        plan.add(Piece::block(pier, DVec3::new(7.6, DECK_HEIGHT - 5.0, 4.6), stone));
        plan.add(Piece::block(pier.with_y(22.0), DVec3::new(8.4, 0.8, 5.4), stone));
    }
    plan.add(Piece::block(foot.with_y(DECK_HEIGHT - 6.0), DVec3::new(8.2, 5.5, 23.4), stone));
    plan.add(Piece::block(
        foot.with_y(DECK_HEIGHT - 0.7),
        DVec3::new(10.0, 0.7, 25.0),
        Finish::Pavement,
    ));
    Aabb::around(foot.with_y(DECK_HEIGHT), DVec3::new(4.4, 0.0, 11.5))
}
