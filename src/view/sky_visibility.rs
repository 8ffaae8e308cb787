//! Bakes sky visibility, which is large-scale ambient occlusion, into a 3D grid over the city.
//!
//! The method is horizon mapping (Nelson Max, 1988). For each column of cells, the horizon's
//! elevation e is found along a fan of bearings. Level ground sees cos² e of the sky's light in that
//! direction.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2, Vec4};
use rayon::prelude::*;

use crate::assets::color::byte;
use crate::frame::{Skyline, Visibility};

const BEARINGS: usize = 32;
const LEVELS: usize = Visibility::LEVELS;
/// How far to search for the horizon, in cells of the height field.
const REACH: f32 = 75.0;

/// The sky visibility at each height of one column, or `None` inside a building.
type Column = [Option<Vec4>; LEVELS];

/// One horizontal direction in which the horizon is searched for.
struct Bearing {
    /// The offset from the starting cell to each cell that the bearing crosses, and the distance at
    /// which it enters that cell (m).
    offsets: Vec<(IVec2, f32)>,
    /// The bearing's weight in the visibility towards +x, +z, -x and -z.
    weights: Vec4,
}

pub fn bake(skyline: &Skyline) -> Visibility {
    let side = skyline.side.div_ceil(2);
    let bearings: Vec<Bearing> =
        (0..BEARINGS).map(|index| Bearing::new(index, skyline.cell)).collect();
    let place = |index: usize| IVec2::new((index % side) as i32, (index / side) as i32);
    let columns: Vec<Column> = (0..side * side)
        .into_par_iter()
        .map(|index| column(skyline, place(index) * 2, &bearings))
        .collect();

    // Texture filtering also reads cells inside buildings, so they need values too. The one just
    // under a roof copies the cell above it. The others copy their brightest open neighbour, or the
    // cell above if they have none.
    let mut cells = vec![[0; 4]; side * side * LEVELS];
    for (index, column) in columns.iter().enumerate() {
        let neighbours = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| {
            let at = (place(index) + step).clamp(IVec2::ZERO, IVec2::splat(side as i32 - 1));
            &columns[at.y as usize * side + at.x as usize]
        });
        let mut open = Vec4::ONE;
        for level in (0..LEVELS).rev() {
            let beside = neighbours.iter().filter_map(|column| column[level]).reduce(Vec4::max);
            let is_just_under_roof = column.get(level + 1).is_some_and(Option::is_some);
            open = column[level].or(beside.filter(|_| !is_just_under_roof)).unwrap_or(open);
            cells[level * side * side + index] = open.to_array().map(byte);
        }
    }
    Visibility { side, cells }
}

fn column(skyline: &Skyline, cell: IVec2, bearings: &[Bearing]) -> Column {
    let height = |cell: IVec2| skyline.height_of(cell);
    let levels: [f32; LEVELS] =
        std::array::from_fn(|level| Visibility::level_height(level, skyline.ceiling));
    let mut open = [Vec4::ZERO; LEVELS];
    for bearing in bearings {
        let (mut tallest, mut slopes) = (height(cell), [0.0_f32; LEVELS]);
        for &(step, distance) in &bearing.offsets {
            // A cell that is further away and no taller cannot raise the horizon.
            if height(cell + step) > tallest {
                tallest = height(cell + step);
                slopes = std::array::from_fn(|level| {
                    slopes[level].max((tallest - levels[level]) / distance)
                });
            }
        }
        for (sum, slope) in open.iter_mut().zip(slopes) {
            *sum += bearing.weights / (1.0 + slope * slope);
        }
    }
    std::array::from_fn(|level| (levels[level] >= height(cell)).then_some(open[level]))
}

impl Bearing {
    fn new(index: usize, cell_size: f32) -> Self {
        // The half step keeps bearings off the streets' axes, where a narrow gap would count as a
        // whole sector of open sky.
        let direction = Vec2::from_angle(TAU * (index as f32 + 0.5) / BEARINGS as f32);
        let mut cells: Vec<(IVec2, f32)> = Vec::new();
        let mut distance = 0.5;
        while distance < REACH {
            let cell = (direction * distance).round().as_ivec2();
            if cells.last().is_none_or(|&(last, _)| last != cell) {
                cells.push((cell, distance * cell_size));
            }
            // Steps lengthen with distance, where skipping a cell or two hardly moves the horizon.
            distance += if distance < 14.0 { 0.05 } else { distance / 14.0 };
        }
        let facing =
            Vec4::new(direction.x, direction.y, -direction.x, -direction.y).max(Vec4::ZERO);
        Self { offsets: cells, weights: facing * facing * (4.0 / BEARINGS as f32) }
    }
}
