//! Builds the three landmark towers that a player navigates by.

use glam::{DVec3, UVec2};

use super::building::{Building, Footprint};
use super::measures::{BAY, TOWER_BAYS};
use super::{Family, Finish, Piece, Plan, overhead, rooftop};
use crate::math::Random;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landmark {
    Needle,
    Drum,
    Twins,
}

pub fn build(plan: &mut Plan, center: DVec3, landmark: Landmark, random: Random) {
    let lot = Footprint { center, bays: UVec2::splat(TOWER_BAYS) };
    let family = if landmark == Landmark::Needle { Family::Stone } else { Family::Cladding };
    let building = &mut Building::new(plan, random, family);
    building.shops(lot);
    match landmark {
        Landmark::Needle => needle(building, lot),
        Landmark::Drum => drum(building, lot),
        Landmark::Twins => twins(building, lot),
    }
    building.plan.landmarks.push((landmark, center.with_y(building.level)));
}

/// A stone tower that steps back to a copper lantern and a spire.
fn needle(building: &mut Building, lot: Footprint) {
    for (inset, floors) in [(0, 22), (1, 16), (2, 13), (3, 7), (4, 4), (5, 3), (6, 2)] {
        building.tier(lot.inset(inset, inset), floors);
    }
    let mut base = lot.center.with_y(building.level);
    for (radius, height) in [(3.4, 6.0), (2.5, 5.0), (1.6, 5.0), (0.8, 8.0)] {
        building
            .plan
            .add(Piece::column(base, radius, height + 0.1, Finish::Paint).tinted([104, 168, 148]));
        base.y += height;
    }
    building.plan.grapple_points.push(base + DVec3::Y * 0.1);
    rooftop::mast(building.plan, base, 22.0);
}

/// A round glass shaft under a wide observation deck.
fn drum(building: &mut Building, lot: Footprint) {
    building.tier(lot, 3);
    for (bays, floors, overhang) in
        [(42, 16, 0.5), (40, 16, 0.5), (38, 16, 0.5), (24, 3, 11.0), (44, 2, 1.5)]
    {
        building.round_tier(lot.center, bays, floors, overhang);
    }
    let deck = building.round_tier(lot.center, 16, 2, 0.5);
    rooftop::mast(building.plan, deck.center(), 26.0);
}

/// Two slabs with a slot between them to fly through.
fn twins(building: &mut Building, lot: Footprint) {
    building.tier(lot, 4);
    let foot = building.level;
    for (side, floors) in [(-1.0, 50), (1.0, 46)] {
        building.level = foot;
        let tower = Footprint {
            center: lot.center + DVec3::X * (side * 4.5 * BAY),
            bays: UVec2::new(4, 11),
        };
        let deck = building.tier(tower, floors);
        rooftop::mast(building.plan, deck.center(), 14.0);
    }
    for height in [90.0, 162.0] {
        let ends = [-2.5, 2.5].map(|bays| (lot.center + DVec3::X * (bays * BAY)).with_y(height));
        overhead::sky_bridge(building.plan, ends);
    }
}
