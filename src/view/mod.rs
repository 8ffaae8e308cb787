//! Turns the city and the game's state into a `Scene` and a `Frame` for the renderer, and holds the
//! cameras. It knows no GPU or window.

mod chase_camera;
mod colliders;
mod district_materials;
mod free_camera;
mod height_field;
mod markers;
mod material_picker;
mod piece_items;
mod player;
mod prop_placement;
mod scenery;
mod sky_visibility;
mod viewpoint;

use std::sync::Arc;

pub use chase_camera::ChaseCamera;
pub use colliders::paint_movers;
pub use district_materials::DistrictMaterials;
pub use free_camera::FreeCamera;
pub use markers::{add_find, add_ghost, add_turns};
pub use material_picker::MaterialPicker;
pub use player::{add_ball, add_rings, add_rope};
pub use prop_placement::{PlacedProps, place_props, prop_item, standing_instance};
pub use scenery::add_scenery;
pub use viewpoint::Viewpoint;

use crate::assets::FacadeGrid;
use crate::city::grid;
use crate::city::{City, Piece};
use crate::frame::{DebugView, Item, Scene, Streets, Visibility};

/// The bay width and floor heights of the city's walls, which baked window textures must match.
pub const STOREY: FacadeGrid = FacadeGrid {
    bay: grid::BAY as f32,
    floor: grid::FLOOR as f32,
    ground_floor: grid::GROUND_FLOOR as f32,
};

/// Builds the scene of a city. Sky visibility is baked unless `visibility` already holds it.
pub fn scene(
    city: &City,
    district_materials: &DistrictMaterials,
    visibility: Option<Arc<Visibility>>,
    debug: Option<DebugView>,
) -> Scene {
    let mut scene = scene_of(&city.plan.pieces, district_materials, visibility);
    if debug == Some(DebugView::Layers) {
        (scene.items, scene.backdrop) = colliders::paint(&city.plan.pieces);
    } else {
        scene.backdrop = items_for(&city.backdrop, district_materials);
    }
    scene
}

/// Builds a scene from any `pieces`, on the street grid of `district_materials` and with no
/// backdrop.
pub fn scene_of(
    pieces: &[Piece],
    district_materials: &DistrictMaterials,
    visibility: Option<Arc<Visibility>>,
) -> Scene {
    let (skyline, grid) =
        (height_field::rasterize(pieces, district_materials), district_materials.grid);
    let streets = Streets {
        first: grid.street(0) as f32,
        pitch: grid::PITCH as f32,
        half_road: grid::HALF_ROAD as f32,
        half_street: grid::STREET as f32 / 2.0,
        shore: grid.shore() as f32,
        far_shore: (grid.shore() + grid::RIVER) as f32,
        lamp: grid::LAMP.as_vec3(),
    };
    let visibility = visibility.unwrap_or_else(|| sky_visibility::bake(&skyline).into());
    Scene {
        items: items_for(pieces, district_materials),
        backdrop: Vec::new(),
        streets,
        skyline,
        visibility,
    }
}

/// The items that draw `pieces`, each with the materials of its district.
pub fn items_for(pieces: &[Piece], district_materials: &DistrictMaterials) -> Vec<Item> {
    let mut items = Vec::with_capacity(pieces.len());
    pieces.iter().for_each(|piece| {
        piece_items::add_items(
            piece,
            district_materials.catalogue_at(piece.shape.bounds().center()),
            &mut items,
        )
    });
    items
}

/// The settings for baking textures of `size` pixels a side that fit the city's walls.
pub fn bake_settings(size: usize) -> crate::assets::BakeSettings {
    crate::assets::BakeSettings { size, grid: STOREY, fold_variance: true }
}
