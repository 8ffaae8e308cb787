//! Detects from its pixels whether a normal map follows the OpenGL or the DirectX convention.
//!
//! The slopes of a real surface have no curl: ∂(slope along x)/∂y = ∂(slope along y)/∂x. The two
//! sides are therefore correlated in an OpenGL map, and anticorrelated when green is flipped.

use glam::Vec4;

use super::names::NormalConvention;
use crate::assets::image::Image;

/// A weaker correlation of the two sides could be chance.
const MIN_CORRELATION: f32 = 0.1;

pub fn measure(map: &Image<Vec4>) -> Option<NormalConvention> {
    let (mut product, mut red_power, mut green_power) = (0.0, 0.0, 0.0);
    for (above, below) in map.rows().zip(map.rows().skip(1)) {
        for (top, bottom) in above.windows(2).zip(below.windows(2)) {
            let red_upwards = (top[0] + top[1] - bottom[0] - bottom[1]).x;
            let green_rightwards = (top[1] + bottom[1] - top[0] - bottom[0]).y;
            product += red_upwards * green_rightwards;
            red_power += red_upwards * red_upwards;
            green_power += green_rightwards * green_rightwards;
        }
    }
    match product / f32::sqrt(red_power * green_power) {
        correlation if correlation > MIN_CORRELATION => Some(NormalConvention::Gl),
        correlation if correlation < -MIN_CORRELATION => Some(NormalConvention::Dx),
        _ => None,
    }
}
