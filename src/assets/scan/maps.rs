//! A scan in memory, with all its maps merged into one image.

use glam::Vec2;

use super::names::FacadeKind;
use super::texel::Texel;
use crate::assets::image::Image;
use crate::assets::window_style::WindowStyle;

pub struct Scan {
    pub texels: Image<Texel>,
    /// Width and height (m).
    pub size: Vec2,
    pub kind: FacadeKind,
    /// The scan's only style of window. If `None`, it gets the styles that suit its kind.
    pub windows: Option<WindowStyle>,
}
