//! Adds the things that span a street: sky bridges, cranes, power lines and strings of flags.

use glam::DVec3;

use super::measures::{BAY, COMPASS, FLOOR, GROUND_FLOOR};
use super::plan::piece::{IRON, size_along};
use super::{Cable, Family, Finish, Form, Piece, Plan};
use crate::math::{Aabb, Random, Ray};
use crate::world::{Layers, World};

/// The least distance between two cranes (m).
const CRANE_SPACING: f64 = 172.5;

/// One block's length of a street that runs along an axis.
#[derive(Clone, Copy)]
pub struct StreetSegment {
    pub middle: DVec3,
    pub along: DVec3,
    /// From wall to wall (m).
    pub width: f64,
    /// An avenue gets no bridges, so that nothing solid blocks a long chain of swings.
    pub is_avenue: bool,
}

/// Fits everything to the buildings that are in `plan`. Each of `groups` is the index of a random
/// stream, and the segments that draw from it.
pub fn add(plan: &mut Plan, seed: u64, groups: &[(u64, Vec<StreetSegment>)]) {
    let world = plan.world();
    for (stream, streets) in groups {
        let mut random = Random::new(seed, "bridges", *stream);
        for &street in streets.iter().filter(|street| !street.is_avenue) {
            fit_bridge(plan, street, &world, &mut random);
        }
    }
    let world = plan.world();
    fit_cranes(plan, seed, &world);
    let world = plan.world();
    for (stream, streets) in groups {
        let mut random = Random::new(seed, "cables", *stream);
        streets.iter().for_each(|&street| fit_cables(plan, street, &world, &mut random));
    }
}

/// A glazed passage between two points on facing walls, with a grapple point beneath.
pub fn sky_bridge(plan: &mut Plan, [from, to]: [DVec3; 2]) {
    let (along, gap) = (to - from).normalize_and_length();
    let foot = from.midpoint(to);
    // The passage runs a bay into each wall, and further if that makes it a whole number of bays.
    let extra = ((gap / BAY - 1e-3).ceil() * BAY - gap).max(0.0);
    let length = gap + 2.0 * BAY + if extra > 1e-3 { extra } else { 0.0 };
    let size = |height: f64, width: f64| size_along(along, length, height, width);
    plan.add(Piece::block(foot, size(FLOOR, 2.0 * BAY), Finish::Windows(Family::Cladding)));
    for level in [-0.55, FLOOR - 0.15] {
        let slab = size_along(along, gap + BAY, 0.7, 2.0 * BAY + 0.5);
        plan.add(Piece::block(foot + DVec3::Y * level, slab, Finish::Wall(Family::Concrete)));
    }
    plan.grapple_points.push(foot - DVec3::Y * 0.55);
}

/// The points on the two flat walls that face each other across the street, if both are there.
fn facing_walls(
    street: StreetSegment,
    offset: f64,
    height: f64,
    world: &World,
) -> Option<[DVec3; 2]> {
    let origin = (street.middle + street.along * offset).with_y(height);
    let wall = |side: f64| {
        let ray = Ray {
            origin,
            direction: street.along.cross(DVec3::Y) * side,
            length: street.width / 2.0 + 2.1 * BAY,
        };
        let strike =
            world.ray(ray, Layers::SOLID).filter(|strike| strike.normal == -ray.direction)?;
        let bays_back = (strike.distance - street.width / 2.0) / BAY;
        ((bays_back - bays_back.round()).abs() < 1e-6).then(|| ray.at(strike.distance))
    };
    Some([wall(-1.0)?, wall(1.0)?])
}

fn fit_bridge(plan: &mut Plan, street: StreetSegment, world: &World, random: &mut Random) {
    let height = GROUND_FLOOR + f64::from(random.integer(10, 24)) * FLOOR;
    let offset = random.pick(&[-3.5, 0.5, 3.5]) * BAY;
    let gap = |shift: f64, rise: f64| {
        facing_walls(street, offset + shift, height + rise, world)
            .map(|[from, to]| from.distance(to).round())
    };
    let corners = [gap(-3.5, -1.0), gap(3.5, -1.0), gap(-3.5, FLOOR + 1.0), gap(3.5, FLOOR + 1.0)];
    if random.chance(0.6)
        && corners.iter().all(|corner| *corner == gap(0.0, 1.0))
        && let Some(ends) = facing_walls(street, offset, height + 1.0, world)
    {
        sky_bridge(plan, ends.map(|end| end.with_y(height)));
    }
}

fn fit_cables(plan: &mut Plan, street: StreetSegment, world: &World, random: &mut Random) {
    // These offsets keep cables away from the middle of the block, where a ring may hang.
    for offset in [-15.0, 15.0] {
        let flags = random.chance(0.45);
        let floor = if flags { random.integer(2, 5) } else { random.integer(3, 10) };
        let height = GROUND_FLOOR + f64::from(floor) * FLOOR + 0.72;
        let slack = if flags { 1.03 } else { random.between(1.012, 1.03) };
        let wires: &[f64] = if flags { &[0.0] } else { &[-0.4, 0.4] };
        if !random.chance(0.45) {
            continue;
        }
        for shift in wires {
            let Some(ends) = facing_walls(street, offset + shift, height, world) else { continue };
            let swept = Aabb::spanning(
                ends[0].move_towards(ends[1], 1.0),
                ends[1].move_towards(ends[0], 1.0) - DVec3::Y * 4.2,
            );
            if is_clear(swept.grown(0.3), world) {
                plan.cables.push(Cable::slack(ends, ends[0].distance(ends[1]) * slack, flags));
            }
        }
    }
}

fn fit_cranes(plan: &mut Plan, seed: u64, world: &World) {
    const WIDTH: f64 = 2.2;
    let mut taken: Vec<DVec3> = Vec::new();
    for (index, roof) in (0..).zip(plan.roofs.clone()) {
        let mut random = Random::new(seed, "cranes", index);
        let along = random.pick(&COMPASS);
        let foot = roof.center() + along * (roof.size() / 2.0 - WIDTH);
        let top = foot + DVec3::Y * (WIDTH * f64::from(random.integer(11, 15)));
        let jib = Piece::block(
            top + along * (6.0 * WIDTH),
            size_along(along, 25.0 * WIDTH, WIDTH * 0.8, WIDTH * 0.8),
            Finish::Paint,
        );
        let mast = Piece::block(
            foot - DVec3::Y * 0.05,
            DVec3::new(WIDTH, top.y - foot.y + 3.0 * WIDTH, WIDTH),
            Finish::Paint,
        );
        let above_deck =
            Aabb { min: mast.shape.bounds().min + DVec3::Y * 0.1, ..mast.shape.bounds() };
        if !(55.0..130.0).contains(&foot.y)
            || !random.chance(0.3)
            || taken.iter().any(|other| other.distance(foot) < CRANE_SPACING)
            || !is_clear(above_deck, world)
            || !is_clear(jib.shape.bounds().grown(7.0), world)
        {
            continue;
        }
        taken.push(foot);
        let tint = random.pick(&[[236, 176, 30], [206, 66, 40]]);
        plan.pieces.extend([mast, jib].map(|piece| piece.formed(Form::Lattice).tinted(tint)));
        let weight = Piece::block(
            top - along * (5.3 * WIDTH) - DVec3::Y * 1.6,
            size_along(along, 4.0, 2.6, 2.1),
            Finish::Wall(Family::Concrete),
        );
        let cab = Piece::block(
            top + along * 2.0 - DVec3::Y * 2.1,
            size_along(along, 2.0, 2.2, 1.6),
            Finish::Paint,
        );
        let trolley = top + along * (17.0 * WIDTH) - DVec3::Y * 0.6;
        plan.pieces.extend([
            weight,
            cab,
            Piece::block(trolley, size_along(along, 2.0, 0.7, 2.0), Finish::Paint).tinted(IRON),
        ]);
        plan.grapple_points.push(trolley);
    }
}

fn is_clear(region: Aabb, world: &World) -> bool {
    let mut clear = true;
    world.visit(region, Layers::SOLID, |_| clear = false);
    clear
}
