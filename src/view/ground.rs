//! Builds the panels of the ground: land, roads, water and the land beyond the water.

use glam::{DVec2, DVec3};

use super::material_table::MaterialTable;
use super::shape_instances::triangles;
use crate::city::Plan;
use crate::frame::{Instance, Item, MaterialIds, Model, Shading};
use crate::math::{Polygon, at_height};

/// Roads lie at y = 0. The land is drawn this far below them, so that the two do not z-fight, and
/// water that is only a picture lies as far below that (m).
const LAYER_GAP: f64 = 0.012;
/// A shorter stretch of road has no markings (m).
const MIN_ROAD_LENGTH: f64 = 4.0;
/// The far land reaches to this distance, where it is all haze (m).
const HORIZON: f64 = 1e5;
const UNTINTED: [u8; 3] = [255; 3];

/// The height at which the water is drawn.
pub fn water_level(plan: &Plan) -> f64 {
    plan.water_level.unwrap_or(-2.0 * LAYER_GAP)
}

/// The bare ground, which shows at junctions.
pub fn land(plan: &Plan, table: &mut MaterialTable) -> Vec<Item> {
    let panels = plan.land.iter().flat_map(|area| {
        let material = table.road_at(at_height(area.center(), 0.0));
        triangles(area, -LAYER_GAP, 1.0).map(move |corners| item(Shading::Land, corners, material))
    });
    panels.collect()
}

/// A panel for each half of each road, between its junctions.
pub fn roads(plan: &Plan, table: &mut MaterialTable) -> Vec<Item> {
    let mut items = Vec::new();
    for (street, ends, junctions) in plan.streets.open_stretches(MIN_ROAD_LENGTH) {
        for [first, last] in [[0, 1], [1, 0]] {
            let (from, to, section) = (ends[first], ends[last], street.section);
            let outward = DVec3::Y.cross(to - from).normalize();
            let [inner, outer] =
                [section.median, section.road].map(|width| outward * (width / 2.0));
            let material = table.road_at(from.midpoint(to) + outer);
            let mut road =
                item(Shading::Road, [from + inner, to + inner, to + outer, from + outer], material);
            road.instance.variation = section.lanes;
            for (end, flag) in [first, last].into_iter().zip(Instance::JUNCTIONS) {
                road.instance.flags |= flag * u32::from(junctions[end]);
            }
            items.push(road);
        }
    }
    items
}

/// The water, and the far land round it.
pub fn surroundings(plan: &Plan) -> Vec<Item> {
    let square = |half: f64| Polygon::spanning(DVec2::splat(-half), DVec2::splat(half));
    let (shore, horizon) = (square(plan.far_shore), square(HORIZON));
    let water = triangles(&shore, water_level(plan), 1.0).map(|it| item(Shading::Water, it, 0));
    let far_land = shore.sides().zip(horizon.sides()).map(|(near, far)| {
        let corners =
            [far.end, far.start, near.start, near.end].map(|it| at_height(it, -LAYER_GAP));
        let mut land = item(Shading::Land, corners, 0);
        land.instance.flags |= Instance::FAR;
        land
    });
    water.chain(far_land).collect()
}

fn item(shading: Shading, corners: [DVec3; 4], material: u8) -> Item {
    let instance =
        Instance { materials: MaterialIds::plain(material), ..Instance::panel(corners, UNTINTED) };
    Item { shading, model: Model::Panel, instance }
}
