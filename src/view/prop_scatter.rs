//! Scatters copies of the artist's props on roofs and pavements, wherever there is room.

use std::collections::BTreeMap;
use std::f32::consts::FRAC_PI_2;

use glam::{DVec3, Quat, Vec3};

use super::CityStyle;
use crate::assets::look::DistrictName;
use crate::assets::{Prop, Role};
use crate::city::City;
use crate::city::measures::KERB;
use crate::frame::Instance;
use crate::math::{Aabb, Random, at_height};
use crate::world::Layers;

/// The number of spots that are used on each roof, and along each kerb, at a density of 1.
const SPOTS_PER_ROOF: u32 = 4;
const SPOTS_PER_KERB: u32 = 2;
/// A street prop stands this far behind the kerb, and at least this far from its corner (m).
const FROM_KERB: f64 = 1.9;
const FROM_CORNER: f64 = 6.0;
const MAX_DENSITY: u32 = 4;

/// A candidate position for a prop.
struct Spot {
    role: Role,
    foot: DVec3,
    turn: Quat,
    /// The box that the prop must fit inside.
    room: Aabb,
    /// The spot is used by a prop whose density is above this.
    min_density: f32,
}

/// The copies of each of `props`. A change of density adds or removes copies, and moves none.
pub fn scatter(city: &City, style: &CityStyle, props: &[Prop]) -> Vec<Vec<Instance>> {
    let mut random = Random::new(city.id.seed, "props", 0);
    let (mut copies, mut taken) = (vec![Vec::new(); props.len()], Vec::<Aabb>::new());
    let mut suited: BTreeMap<(DistrictName, Role), Vec<(usize, f32)>> = BTreeMap::new();
    for spot in if props.is_empty() { Vec::new() } else { spots(city, &mut random) } {
        let district = style.district_at(spot.foot);
        let suited = suited
            .entry((district, spot.role))
            .or_insert_with(|| style.look.scattered(props, spot.role, district));
        let picked = suited.get(random.bits() as usize % suited.len().max(1));
        let Some(&(index, _)) = picked.filter(|(_, density)| *density > spot.min_density) else {
            continue;
        };

        let instance =
            standing_instance(spot.foot.as_vec3(), props[index].model.size).turned(spot.turn);
        let [min, max] = instance.bounds().map(|corner| corner.as_dvec3());
        let bounds = Aabb { min: min + DVec3::Y * 0.05, max };
        // Spots are listed roof by roof and kerb by kerb, so only the last few props can overlap.
        let mut recent = taken.iter().rev().take((2 * SPOTS_PER_ROOF * MAX_DENSITY) as usize);
        let mut is_free =
            spot.room.union(bounds) == spot.room && !recent.any(|it| it.overlaps(&bounds));
        city.world.visit(bounds, Layers::SOLID, |_| is_free = false);
        if is_free {
            taken.push(bounds);
            copies[index].push(instance);
        }
    }
    copies
}

/// An untinted instance of `size` whose base is centred on `foot`.
pub fn standing_instance(foot: Vec3, size: Vec3) -> Instance {
    Instance::new(foot + Vec3::Y * (size.y / 2.0), size, [255; 3])
}

/// Random candidate positions on every roof and along every kerb.
fn spots(city: &City, random: &mut Random) -> Vec<Spot> {
    let tall = |area: Aabb| Aabb { min: area.min - DVec3::Y, max: area.max + DVec3::Y * 99.0 };
    let mut spots = Vec::new();
    for &roof in &city.plan.roofs {
        for index in 0..SPOTS_PER_ROOF * MAX_DENSITY {
            let foot = roof.min + roof.size() * DVec3::new(random.unit(), 0.0, random.unit());
            spots.push(Spot {
                role: Role::RoofProp,
                foot,
                turn: Quat::from_rotation_y(random.integer(0, 3) as f32 * FRAC_PI_2),
                room: tall(roof),
                min_density: (f64::from(index / SPOTS_PER_ROOF) + random.unit()) as f32,
            });
        }
    }
    for block in &city.plan.blocks {
        // The extra metre lets a lamp's arm reach over the kerb.
        let [min, max] = block.kerb.bounds();
        let room = tall(Aabb { min: at_height(min - 1.0, KERB), max: at_height(max + 1.0, KERB) });
        let kerbs = (1..=block.kerb.corners().len()).map(|index| block.kerb.side(index));
        for (kerb, index) in
            kerbs.flat_map(|kerb| (0..SPOTS_PER_KERB * MAX_DENSITY).map(move |it| (kerb, it)))
        {
            let reach = (kerb.length() / 2.0 - FROM_CORNER).max(0.0);
            let along = kerb.direction() * random.between(-reach, reach);
            let foot = at_height(kerb.middle() - kerb.normal() * FROM_KERB + along, KERB);
            // Turn the prop so that its front, which is +z, faces the shops.
            let inward = -kerb.normal().as_vec2();
            let turn = Quat::from_rotation_y(f32::atan2(inward.x, inward.y));
            let min_density = (f64::from(index / SPOTS_PER_KERB) + random.unit()) as f32;
            spots.push(Spot { role: Role::StreetProp, foot, turn, room, min_density });
        }
    }
    spots
}
