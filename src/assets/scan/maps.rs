//! A scan in memory, with all its maps merged into one image.

use glam::{Vec2, Vec3};

use super::texel::Texel;
use crate::assets::image::Image;
use crate::assets::window_style::WindowStyle;

pub struct Scan {
    pub texels: Image<Texel>,
    /// The height map, from 0 in the deepest hollow to 1 on the highest bump, at its own resolution.
    pub heights: Option<Image<f32>>,
    /// The colour that the surface glows with, in linear light, at its own resolution.
    pub emission: Option<Image<Vec3>>,
    /// Width and height (m).
    pub size: Vec2,
    /// The scan's only style of window. If `None`, it gets the styles that suit its kind.
    pub windows: Option<WindowStyle>,
}
