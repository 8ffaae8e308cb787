//! Rasterises the buildings into a top-down height field, with each cell's tint and material. The
//! renderer traces reflections against it, and sky visibility is baked from it.

use glam::DVec3;

use super::{DistrictMaterials, piece_items};
use crate::city::grid::{BAY, STREET};
use crate::city::{Finish, Piece};
use crate::frame::Skyline;

/// The greatest height that a cell can store, which is above the tallest roof (m).
const CEILING: f64 = 290.0;
/// How far the height field extends past the outer streets (m). This value aligns walls with the
/// edges of cells.
const MARGIN: f64 = 1.5 * STREET;

pub fn rasterize(pieces: &[Piece], district_materials: &DistrictMaterials) -> Skyline {
    let origin = district_materials.grid.street(0) - MARGIN;
    let side = (-2.0 * origin / BAY).round() as usize;
    let cell_of = |coordinate: f64| (((coordinate - origin) / BAY).round() as usize).min(side - 1);
    let middle = |x: usize, z: usize| (DVec3::new(x as f64, 0.0, z as f64) + 0.5) * BAY + origin;
    let mut cells = vec![[0; 4]; side * side];
    let mut layers: Vec<u8> = (0..side * side)
        .map(|at| district_materials.road_at(middle(at % side, at / side)) as u8)
        .collect();
    for piece in
        pieces.iter().filter(|piece| matches!(piece.finish, Finish::Windows(_) | Finish::Shops(_)))
    {
        let bounds = piece.shape.bounds();
        let byte = |height: f64| (height / CEILING * 255.0).round() as u8;
        // Pieces are listed from the ground up, so one with nothing beneath it is a bridge. A
        // height field would draw it as a wall, so it is skipped.
        if byte(bounds.min.y)
            > cells[cell_of(bounds.center().z) * side + cell_of(bounds.center().x)][3]
        {
            continue;
        }
        let ([red, green, blue], (_, [layer, _])) = (
            piece.tint,
            piece_items::shading_and_layers(
                piece,
                district_materials.catalogue_at(bounds.center()),
            ),
        );
        for z in cell_of(bounds.min.z)..cell_of(bounds.max.z) {
            for x in cell_of(bounds.min.x)..cell_of(bounds.max.x) {
                let middle = middle(x, z).with_y(bounds.center().y);
                let cell = &mut cells[z * side + x];
                if piece.shape.nearest_surface(middle).distance <= 0.0
                    && byte(bounds.max.y) > cell[3]
                {
                    *cell = [red, green, blue, byte(bounds.max.y)];
                    layers[z * side + x] = layer as u8;
                }
            }
        }
    }
    Skyline {
        origin: origin as f32,
        cell: BAY as f32,
        side,
        ceiling: CEILING as f32,
        cells,
        layers,
    }
}
