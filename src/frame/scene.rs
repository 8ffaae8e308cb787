//! The static scene: the city's pieces, and the street grid and maps that the shaders read.

use std::sync::Arc;

use glam::{IVec2, Vec3, Vec3Swizzles};

use super::instance::Item;

/// A face whose normal has a larger y than this is a top, and takes its instance's second material.
/// The shaders call this `MIN_TOP_NORMAL_Y`.
pub const LEVEL: f32 = 0.7;

pub struct Scene {
    pub items: Vec<Item>,
    /// The pieces across the river, which are drawn like the items but cast no shadows.
    pub backdrop: Vec<Item>,
    pub streets: Streets,
    pub skyline: Skyline,
    pub visibility: Arc<Visibility>,
}

/// The ground: a square island with a grid of streets, in a river. Lengths are metres.
#[derive(Clone, Copy)]
pub struct Streets {
    /// The lowest x, and z, of a street's centre line.
    pub first: f32,
    /// The distance from one centre line to the next.
    pub pitch: f32,
    /// The distances from a centre line to the kerb, and to the wall.
    pub half_road: f32,
    pub half_street: f32,
    /// The distances from the origin to the water, and to the land beyond the water.
    pub shore: f32,
    pub far_shore: f32,
    /// A street lamp's place: along from the middle of its block, up, and out from the centre line.
    pub lamp: Vec3,
}

/// A height map of the buildings, in square cells, row by row along z.
pub struct Skyline {
    /// The lowest x, and z, that the map covers.
    pub origin: f32,
    /// The side of one cell (m).
    pub cell: f32,
    /// The number of cells along each side of the map.
    pub side: usize,
    /// The height that a byte of 255 stands for.
    pub ceiling: f32,
    /// The tint of each cell's building in sRGB, and its height.
    pub cells: Vec<[u8; 4]>,
    /// The texture layer of each cell's building, or of the road if the cell has no building.
    pub layers: Vec<u8>,
}

/// How much sky is visible towards +x, +z, -x and -z, above every second cell of the [`Skyline`].
/// Level `k` is at `(k / (LEVELS - 1))²` of the ceiling, so that levels crowd near the street.
pub struct Visibility {
    pub side: usize,
    /// The cells are stored level by level, and within a level row by row.
    pub cells: Vec<[u8; 4]>,
}

impl Skyline {
    /// The height of the building at `place`, or zero outside the map.
    pub fn height_at(&self, place: Vec3) -> f32 {
        self.height_of(((place.xz() - self.origin) / self.cell).floor().as_ivec2())
    }

    /// The height of the building in `cell`, or zero outside the map.
    pub fn height_of(&self, cell: IVec2) -> f32 {
        // A negative coordinate wraps to one that is too large.
        if cell.as_uvec2().max_element() >= self.side as u32 {
            return 0.0;
        }
        f32::from(self.cells[cell.y as usize * self.side + cell.x as usize][3]) / 255.0
            * self.ceiling
    }
}

impl Visibility {
    pub const LEVELS: usize = 20;
}
