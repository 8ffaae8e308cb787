//! Gives a building on a rectangular lot its overall shape (its massing): podium, shaft and crown.

use glam::UVec2;

use super::building::{Building, Footprint};
use super::measures::TOWER_BAYS;
use super::{District, Family};
use crate::math::Aabb;

/// Builds everything above the shops, and returns the topmost deck.
pub fn build_upper_floors(
    building: &mut Building,
    lot: Footprint,
    floors: u32,
    district: District,
) -> Aabb {
    let roomy = lot.bays.min_element() >= TOWER_BAYS;
    let modern = matches!(building.family, Family::Cladding | Family::Concrete);
    match building.random.unit() {
        _ if floors < 10 => walk_up(building, lot, floors),
        ..0.3 if roomy && modern && district != District::Avenue => round(building, lot, floors),
        ..0.55 if roomy => cross(building, lot, floors),
        _ if modern => slab(building, lot, floors),
        _ => stepped(building, lot, floors),
    }
}

/// A low building with straight walls, and sometimes a penthouse.
fn walk_up(building: &mut Building, lot: Footprint, floors: u32) -> Aabb {
    building.floors(lot, floors.max(3) - 1);
    building.slab(lot, 0.14);
    let deck = building.tier(lot, 1);
    if lot.bays.min_element() >= 7 && building.random.chance(0.25) {
        building.tier(lot.inset(1, 1), 1)
    } else {
        deck
    }
}

/// A masonry tower that steps back as it rises, with bands of trim.
fn stepped(building: &mut Building, lot: Footprint, floors: u32) -> Aabb {
    let base = building.random.integer(2, 4);
    let shaft = (f64::from(floors) * building.random.between(0.62, 0.8)) as u32;
    building.floors(lot, base);
    building.slab(lot, 0.3);
    building.floors(lot, shaft.saturating_sub(base + 2).max(1));
    building.slab(lot, 0.2);
    building.tier(lot, 2);

    let long = UVec2::from(lot.bays.cmpge(UVec2::splat(12)));
    let upper = lot.inset(1 + long.x, 1 + long.y);
    let deck = building.tier(upper, (floors - shaft) * 2 / 3);
    if upper.bays.max_element() < 7 {
        return deck;
    }
    building.tier(upper.inset(1 + long.x, long.y + long.x.min(1)), (floors - shaft) / 3 + 1)
}

/// A straight shaft on a podium, sometimes with a plant room on top.
fn slab(building: &mut Building, lot: Footprint, floors: u32) -> Aabb {
    let podium = building.random.integer(2, 5);
    building.tier(lot, podium);
    let long = UVec2::from(lot.bays.cmpge(UVec2::splat(9)));
    let shaft = if long == UVec2::ZERO { lot.inset(1, 1) } else { lot.inset(long.x, long.y) };
    let lower = (floors - podium) / 2;
    building.floors(shaft, lower);
    building.slab(shaft, 0.08);
    let deck = building.tier(shaft, floors - podium - lower);
    if building.random.chance(0.45) { building.tier(shaft.inset(2, 1), 2) } else { deck }
}

/// Two crossed slabs round a taller core, which leaves the corners notched.
fn cross(building: &mut Building, lot: Footprint, floors: u32) -> Aabb {
    let podium = building.random.integer(3, 6);
    building.tier(lot, podium);
    let foot = building.level;
    let shaft = floors - podium;
    for (wing, count) in [(lot.inset(0, 4), shaft * 3 / 4), (lot.inset(4, 0), shaft * 3 / 4 + 2)] {
        building.tier(wing, count);
        building.level = foot;
    }
    building.tier(lot.inset(2, 2), shaft + 1);
    building.tier(lot.inset(4, 4), 2)
}

fn round(building: &mut Building, lot: Footprint, floors: u32) -> Aabb {
    let podium = building.random.integer(2, 4);
    building.tier(lot, podium);
    let bays = building.random.integer(34, 42);
    let third = (floors - podium) / 3;
    for _ in 0..3 {
        building.round_tier(lot.center, bays, third, 0.3);
    }
    building.round_tier(lot.center, bays - 12, 2, 0.6)
}
