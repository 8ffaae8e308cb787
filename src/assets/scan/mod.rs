//! A scan: a tileable surface of known size, with colour, normal and roughness.

mod convention;
mod files;
mod load;
mod names;
mod storeys;
mod texel;

pub use files::ScanFiles;
use glam::Vec2;
pub use names::{FacadeKind, NormalConvention, bare_name, suggested};
pub use storeys::count_storeys;
pub use texel::Texel;

use super::Image;
use super::painter::Style;

pub struct Scan {
    pub texels: Image<Texel>,
    /// Width and height (m).
    pub size: Vec2,
    pub kind: FacadeKind,
    /// The one style of window for it, if it is not to have its kind's.
    pub windows: Option<Style>,
}
