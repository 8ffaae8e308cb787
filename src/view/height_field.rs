//! Rasterises the city into a top-down height field, with each cell's tint and material. The
//! renderer traces reflections against it, and sky visibility is baked from it.

use std::f64::consts::TAU;

use glam::{DVec2, Vec3Swizzles};

use super::material_table::{Appearance, MaterialTable};
use super::plateaus;
use crate::assets::color::byte;
use crate::city::measures::BAY;
use crate::city::{Family, Finish, Form, Piece, Plan};
use crate::frame::Skyline;
use crate::math::{Shape, at_height, trig};
use crate::world::{Layer, Layers};

/// The greatest height that a cell can store, which is above the tallest roof (m).
const CEILING: f32 = 290.0;
/// How far the height field extends past the city's edge (m). With this value, the walls of edition
/// 1 lie on the edges of cells.
const MARGIN: f64 = 10.5;
/// A piece with no windows counts only if it raises a cell by more than this many steps. So a roof
/// or a cornice does not replace the windows beneath it.
const MIN_PLAIN_RISE: u8 = 4;

pub fn rasterize(plan: &Plan, table: &mut MaterialTable) -> Skyline {
    let origin = -plan.half_width - MARGIN;
    let side = (-2.0 * origin / BAY).round() as usize;
    let road = table.road_at(plan.downtown);
    let mut skyline = Skyline {
        origin: origin as f32,
        cell: BAY as f32,
        side,
        ceiling: CEILING,
        cells: vec![[255, 255, 255, Skyline::WATER]; side * side],
        facades: vec![[road, 0, 0, 0]; side * side],
        plateaus: Vec::new(),
        parcels: vec![0; side * side],
    };
    for (number, land) in (1..).zip(&plan.land) {
        for (index, center) in skyline.cells_in(land.bounds().map(|corner| corner.as_vec2())) {
            if land.contains(center.as_dvec2()) {
                (skyline.cells[index][3], skyline.parcels[index]) = (Skyline::GROUND, number);
            }
        }
    }
    let is_massive =
        |piece: &&Piece| piece.form == Form::Whole && Layers::MASSIVE.contains(piece.layer);
    for piece in plan.pieces.iter().filter(is_massive) {
        add_piece(&mut skyline, piece, table);
    }
    skyline.plateaus = plateaus::find(&skyline);
    skyline
}

/// Raises the cells that `piece` covers. Pieces are listed from the ground up, so a part with
/// nothing beneath it is a bridge. A height field would draw that as a wall, so it is left out.
fn add_piece(skyline: &mut Skyline, piece: &Piece, table: &mut MaterialTable) {
    let bounds = piece.shape.bounds();
    let is_sloping = matches!(piece.shape, Shape::Beam(beam) if beam.as_prism().is_none());
    if is_sloping || bounds.size().xz().min_element() < BAY - 1e-6 {
        return;
    }
    let Appearance { shading, mut materials, tint: [red, green, blue, _] } =
        table.appearance(piece);
    if !shading.is_building() {
        let concrete = Piece { finish: Finish::Wall(Family::Concrete), ..*piece };
        materials = table.appearance(&concrete).materials;
    }
    let [bottom, top] = [bounds.min.y, bounds.max.y].map(|it| skyline.height_byte(it as f32));
    let min_rise = if shading.has_windows() { 0 } else { MIN_PLAIN_RISE };

    for (index, center) in skyline.cells_in([bounds.min, bounds.max].map(|it| it.xz().as_vec2())) {
        let below = skyline.cells[index][3];
        let (is_supported, is_higher) = match below {
            Skyline::WATER => (bounds.min.y < 0.0, true),
            _ => (
                bottom <= below.saturating_add(min_rise.min(1)),
                top > below.saturating_add(min_rise),
            ),
        };
        if !is_supported || !is_higher {
            continue;
        }
        let wall = nearest_wall(&piece.shape, center.as_dvec2());
        // A building covers only the cells that lie wholly inside it, or else a reflection that
        // starts on its wall would start inside it. The ground must leave no gaps.
        let reach = if piece.layer == Layer::Terrain {
            0.0
        } else {
            wall.1.abs().element_sum() * BAY / 2.0
        };
        if wall.0 + reach < 0.01 {
            skyline.cells[index] = [red, green, blue, top];
            let [bearing, depth] = encode_wall(wall);
            skyline.facades[index] = [materials.side, bearing, depth, materials.windows];
        }
    }
}

/// The signed distance from `point` to the nearest upright face of `shape`, and that face's normal.
fn nearest_wall(shape: &Shape, point: DVec2) -> (f64, DVec2) {
    match shape.as_prism() {
        Some(prism) => prism.footprint.nearest_side(point),
        None => {
            let bounds = shape.bounds();
            let (normal, distance) = (point - bounds.center().xz()).normalize_and_length();
            (distance - bounds.size().x / 2.0, normal)
        }
    }
}

fn encode_wall((distance, normal): (f64, DVec2)) -> [u8; 2] {
    if normal.abs().min_element() < 1e-6 {
        return [0, 0];
    }
    let turns = trig::angles(at_height(normal, 0.0)).x.rem_euclid(TAU) / TAU;
    [1 + ((turns * 255.0).round() as u32 % 255) as u8, byte((-distance / (2.0 * BAY)) as f32)]
}
