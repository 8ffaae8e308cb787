//! The buildings seen from above: what reflections are traced against, and visibility is baked from.

use glam::DVec3;

use super::{DistrictMaterials, dressing};
use crate::city::grid::{BAY, STREET};
use crate::city::{Finish, Piece};
use crate::frame::Skyline;

/// Above the tallest roof (m).
const CEILING: f64 = 290.0;
/// How far it reaches past the outer streets (m). Walls then fall on the edges of cells.
const MARGIN: f64 = 1.5 * STREET;

pub fn survey(pieces: &[Piece], district_materials: &DistrictMaterials) -> Skyline {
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
        // Pieces come from the ground up. One with nothing beneath it is a bridge, and hides little.
        if byte(bounds.min.y)
            > cells[cell_of(bounds.center().z) * side + cell_of(bounds.center().x)][3]
        {
            continue;
        }
        let ([red, green, blue], (_, [layer, _])) =
            (piece.tint, dressing::finish(piece, district_materials.outfit_at(bounds.center())));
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
