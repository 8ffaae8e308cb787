//! The camera, and the one place where the game's state becomes a `Scene` and a `Frame`.

mod camera;
mod colliders;
mod district_materials;
mod dressing;
mod free_camera;
mod furniture;
mod markers;
mod material_picker;
mod player;
mod scenery;
mod skyline;
mod vantage;
mod visibility;

use std::sync::Arc;

pub use camera::ChaseCamera;
pub use colliders::paint_movers;
pub use district_materials::DistrictMaterials;
pub use free_camera::FreeCamera;
pub use furniture::{Furniture, furnish, item as prop_item, standing};
pub use markers::{add_find, add_ghost, add_turns};
pub use material_picker::MaterialPicker;
pub use player::{add_ball, add_rings, add_rope};
pub use scenery::add_scenery;
pub use vantage::Vantage;

use crate::assets::FacadeGrid;
use crate::city::grid;
use crate::city::{City, Piece};
use crate::frame::{DebugView, Item, Scene, Streets, Visibility};

/// The measures that the city's walls are built to, for the window painter.
pub const STOREY: FacadeGrid = FacadeGrid {
    bay: grid::BAY as f32,
    floor: grid::FLOOR as f32,
    ground_floor: grid::GROUND_FLOOR as f32,
};

/// The city, dressed from `district_materials`. Its `visibility` is baked unless it is already known.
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
        scene.backdrop = dressed(&city.backdrop, district_materials);
    }
    scene
}

/// Any `pieces`, on the island that `district_materials` is for.
pub fn scene_of(
    pieces: &[Piece],
    district_materials: &DistrictMaterials,
    visibility: Option<Arc<Visibility>>,
) -> Scene {
    let (skyline, grid) = (skyline::survey(pieces, district_materials), district_materials.grid);
    let streets = Streets {
        first: grid.street(0) as f32,
        pitch: grid::PITCH as f32,
        half_road: grid::HALF_ROAD as f32,
        half_street: grid::STREET as f32 / 2.0,
        shore: grid.shore() as f32,
        far_shore: (grid.shore() + grid::RIVER) as f32,
        lamp: grid::LAMP.as_vec3(),
    };
    let visibility = visibility.unwrap_or_else(|| visibility::bake(&skyline).into());
    Scene {
        items: dressed(pieces, district_materials),
        backdrop: Vec::new(),
        streets,
        skyline,
        visibility,
    }
}

pub fn dressed(pieces: &[Piece], district_materials: &DistrictMaterials) -> Vec<Item> {
    let mut items = Vec::with_capacity(pieces.len());
    pieces.iter().for_each(|piece| {
        dressing::dress(
            piece,
            district_materials.outfit_at(piece.shape.bounds().center()),
            &mut items,
        )
    });
    items
}

/// How surfaces are baked to fit this city's walls, at `size` pixels a side.
pub fn bake(size: usize) -> crate::assets::BakeSettings {
    crate::assets::BakeSettings { size, grid: STOREY, fold_variance: true }
}
