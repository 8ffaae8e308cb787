//! The camera, and the one place where the game's state becomes a `Scene` and a `Frame`.

mod camera;
mod colliders;
mod dressing;
mod markers;
mod player;
mod scenery;
mod skyline;
mod vantage;
mod visibility;

pub use camera::ChaseCamera;
pub use colliders::paint_movers;
pub use markers::{add_find, add_ghost, add_turns};
pub use player::{add_ball, add_rings, add_rope};
pub use scenery::add_scenery;
pub use vantage::Vantage;

use crate::assets::{Storey, Surfaces};
use crate::city::grid::{self, Grid};
use crate::city::{City, Piece};
use crate::frame::{DebugView, Item, Scene, Streets};

/// The measures that the city's walls are built to, for the window painter.
pub const STOREY: Storey = Storey {
    bay: grid::BAY as f32,
    floor: grid::FLOOR as f32,
    ground_floor: grid::GROUND_FLOOR as f32,
};

/// The city, dressed in `surfaces`.
pub fn scene(city: &City, surfaces: &Surfaces, debug: Option<DebugView>) -> Scene {
    let mut scene = scene_of(&city.plan.pieces, city.zoning.grid, surfaces);
    if debug == Some(DebugView::Layers) {
        (scene.items, scene.backdrop) = colliders::paint(&city.plan.pieces);
    } else {
        scene.backdrop = dressed(&city.backdrop, surfaces);
    }
    scene
}

/// Any `pieces`, on an island laid out as `grid`.
pub fn scene_of(pieces: &[Piece], grid: Grid, surfaces: &Surfaces) -> Scene {
    let skyline = skyline::survey(pieces, grid, surfaces);
    let streets = Streets {
        first: grid.street(0) as f32,
        pitch: grid::PITCH as f32,
        half_road: grid::HALF_ROAD as f32,
        half_street: grid::STREET as f32 / 2.0,
        shore: grid.shore() as f32,
        far_shore: (grid.shore() + grid::RIVER) as f32,
        lamp: grid::LAMP.as_vec3(),
        road: surfaces.roads[0],
    };
    let visibility = visibility::bake(&skyline);
    Scene { items: dressed(pieces, surfaces), backdrop: Vec::new(), streets, skyline, visibility }
}

fn dressed(pieces: &[Piece], surfaces: &Surfaces) -> Vec<Item> {
    let mut items = Vec::with_capacity(pieces.len());
    pieces.iter().for_each(|piece| dressing::dress(piece, surfaces, &mut items));
    items
}
