//! A scan in memory, with all its maps merged into one image.

use glam::Vec2;

use super::names::FacadeKind;
use super::texel::Texel;
use crate::assets::image::Image;
use crate::assets::window_style::Style;

pub struct Scan {
    pub texels: Image<Texel>,
    /// Width and height (m).
    pub size: Vec2,
    pub kind: FacadeKind,
    /// The one style of window for it, if it is not to have its kind's.
    pub windows: Option<Style>,
}
