//! Places copies of the artist's props on roofs and pavements, wherever there is room.

use std::f32::consts::FRAC_PI_2;

use glam::{DVec3, Quat, Vec3};

use super::DistrictMaterials;
use crate::assets::{LookFile, Prop, Role, keep_if_any, prop};
use crate::city::City;
use crate::city::measures::KERB;
use crate::frame::{Instance, Item, Model, Shading};
use crate::math::{Aabb, Random, at_height};
use crate::world::Layers;

const SPOTS_PER_ROOF: u32 = 4;
const SPOTS_PER_KERB: u32 = 2;
/// A street prop stands this far behind the kerb, and at least this far from its corner (m).
const FROM_KERB: f64 = 1.9;
const FROM_CORNER: f64 = 6.0;
/// The fewest triangles that a prop is simplified to. Below this a model loses its shape, so the
/// budget is met by placing fewer copies instead.
const MIN_TRIANGLES: usize = 250;

#[derive(Default)]
pub struct PlacedProps {
    pub items: Vec<Item>,
    /// The model of each prop, simplified so that all of its copies fit the triangle budget.
    pub models: Vec<prop::PropModel>,
}

/// A candidate position for a prop.
struct Spot {
    role: Role,
    foot: DVec3,
    turn: Quat,
    /// The box that the prop must fit inside.
    room: Aabb,
}

/// Places `props` around the city. All the copies together have at most `budget` triangles.
pub fn place_props(
    city: &City,
    district_materials: &DistrictMaterials,
    look: &LookFile,
    props: &[Prop],
    budget: usize,
) -> PlacedProps {
    let mut random = Random::new(city.id.seed, "props", 0);
    let (mut copies, mut taken) = (vec![Vec::new(); props.len()], Vec::<Aabb>::new());
    for spot in spots(city, &mut random.clone()).into_iter().filter(|_| !props.is_empty()) {
        let mut suited: Vec<usize> =
            (0..props.len()).filter(|&index| props[index].role == spot.role).collect();
        let chosen = look
            .districts
            .get(&district_materials.district_at(spot.foot))
            .map_or(&[][..], |choices| &choices.props);
        keep_if_any(&mut suited, |&index| chosen.contains(&props[index].name));
        let Some(&index) = suited.get(random.bits() as usize % suited.len().max(1)) else {
            continue;
        };

        let instance =
            standing_instance(spot.foot.as_vec3(), props[index].model.size).turned(spot.turn);
        let [min, max] = instance.bounds().map(|corner| corner.as_dvec3());
        let bounds = Aabb { min: min + DVec3::Y * 0.05, max };
        // Spots are listed roof by roof and kerb by kerb, so only the last few props can overlap.
        let mut is_free = spot.room.union(bounds) == spot.room
            && !taken.iter().rev().take(8).any(|other| other.overlaps(&bounds));
        city.world.visit(bounds, Layers::SOLID, |_| is_free = false);
        if is_free {
            taken.push(bounds);
            copies[index].push(instance);
        }
    }

    let (mut placed_props, budget_per_prop) = (PlacedProps::default(), budget / props.len().max(1));
    for ((index, prop), copies) in (0..).zip(props).zip(copies) {
        let mut model = prop.model.clone();
        model.simplify((budget_per_prop / copies.len().max(1)).max(MIN_TRIANGLES));
        let count = copies.len().min(budget_per_prop / model.triangles().max(1));
        placed_props
            .items
            .extend((0..count).map(|copy| prop_item(index, copies[copy * copies.len() / count])));
        placed_props.models.push(model);
    }
    placed_props
}

/// An untinted instance of `size` whose base is centred on `foot`.
pub fn standing_instance(foot: Vec3, size: Vec3) -> Instance {
    Instance::new(foot + Vec3::Y * (size.y / 2.0), size, [255; 3])
}

/// The item that draws prop number `index` at `instance`.
pub fn prop_item(index: u16, instance: Instance) -> Item {
    Item { shading: Shading::Prop, model: Model::Prop(index), instance }
}

/// Random candidate positions on every roof and along every kerb.
fn spots(city: &City, random: &mut Random) -> Vec<Spot> {
    let tall = |area: Aabb| Aabb { min: area.min - DVec3::Y, max: area.max + DVec3::Y * 99.0 };
    let mut spots = Vec::new();
    for &roof in &city.plan.roofs {
        for _ in 0..SPOTS_PER_ROOF {
            let foot = roof.min + roof.size() * DVec3::new(random.unit(), 0.0, random.unit());
            spots.push(Spot {
                role: Role::RoofProp,
                foot,
                turn: Quat::from_rotation_y(random.integer(0, 3) as f32 * FRAC_PI_2),
                room: tall(roof),
            });
        }
    }
    for block in &city.plan.blocks {
        // The extra metre lets a lamp's arm reach over the kerb.
        let [min, max] = block.kerb.bounds();
        let room = tall(Aabb { min: at_height(min - 1.0, KERB), max: at_height(max + 1.0, KERB) });
        let kerbs = (1..=block.kerb.corners().len()).map(|index| block.kerb.side(index));
        for kerb in kerbs.flat_map(|kerb| [kerb; SPOTS_PER_KERB as usize]) {
            let reach = (kerb.length() / 2.0 - FROM_CORNER).max(0.0);
            let along = kerb.direction() * random.between(-reach, reach);
            let foot = at_height(kerb.middle() - kerb.normal() * FROM_KERB + along, KERB);
            // Turn the prop so that its front, which is +z, faces the shops.
            let inward = -kerb.normal().as_vec2();
            let turn = Quat::from_rotation_y(f32::atan2(inward.x, inward.y));
            spots.push(Spot { role: Role::StreetProp, foot, turn, room });
        }
    }
    spots
}
