//! Value noise for textures, clouds and wind. It uses f32, so the rules must not depend on it.

use glam::{FloatExt, IVec2, Vec2};

/// A number in [0, 1) that depends only on `cell` and `seed`.
pub fn hash(cell: IVec2, seed: u32) -> f32 {
    let mut bits = (cell.x as u32).wrapping_mul(0x9e37_79b1)
        ^ (cell.y as u32).wrapping_mul(0x85eb_ca77)
        ^ seed.wrapping_mul(0xc2b2_ae3d);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ (bits >> 13)).wrapping_mul(0x297a_2d39);
    (bits >> 8) as f32 / 16_777_216.0
}

/// The lattice cell that holds `point`, and the place within it.
pub fn split(point: Vec2) -> (IVec2, Vec2) {
    // Truncation is one instruction, where `floor` is a call on baseline x86-64.
    let whole = |value: f32| value as i32 - i32::from(value < (value as i32) as f32);
    let cell = IVec2::new(whole(point.x), whole(point.y));
    (cell, point - cell.as_vec2())
}

/// Smooth value noise from -1 to 1. It has `cells` across the unit square, and then repeats. Both
/// counts must be powers of two.
pub fn value(uv: Vec2, cells: IVec2, seed: u32) -> f32 {
    let (cell, within) = split(uv * cells.as_vec2());
    let blend = within * within * (3.0 - 2.0 * within);
    let corner = |x: i32, y: i32| hash((cell + IVec2::new(x, y)) & (cells - 1), seed);
    let row = |y: i32| corner(0, y).lerp(corner(1, y), blend.x);
    row(0).lerp(row(1), blend.y) * 2.0 - 1.0
}

/// Fractal Brownian motion: a sum of octaves of `value`, each twice as fine and a little over half
/// as strong as the last.
pub fn fractal(uv: Vec2, cells: IVec2, octaves: u32, seed: u32) -> f32 {
    let (mut sum, mut strength) = (0.0, 0.5);
    for octave in 0..octaves {
        // The shift keeps the octaves' lattices from lining up.
        let shifted = uv + Vec2::new(0.137, 0.291) * octave as f32;
        sum += strength * value(shifted, cells << octave, seed + octave);
        strength *= 0.56;
    }
    sum
}

/// Eases from 0 at `from` to 1 at `to`. `from` may be the larger of the two.
pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let fraction = ((value - from) / (to - from)).clamp(0.0, 1.0);
    fraction * fraction * (3.0 - 2.0 * fraction)
}
