//! Units laid in rows: bricks, blocks, tiles and slabs.

use glam::{IVec2, Vec2};

use crate::math::noise::{self, smoothstep};

pub struct Bond {
    /// Across and down. With a stagger, the rows must be even in number.
    pub units: IVec2,
    /// How far every other row is shifted, as a share of a unit.
    pub stagger: f32,
    /// As a share of the material's width.
    pub joint: f32,
}

/// The unit that a place falls on.
pub struct Unit {
    index: IVec2,
    /// The place within it, from (0, 0) to (1, 1).
    pub within: Vec2,
    /// From 0 in a joint to 1 on the face.
    pub face: f32,
}

impl Bond {
    /// `wear` roughens the edges, in widths of a joint.
    pub fn unit(&self, uv: Vec2, wear: f32) -> Unit {
        let units = self.units.as_vec2();
        let shift = self.stagger * ((uv.y * units.y) as i32 % 2) as f32;
        let (index, within) = noise::split(uv * units + Vec2::X * shift);
        let edge = (within.min(1.0 - within) / units).min_element() / self.joint;
        Unit { index: index % self.units, within, face: smoothstep(0.2, 0.9, edge + wear) }
    }
}

impl Unit {
    /// From -1 to 1, and the same all over the unit.
    pub fn random(&self, seed: u32) -> f32 {
        noise::hash(self.index, seed) * 2.0 - 1.0
    }
}
