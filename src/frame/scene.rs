//! The static scene: the city's pieces, and the maps of it that the shaders read.

use std::sync::Arc;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use half::f16;

use super::instance::Item;
use super::material::Material;

/// A face whose normal has a larger y than this is a top, and takes its instance's second material.
/// The shaders call this `MIN_TOP_NORMAL_Y`.
pub const LEVEL: f32 = 0.7;

pub struct Scene {
    pub items: Vec<Item>,
    /// The water and what lies beyond it, which are drawn like the items but cast no shadows.
    pub backdrop: Vec<Item>,
    pub occluders: Vec<Occluder>,
    /// The first materials are the texture layers as they are, in the layers' order.
    pub materials: Vec<Material>,
    /// The distance from the origin to the land beyond the water, along x and z (m).
    pub far_shore: f32,
    pub water_level: f32,
    pub skyline: Skyline,
    /// For each cell of the skyline, the light of the lamps on the floor there as a vector, and the
    /// height of those lamps. A surface's irradiance is the vector's dot product with its normal.
    pub lamplight: Vec<[f16; 4]>,
    pub lights: Vec<super::Light>,
    pub visibility: Arc<Visibility>,
}

/// One wall of a building that is solid from the ground up.
#[derive(Clone, Copy)]
pub struct Occluder {
    /// The x and z of its left and right ends, as seen from outside.
    pub ends: [Vec2; 2],
    pub top: f32,
}

/// A height map of the city, in square cells, row by row along z.
pub struct Skyline {
    /// The lowest x, and z, that the map covers.
    pub origin: f32,
    /// The side of one cell (m).
    pub cell: f32,
    /// The number of cells along each side of the map.
    pub side: usize,
    /// The height that a byte of 255 stands for.
    pub ceiling: f32,
    /// The tint of each cell's building in sRGB, and its height: [`Self::WATER`], [`Self::GROUND`],
    /// or a step above the ground.
    pub cells: Vec<[u8; 4]>,
    /// The material of each cell's building. The next two bytes describe its nearest wall, if
    /// that is at an angle to the axes: the bearing of its normal in 255ths of a turn, from 1, and
    /// its distance from the cell's centre in 255ths of two cells. The last is its style of window.
    pub facades: Vec<[u8; 4]>,
    /// How many cells of the same height lie beyond each one towards -x, -z, +x and +z, in one
    /// rectangle. A ray can cross that rectangle in one step.
    pub plateaus: Vec<[u8; 4]>,
    /// The number of the piece of land that each cell is on, from 1. Culling groups pieces by it.
    pub parcels: Vec<u32>,
}

/// How much sky is visible towards +x, +z, -x and -z, above every second cell of the [`Skyline`].
pub struct Visibility {
    pub side: usize,
    /// The cells are stored level by level, and within a level row by row.
    pub cells: Vec<[u8; 4]>,
}

impl Skyline {
    pub const WATER: u8 = 0;
    pub const GROUND: u8 = 1;

    /// The index of the cell that holds `place`, if it is on the map.
    pub fn index_at(&self, place: Vec3) -> Option<usize> {
        self.index_of(self.cell_at(place.xz()))
    }

    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        ((point - self.origin) / self.cell).floor().as_ivec2()
    }

    /// The index and the centre of each cell that overlaps the rectangle from `min` to `max`.
    pub fn cells_in(&self, [min, max]: [Vec2; 2]) -> impl Iterator<Item = (usize, Vec2)> + use<> {
        let Self { origin, cell, side, .. } = *self;
        let first = self.cell_at(min).max(IVec2::ZERO);
        let last = self.cell_at(max).min(IVec2::splat(side as i32 - 1));
        let cells =
            (first.y..=last.y).flat_map(move |z| (first.x..=last.x).map(move |x| IVec2::new(x, z)));
        cells.map(move |at| {
            (at.y as usize * side + at.x as usize, (at.as_vec2() + 0.5) * cell + origin)
        })
    }

    /// The height of the building at `place`, or zero if there is none.
    pub fn height_at(&self, place: Vec3) -> f32 {
        self.height_of(self.cell_at(place.xz()))
    }

    /// The height of the building in `cell`, or zero if there is none.
    pub fn height_of(&self, cell: IVec2) -> f32 {
        let steps =
            self.index_of(cell).map_or(0, |it| self.cells[it][3].saturating_sub(Self::GROUND));
        f32::from(steps) * self.height_step()
    }

    /// The byte that stands for `height`, or for the ground if `height` is below it.
    pub fn height_byte(&self, height: f32) -> u8 {
        Self::GROUND.saturating_add((height / self.height_step()).round() as u8)
    }

    fn height_step(&self) -> f32 {
        self.ceiling / f32::from(u8::MAX - Self::GROUND)
    }

    fn index_of(&self, cell: IVec2) -> Option<usize> {
        // A negative coordinate wraps to one that is too large.
        let is_inside = cell.as_uvec2().max_element() < self.side as u32;
        is_inside.then(|| cell.y as usize * self.side + cell.x as usize)
    }
}

impl Visibility {
    pub const LEVELS: usize = 20;

    /// The height of `level` in a map that reaches up to `ceiling`. The levels are closest
    /// together near the street.
    pub fn level_height(level: usize, ceiling: f32) -> f32 {
        (level as f32 / (Self::LEVELS - 1) as f32).powi(2) * ceiling
    }
}
