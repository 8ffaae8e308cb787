//! Divides a block into lots, and gives each lot a building's overall shape (its massing): podium,
//! shaft and crown.

use glam::{DVec3, UVec2};

use super::building::{Building, Footprint};
use super::grid::{BAY, BLOCK, BLOCK_BAYS, COMPASS, FLOOR, GROUND_FLOOR};
use super::piece::{IRON, Tint, size_along};
use super::{District, Family, Finish, Piece, Plan, Zoning, rooftop};
use crate::math::{Aabb, Random};

const AWNINGS: [Tint; 6] =
    [[168, 48, 42], [36, 92, 74], [38, 62, 112], [214, 160, 62], [226, 218, 200], [92, 40, 58]];

pub fn build_block(plan: &mut Plan, zoning: &Zoning, block: UVec2) {
    use Family::{Brick, Cladding, Concrete, Stone, Tile};
    let district = zoning.district(block);
    let mut random = zoning.random("lots", block);
    for lot in lots(zoning.grid.center(block), district, &mut random) {
        let families: &[Family] = match district {
            District::Downtown => &[Cladding, Cladding, Cladding, Stone, Stone, Concrete, Tile],
            District::Avenue => &[Stone, Stone, Brick, Brick, Cladding, Cladding, Concrete, Tile],
            District::Midtown => &[Brick, Brick, Stone, Concrete, Tile, Cladding],
            _ => &[Brick, Brick, Brick, Brick, Stone, Tile],
        };
        let family = random.pick(families);
        let floors =
            ((zoning.height(block) * random.between(0.72, 1.25) - GROUND_FLOOR) / FLOOR) as u32;
        let mut building =
            Building::new(plan, Random::new(zoning.seed, "massing", random.bits().into()), family);
        building.shops(lot);
        let deck = build_upper_floors(&mut building, lot, floors, district);

        let mut details = Random::new(zoning.seed, "details", random.bits().into());
        hang_awnings(plan, lot, zoning.grid.center(block), &mut details);
        rooftop::add_equipment(plan, deck, family, &mut details);
    }
}

/// Cuts a block into lots along both axes, with an alley one bay wide between them.
fn lots(center: DVec3, district: District, random: &mut Random) -> Vec<Footprint> {
    const WHOLE: &[u32] = &[BLOCK_BAYS];
    let halves: &[u32] = random.pick(&[&[7, 7], &[6, 8], &[8, 6]]);
    let [one, other] = match district {
        District::Downtown if random.chance(0.7) => [WHOLE, WHOLE],
        District::Avenue if random.chance(0.35) => [WHOLE, WHOLE],
        District::Downtown | District::Avenue => [WHOLE, halves],
        District::Midtown if random.chance(0.6) => [WHOLE, halves],
        District::OldTown if random.chance(0.3) => [&[4, 5, 4], halves],
        _ => [random.pick(&[&[7, 7], &[9, 5], &[6, 8]]), halves],
    };
    let [along_x, along_z] = if random.chance(0.5) { [one, other] } else { [other, one] };
    let strips = |widths: &'static [u32]| {
        widths.iter().scan(-BLOCK / 2.0, |edge, &bays| {
            let middle = *edge + f64::from(bays) * BAY / 2.0;
            *edge += f64::from(bays + 1) * BAY;
            Some((middle, bays))
        })
    };
    let lot = |(x, wide): (f64, u32), (z, deep): (f64, u32)| Footprint {
        center: center + DVec3::new(x, 0.0, z),
        bays: UVec2::new(wide, deep),
    };
    strips(along_x).flat_map(|x| strips(along_z).map(move |z| lot(x, z))).collect()
}

/// Builds everything above the shops, and returns the topmost deck.
fn build_upper_floors(
    building: &mut Building,
    lot: Footprint,
    floors: u32,
    district: District,
) -> Aabb {
    let roomy = lot.bays.min_element() == BLOCK_BAYS;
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

/// Adds awnings over some of the shops that face a street.
fn hang_awnings(plan: &mut Plan, lot: Footprint, block_center: DVec3, random: &mut Random) {
    for outward in COMPASS {
        let (middle, length) = lot.wall(outward);
        if (middle - block_center).dot(outward) < BLOCK / 2.0 - 0.1 {
            continue;
        }
        let along = outward.cross(DVec3::Y);
        for pair in 0..(length / (2.0 * BAY)) as u32 {
            let (hung, tint) = (random.chance(0.35), random.pick(&AWNINGS));
            if hung {
                let place = middle + along * (f64::from(2 * pair + 1) * BAY - length / 2.0);
                let canopy = |out: f64, y: f64, size: DVec3| {
                    Piece::block((place + outward * out).with_y(y), size, Finish::Paint)
                };
                plan.add(
                    canopy(0.85, 3.62, size_along(along, 5.5, 0.1, 1.8)).tinted(IRON).clutter(),
                );
                plan.add(
                    canopy(0.9, 3.66, size_along(along, 5.6, 0.34, 1.86)).tinted(tint).clutter(),
                );
            }
        }
    }
}
