//! Divides a block into lots, and puts a building on each.

use glam::{DVec3, UVec2};

use super::grid::{BLOCK, BLOCK_BAYS};
use crate::city::building::{Building, Footprint};
use crate::city::massing::build_upper_floors;
use crate::city::measures::{BAY, COMPASS, FLOOR, GROUND_FLOOR};
use crate::city::zoning::Zoning;
use crate::city::{District, Family, Plan, rooftop, street_furniture};
use crate::math::Random;

pub fn build_block(plan: &mut Plan, zoning: &Zoning, block: UVec2, center: DVec3) {
    use Family::{Brick, Cladding, Concrete, Stone, Tile};
    let district = zoning.district(block);
    let mut random = zoning.random("lots", block);
    for lot in lots(center, district, &mut random) {
        let families: &[Family] = match district {
            District::Downtown => &[Cladding, Cladding, Cladding, Stone, Stone, Concrete, Tile],
            District::Avenue => &[Stone, Stone, Brick, Brick, Cladding, Cladding, Concrete, Tile],
            District::Midtown => &[Brick, Brick, Stone, Concrete, Tile, Cladding],
            _ => &[Brick, Brick, Brick, Brick, Stone, Tile],
        };
        let family = random.pick(families);
        let floors = ((zoning.height(block, district) * random.between(0.72, 1.25) - GROUND_FLOOR)
            / FLOOR) as u32;
        let mut building =
            Building::new(plan, Random::new(zoning.seed, "massing", random.bits().into()), family);
        building.shops(lot);
        let deck = build_upper_floors(&mut building, lot, floors, district);

        let mut details = Random::new(zoning.seed, "details", random.bits().into());
        hang_awnings(plan, lot, center, &mut details);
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

/// Adds awnings to the walls that face a street.
fn hang_awnings(plan: &mut Plan, lot: Footprint, block_center: DVec3, random: &mut Random) {
    for outward in COMPASS {
        let (middle, length) = lot.wall(outward);
        if (middle - block_center).dot(outward) >= BLOCK / 2.0 - 0.1 {
            street_furniture::awnings(plan, middle, outward, length, random);
        }
    }
}
