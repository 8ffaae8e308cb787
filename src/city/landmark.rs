//! The three towers that a player finds the way by.

use glam::{DVec3, UVec2};

use super::district::Landmark;
use super::grid::{BAY, BLOCK_BAYS};
use super::structure::{Footprint, Structure};
use super::{Family, Finish, Piece, Plan, Zoning, rooftop, spans};

pub fn build(plan: &mut Plan, zoning: &Zoning, block: UVec2, landmark: Landmark) {
    let lot = Footprint { center: zoning.grid.center(block), bays: UVec2::splat(BLOCK_BAYS) };
    let family = if landmark == Landmark::Needle { Family::Stone } else { Family::Cladding };
    let structure = &mut Structure::new(plan, zoning.random("landmark", block), family);
    structure.shops(lot);
    match landmark {
        Landmark::Needle => needle(structure, lot),
        Landmark::Drum => drum(structure, lot),
        Landmark::Twins => twins(structure, lot),
    }
}

/// Stone that steps back to a copper lantern and a spire.
fn needle(structure: &mut Structure, lot: Footprint) {
    for (inset, floors) in [(0, 22), (1, 16), (2, 13), (3, 7), (4, 4), (5, 3), (6, 2)] {
        structure.tier(lot.inset(inset, inset), floors);
    }
    let mut base = lot.center.with_y(structure.level);
    for (radius, height) in [(3.4, 6.0), (2.5, 5.0), (1.6, 5.0), (0.8, 8.0)] {
        structure
            .plan
            .add(Piece::column(base, radius, height + 0.1, Finish::Paint).tinted([104, 168, 148]));
        base.y += height;
    }
    structure.plan.grapple_points.push(base + DVec3::Y * 0.1);
    rooftop::mast(structure.plan, base, 22.0);
}

/// A round glass shaft under a wide observation deck.
fn drum(structure: &mut Structure, lot: Footprint) {
    structure.tier(lot, 3);
    for (bays, floors, overhang) in
        [(42, 16, 0.5), (40, 16, 0.5), (38, 16, 0.5), (24, 3, 11.0), (44, 2, 1.5)]
    {
        structure.round_tier(lot.center, bays, floors, overhang);
    }
    let deck = structure.round_tier(lot.center, 16, 2, 0.5);
    rooftop::mast(structure.plan, deck.center(), 26.0);
}

/// Two slabs with a slot between them to fly through.
fn twins(structure: &mut Structure, lot: Footprint) {
    structure.tier(lot, 4);
    let foot = structure.level;
    for (side, floors) in [(-1.0, 50), (1.0, 46)] {
        structure.level = foot;
        let tower = Footprint {
            center: lot.center + DVec3::X * (side * 4.5 * BAY),
            bays: UVec2::new(4, 11),
        };
        let deck = structure.tier(tower, floors);
        rooftop::mast(structure.plan, deck.center(), 14.0);
    }
    for height in [90.0, 162.0] {
        let ends = [-2.5, 2.5].map(|bays| (lot.center + DVec3::X * (bays * BAY)).with_y(height));
        spans::sky_bridge(structure.plan, ends);
    }
}
