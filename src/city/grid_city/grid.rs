//! Defines the grid's dimensions, in metres, and the positions of its blocks and streets.

use glam::{DVec3, UVec2};

use crate::city::measures::BAY;

pub const BLOCK_BAYS: u32 = 15;
pub const BLOCK: f64 = BLOCK_BAYS as f64 * BAY;
/// The width of a street from wall to wall.
pub const STREET: f64 = 24.0;
/// The distance between the centre lines of neighbouring streets.
pub const PITCH: f64 = BLOCK + STREET;
pub const PAVEMENT: f64 = 4.5;
/// The distance from a street's centre line to its kerb.
pub const HALF_ROAD: f64 = STREET / 2.0 - PAVEMENT;
/// The distance from the outermost kerb to the water.
pub const PROMENADE: f64 = 18.0;
/// A square of blocks centred on the origin. Street `k` runs between blocks `k - 1` and `k`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    pub blocks: u32,
}

impl Grid {
    pub fn all_blocks(self) -> impl Iterator<Item = UVec2> {
        (0..self.blocks).flat_map(move |z| (0..self.blocks).map(move |x| UVec2::new(x, z)))
    }

    pub fn all_crossings(self) -> impl Iterator<Item = UVec2> {
        Self { blocks: self.blocks + 1 }.all_blocks()
    }

    /// The coordinate of the centre line of a street.
    pub fn street(self, index: u32) -> f64 {
        (f64::from(index) - f64::from(self.blocks) / 2.0) * PITCH
    }

    pub fn crossing(self, streets: UVec2) -> DVec3 {
        DVec3::new(self.street(streets.x), 0.0, self.street(streets.y))
    }

    pub fn center(self, block: UVec2) -> DVec3 {
        self.crossing(block) + DVec3::new(PITCH / 2.0, 0.0, PITCH / 2.0)
    }

    /// The distance from the origin to the water, along x and along z.
    pub fn shore(self) -> f64 {
        self.street(self.blocks) + HALF_ROAD + PROMENADE
    }
}
