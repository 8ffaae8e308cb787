//! A pattern of bricks, blocks, tiles or slabs, laid in rows with joints between them.

use glam::{IVec2, Vec2};

use crate::math::noise::{self, smoothstep};

pub struct RowPattern {
    /// The number of units across and down. With a stagger, the number of rows must be even.
    pub units: IVec2,
    /// How far every other row is shifted, as a fraction of a unit's width.
    pub stagger: f32,
    /// The width of a joint, as a fraction of the material's width.
    pub joint: f32,
}

/// The brick, block, tile or slab at some position in the pattern.
pub struct Unit {
    index: IVec2,
    /// The position within the unit, from (0, 0) to (1, 1).
    pub within: Vec2,
    /// A mask that runs from 0 in a joint to 1 on the unit's face.
    pub face: f32,
}

impl RowPattern {
    /// Returns the unit at `uv`. `edge_offset` widens the unit by that many joint widths. Passing
    /// noise for it makes the edges look chipped.
    pub fn unit(&self, uv: Vec2, edge_offset: f32) -> Unit {
        let units = self.units.as_vec2();
        let shift = self.stagger * ((uv.y * units.y) as i32 % 2) as f32;
        let (index, within) = noise::split(uv * units + Vec2::X * shift);
        let edge = (within.min(1.0 - within) / units).min_element() / self.joint;
        Unit { index: index % self.units, within, face: smoothstep(0.2, 0.9, edge + edge_offset) }
    }
}

impl Unit {
    /// A random number from -1 to 1 that is the same all over the unit.
    pub fn random(&self, seed: u32) -> f32 {
        noise::hash(self.index, seed) * 2.0 - 1.0
    }
}
