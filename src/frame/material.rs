//! A material: one scan, with whatever a look has changed about it.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    /// The scan's layer in the texture arrays.
    pub layer: u8,
    /// The width of one tile, if it is not the scan's own (m).
    pub width: Option<f32>,
    /// How far the scan is turned anticlockwise (rad).
    pub turn: f32,
    /// An sRGB colour that the albedo is multiplied by.
    pub tint: [u8; 3],
    /// Factors on the roughness, and on the slopes and depth of the relief.
    pub roughness: f32,
    pub normal_strength: f32,
}

impl Material {
    /// The most that a scene can have, because an instance names one in a byte.
    pub const MAX_COUNT: usize = 256;

    /// The width and height of one tile, given the scan's own (m).
    pub fn tile_size(&self, own: glam::Vec2) -> glam::Vec2 {
        own * self.width.map_or(1.0, |width| width / own.x)
    }

    /// The scan as it is.
    pub fn of_layer(layer: u8) -> Self {
        Self { layer, width: None, turn: 0.0, tint: [255; 3], roughness: 1.0, normal_strength: 1.0 }
    }
}

/// The indices of an instance's materials, and of its style of window.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
pub struct MaterialIds {
    pub side: u8,
    pub top: u8,
    pub windows: u8,
    pub padding: u8,
}

impl MaterialIds {
    /// One material all over, with no windows.
    pub fn plain(material: u8) -> Self {
        Self { side: material, top: material, windows: 0, padding: 0 }
    }
}
