//! A decoded picture, and the colour space that its file is read in.

use glam::{UVec2, Vec4};

use crate::assets::image::Image;

pub struct Picture {
    /// Red, green, blue and alpha.
    pub image: Image<Vec4>,
    /// The size in the file, before downsampling.
    pub size: UVec2,
    /// The largest finite value of any colour channel, before downsampling.
    pub peak: f32,
}

/// How a file's integer samples are encoded. Float samples are always linear.
#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    /// sRGB, as in a colour map.
    Color,
    /// Linear, as in a normal or roughness map.
    Data,
}
