//! All that stands still.

use std::sync::Arc;

use glam::{IVec2, Vec3, Vec3Swizzles};

use super::Item;

/// A face whose normal rises more than this is a top, and wears its piece's second material. The
/// shaders have it too.
pub const LEVEL: f32 = 0.7;

pub struct Scene {
    pub items: Vec<Item>,
    /// Drawn like the items, but outside the shadow map.
    pub backdrop: Vec<Item>,
    pub streets: Streets,
    pub skyline: Skyline,
    pub visibility: Arc<Visibility>,
}

/// The ground: a square island with a grid of streets, in a river. Lengths are metres.
#[derive(Clone, Copy)]
pub struct Streets {
    /// The least x, and z, of a street's centre line.
    pub first: f32,
    pub pitch: f32,
    /// From a centre line to the kerb, and to the wall.
    pub half_road: f32,
    pub half_street: f32,
    /// From the origin to the water, and to the land beyond it.
    pub shore: f32,
    pub far_shore: f32,
    /// A street lamp: along from the middle of its block, up, and across from the centre line.
    pub lamp: Vec3,
}

/// The buildings from above, in square cells, row by row along z.
pub struct Skyline {
    /// The least x, and z, that it covers.
    pub origin: f32,
    pub cell: f32,
    pub side: usize,
    /// The height that a byte of 255 stands for.
    pub ceiling: f32,
    /// The tint of each cell's building in sRGB, and its height.
    pub cells: Vec<[u8; 4]>,
    /// The surface layer of each cell's building, or else of its road.
    pub layers: Vec<u8>,
}

/// How open the sky is towards +x, +z, -x and -z, above every second cell of the [`Skyline`].
/// Level `k` is at `(k / (LEVELS - 1))²` of the ceiling, so that levels crowd near the street.
pub struct Visibility {
    pub side: usize,
    /// Level by level, and then row by row.
    pub cells: Vec<[u8; 4]>,
}

impl Skyline {
    /// Of the building at `place`. It is zero outside the map.
    pub fn height_at(&self, place: Vec3) -> f32 {
        self.height_of(((place.xz() - self.origin) / self.cell).floor().as_ivec2())
    }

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
