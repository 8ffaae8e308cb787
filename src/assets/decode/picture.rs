//! A decoded picture, and the colour space that its file is read in.

use glam::{UVec2, Vec4};

use crate::assets::image::Image;

pub struct Picture {
    /// Red, green, blue and alpha.
    pub image: Image<Vec4>,
    /// As it is in the file, like `peak`.
    pub size: UVec2,
    /// The largest finite value of a colour.
    pub peak: f32,
}

/// What the whole numbers of a file stand for. Floats are always linear.
#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    /// In sRGB.
    Color,
    Data,
}
