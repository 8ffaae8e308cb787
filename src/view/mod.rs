//! Turns the city and the game's state into a `Scene` and a `Frame` for the renderer, and holds the
//! cameras. It knows no GPU or window.

mod cables;
mod character;
mod chase_camera;
mod colliders;
mod debris;
mod district_materials;
mod film_cameras;
mod fixtures;
mod flyover;
mod free_camera;
mod ground;
mod height_field;
mod lamplight;
mod markers;
mod material_picker;
mod outfit;
mod piece_items;
mod plateaus;
mod prop_placement;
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
pub use colliders::paint_movers;
pub use district_materials::DistrictMaterials;
pub use film_cameras::{OrbitCamera, TracksideCameras};
pub use fixtures::add_fixtures;
pub use flyover::flyover_eye;
pub use free_camera::FreeCamera;
pub use ground::land;
pub use markers::{Beacon, add_beacon, add_ghost, ghost_color};
pub use material_picker::MaterialPicker;
pub use outfit::hand_colors;
pub use prop_placement::{PlacedProps, place_props, prop_item, standing_instance};
pub use rings::{add_all_rings, add_race_rings, add_ring_outline};
pub use ropes::add_rope;
pub use scenery::add_scenery;
pub use speed_effects::{add_loose_paper, add_motion_blur, add_wind_streaks};
pub use viewpoint::{Viewpoint, eye_on_place};

use crate::assets::{Catalogue, FacadeGrid};
use crate::city::{Piece, Plan, measures};
use crate::frame::{DebugView, Item, Scene, Visibility};

/// The bay width and floor heights of the city's walls, which baked window textures must match.
pub const STOREY: FacadeGrid = FacadeGrid {
    bay: measures::BAY as f32,
    floor: measures::FLOOR as f32,
    ground_floor: measures::GROUND_FLOOR as f32,
};

/// Builds the scene of a plan. Sky visibility is baked unless `visibility` already holds it.
pub fn scene(
    plan: &Plan,
    district_materials: &DistrictMaterials,
    visibility: Option<Arc<Visibility>>,
    debug: Option<DebugView>,
) -> Scene {
    let (items, backdrop) = if debug == Some(DebugView::Layers) {
        colliders::paint(plan)
    } else {
        let mut items = items_for(plan.drawn_pieces(), district_materials);
        items.extend(ground::land(plan, district_materials));
        items.extend(ground::roads(plan, district_materials));
        let mut backdrop = items_for(&plan.backdrop, district_materials);
        backdrop.extend(ground::surroundings(plan));
        (items, backdrop)
    };
    let skyline = height_field::rasterize(plan, district_materials);
    Scene {
        items,
        backdrop,
        far_shore: plan.far_shore as f32,
        water_level: ground::water_level(plan) as f32,
        lamplight: lamplight::bake(plan, &skyline),
        visibility: visibility.unwrap_or_else(|| sky_visibility::bake(&skyline).into()),
        skyline,
    }
}

/// Builds the scene of a few `pieces`, on an empty island of `blocks` blocks a side.
pub fn stage(pieces: &[Piece], blocks: u32, catalogue: &Catalogue) -> Scene {
    let mut plan = crate::city::empty_grid(blocks);
    plan.pieces.extend(pieces);
    scene(&plan, &DistrictMaterials::unrestricted(catalogue), None, None)
}

/// The items that draw `pieces`, each with the materials of its district.
pub fn items_for<'a>(
    pieces: impl IntoIterator<Item = &'a Piece>,
    district_materials: &DistrictMaterials,
) -> Vec<Item> {
    let mut items = Vec::new();
    for piece in pieces {
        let catalogue = district_materials.catalogue_at(piece.shape.bounds().center());
        piece_items::add_items(piece, catalogue, &mut items);
    }
    items
}

/// The settings for baking textures of `size` pixels a side that fit the city's walls.
pub fn bake_settings(size: usize) -> crate::assets::BakeSettings {
    crate::assets::BakeSettings { size, grid: STOREY, fold_variance: true }
}
