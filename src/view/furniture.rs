//! Stands copies of an artist's props on the roofs and pavements, wherever there is room.

use std::f32::consts::FRAC_PI_2;

use glam::{DVec3, Quat, Vec3};

use super::DistrictMaterials;
use crate::assets::{LookFile, Prop, Role, keep_if_any, prop};
use crate::city::City;
use crate::city::grid::{BLOCK, COMPASS, KERB, PAVEMENT};
use crate::frame::{Instance, Item, Model, Shading};
use crate::math::{Aabb, Random};
use crate::world::Layers;

const TRIES_A_ROOF: u32 = 4;
const TRIES_A_KERB: u32 = 2;
/// With fewer triangles a model loses its shape, so fewer copies of it stand instead.
const COARSEST: usize = 250;

#[derive(Default)]
pub struct Furniture {
    pub items: Vec<Item>,
    /// Each prop's, simplified for the number of its copies.
    pub models: Vec<prop::PropModel>,
}

/// Somewhere that a prop might stand.
struct Spot {
    role: Role,
    foot: DVec3,
    turn: Quat,
    /// What it must keep within.
    room: Aabb,
}

/// All the copies together have at most `budget` triangles.
pub fn furnish(
    city: &City,
    district_materials: &DistrictMaterials,
    direction: &LookFile,
    props: &[Prop],
    budget: usize,
) -> Furniture {
    let mut random = Random::new(city.zoning.seed, "props", 0);
    let (mut copies, mut taken) = (vec![Vec::new(); props.len()], Vec::<Aabb>::new());
    for spot in spots(city, &mut random.clone()).into_iter().filter(|_| !props.is_empty()) {
        let mut suited: Vec<usize> =
            (0..props.len()).filter(|&index| props[index].role == spot.role).collect();
        let chosen = direction
            .districts
            .get(&district_materials.quarter_at(spot.foot))
            .map_or(&[][..], |choices| &choices.props);
        keep_if_any(&mut suited, |&index| chosen.contains(&props[index].name));
        let Some(&index) = suited.get(random.bits() as usize % suited.len().max(1)) else {
            continue;
        };

        let instance = standing(spot.foot.as_vec3(), props[index].model.size).turned(spot.turn);
        let [min, max] = instance.bounds().map(|corner| corner.as_dvec3());
        let bounds = Aabb { min: min + DVec3::Y * 0.05, max };
        // Spots come roof by roof and kerb by kerb, so only the last few can be in the way.
        let mut is_free = spot.room.union(bounds) == spot.room
            && !taken.iter().rev().take(8).any(|other| other.overlaps(&bounds));
        city.world.visit(bounds, Layers::SOLID, |_| is_free = false);
        if is_free {
            taken.push(bounds);
            copies[index].push(instance);
        }
    }

    let (mut furniture, share) = (Furniture::default(), budget / props.len().max(1));
    for ((index, prop), copies) in (0..).zip(props).zip(copies) {
        let mut model = prop.model.clone();
        model.simplify((share / copies.len().max(1)).max(COARSEST));
        let count = copies.len().min(share / model.triangles().max(1));
        furniture
            .items
            .extend((0..count).map(|copy| item(index, copies[copy * copies.len() / count])));
        furniture.models.push(model);
    }
    furniture
}

pub fn standing(foot: Vec3, size: Vec3) -> Instance {
    Instance::new(foot + Vec3::Y * (size.y / 2.0), size, [255; 3])
}

/// A copy of prop number `index`.
pub fn item(index: u16, instance: Instance) -> Item {
    Item { shading: Shading::Prop, model: Model::Prop(index), instance }
}

fn spots(city: &City, random: &mut Random) -> Vec<Spot> {
    let tall = |area: Aabb| Aabb { min: area.min - DVec3::Y, max: area.max + DVec3::Y * 99.0 };
    let mut spots = Vec::new();
    for &roof in &city.plan.roofs {
        for _ in 0..TRIES_A_ROOF {
            let foot = roof.min + roof.size() * DVec3::new(random.unit(), 0.0, random.unit());
            spots.push(Spot {
                role: Role::RoofProp,
                foot,
                turn: Quat::from_rotation_y(random.integer(0, 3) as f32 * FRAC_PI_2),
                room: tall(roof),
            });
        }
    }
    for center in
        city.zoning.grid.all_blocks().map(|block| city.zoning.grid.center(block).with_y(KERB))
    {
        // A lamp's arm may reach out over the gutter.
        let room =
            tall(Aabb::around(center, DVec3::new(1.0, 0.0, 1.0) * (BLOCK / 2.0 + PAVEMENT + 1.0)));
        for outward in COMPASS.into_iter().flat_map(|outward| [outward; TRIES_A_KERB as usize]) {
            let foot = center
                + outward * (BLOCK / 2.0 + PAVEMENT - 1.9)
                + outward.cross(DVec3::Y) * random.between(-21.0, 21.0);
            // Its front, which is +z, is towards the shops.
            let turn = Quat::from_rotation_y(f32::atan2(-outward.x as f32, -outward.z as f32));
            spots.push(Spot { role: Role::StreetProp, foot, turn, room });
        }
    }
    spots
}
