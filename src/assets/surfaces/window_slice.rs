//! The maps of one style of window: 8-bit, each with its whole mip chain.

use super::material_slice::{folded_roughness, wall_fraction};
use super::settings::BakeSettings;
use crate::assets::color::byte;
use crate::assets::image::Image;
use crate::assets::painter::{self, Glazing, Paint};
use crate::assets::window_style::WindowStyle;

#[derive(serde::Serialize, serde::Deserialize)]
pub struct WindowSlice {
    /// The paint's albedo in linear light, with the fraction that is glass in alpha.
    pub color: Vec<Image<[u8; 4]>>,
    /// The normal's x and y, the roughness, and the fraction of the wall that shows.
    pub detail: Vec<Image<[u8; 4]>>,
    pub glazing: Glazing,
}

impl WindowSlice {
    /// As in a [`super::MaterialSlice`], each mip averages only what is not glass.
    pub fn new(style: WindowStyle, bake: BakeSettings) -> Self {
        let (image, glazing) = painter::paint(style, bake.grid, bake.size);
        let weighted = image.map(|it| Paint { glass: it.glass, ..it * wall_fraction(it.glass) });
        let mips = weighted.mip_chain().map(|mip| {
            let mean =
                mip.map(|it| Paint { glass: it.glass, ..it * wall_fraction(it.glass).recip() });
            let detail = |paint: Paint| {
                let xy = paint.normal.normalize().truncate() * 0.5 + 0.5;
                let roughness = folded_roughness(paint.roughness, paint.normal, bake);
                [xy.x, xy.y, roughness, paint.wall].map(byte)
            };
            (mean.map(|it| it.color.extend(it.glass).to_array().map(byte)), mean.map(detail))
        });
        let (color, detail) = mips.unzip();
        Self { color, detail, glazing }
    }
}
