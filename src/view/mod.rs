//! Turns the city and the game's state into a `Scene` and a `Frame` for the renderer, and holds the
//! cameras. It knows no GPU or window.

mod cables;
mod character;
mod chase_camera;
mod city_style;
mod colliders;
mod debris;
mod film_cameras;
mod fixtures;
mod flyover;
mod free_camera;
mod ground;
mod height_field;
mod lamplight;
mod life;
mod lights;
mod markers;
mod material_table;
mod occluders;
mod outfit;
mod outline;
mod picker;
mod piece_items;
mod plateaus;
mod prop_layout;
mod prop_scatter;
mod rings;
mod ropes;
mod scenery;
mod shape_instances;
mod sky_visibility;
mod speed_effects;
mod viewpoint;

use std::sync::Arc;

pub use cables::add_steel_cables;
pub use character::add_ball;
pub use chase_camera::ChaseCamera;
pub use city_style::{CityStyle, city_key};
pub use colliders::paint_movers;
pub use film_cameras::{OrbitCamera, TracksideCameras};
pub use fixtures::add_fixtures;
pub use flyover::flyover_eye;
pub use free_camera::FreeCamera;
pub use life::add_city_life;
#[cfg(test)]
pub use lights::LAMP_INTENSITY;
pub use markers::{Beacon, add_beacon, add_ghost, ghost_color};
pub use material_table::MaterialTable;
pub use outfit::hand_colors;
pub use outline::city_outline;
pub use picker::{EditableSurface, Picked, Picker, SurfaceHit, surface_along};
pub use prop_layout::{PropLayout, prop_item};
pub use prop_scatter::standing_instance;
pub use rings::{add_all_rings, add_race_rings, add_ring_outline};
pub use ropes::add_rope;
pub use scenery::{add_cables_and_pigeons, add_scenery};
pub use speed_effects::{add_loose_paper, add_motion_blur, add_rain, add_wind_streaks};
pub use viewpoint::{Viewpoint, eye_on_place, saved_eye};

use crate::assets::look::LookContents;
use crate::assets::{Catalogue, FacadeGrid};
use crate::city::{Piece, Plan, measures};
use crate::frame::{DebugView, Item, Scene, Visibility};

/// The bay width and floor heights of the city's walls, which baked window textures must match.
pub const FACADE_GRID: FacadeGrid = FacadeGrid {
    bay: measures::BAY as f32,
    floor: measures::FLOOR as f32,
    ground_floor: measures::GROUND_FLOOR as f32,
};

/// Builds the scene of a plan. Sky visibility is baked unless `visibility` already holds it.
pub fn scene(
    plan: &Plan,
    table: &mut MaterialTable,
    visibility: Option<Arc<Visibility>>,
    debug: Option<DebugView>,
) -> Scene {
    let (items, backdrop) = if debug == Some(DebugView::Layers) {
        colliders::paint(plan)
    } else {
        let mut items = items_for(plan.drawn_pieces(), table);
        items.extend(ground::land(plan, table));
        items.extend(ground::roads(plan, table));
        let mut backdrop = items_for(&plan.backdrop, table);
        backdrop.extend(ground::surroundings(plan));
        (items, backdrop)
    };
    let skyline = height_field::rasterize(plan, table);
    Scene {
        items,
        backdrop,
        occluders: occluders::find(&plan.pieces),
        materials: table.materials.clone(),
        far_shore: plan.far_shore as f32,
        water_level: ground::water_level(plan) as f32,
        lamplight: lamplight::bake(plan, &skyline),
        lights: lights::of_city(plan, &skyline),
        visibility: visibility.unwrap_or_else(|| sky_visibility::bake(&skyline).into()),
        skyline,
    }
}

/// Builds the scene of a few `pieces`, on an empty island of `blocks` blocks a side.
pub fn stage(pieces: &[Piece], blocks: u32, catalogue: &Catalogue, look: LookContents) -> Scene {
    let mut plan = crate::city::empty_grid(blocks);
    plan.pieces.extend(pieces);
    let style = CityStyle::new(&plan, None, catalogue.clone().into(), look);
    scene(&plan, &mut MaterialTable::new(&style), None, None)
}

/// The items that draw `pieces`, each with the materials that the look gives it.
pub fn items_for<'a>(
    pieces: impl IntoIterator<Item = &'a Piece>,
    table: &mut MaterialTable,
) -> Vec<Item> {
    let mut items = Vec::new();
    for piece in pieces {
        piece_items::add_items(piece, table, &mut items);
    }
    items
}

/// The settings for baking textures of `size` pixels a side that fit the city's walls.
pub fn bake_settings(size: usize) -> crate::assets::BakeSettings {
    crate::assets::BakeSettings {
        size,
        memory_for_double_size: 0,
        grid: FACADE_GRID,
        fold_variance: true,
    }
}
