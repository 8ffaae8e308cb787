//! One surface as the GPU takes it: two maps of bytes, each with all its mips.

use glam::{Vec2, Vec3};

use super::Bake;
use crate::assets::color::{self, byte};
use crate::assets::scan::Texel;
use crate::assets::{Glazing, Image};

pub struct Layer {
    /// The wall's colour in sRGB, and the share that is glass. Largest first.
    pub color: Vec<Image<[u8; 4]>>,
    /// The wall's normal x and y, roughness, and occlusion.
    pub detail: Vec<Image<[u8; 4]>>,
    /// What one repeat covers (m).
    pub size: Vec2,
    pub glazing: Glazing,
}

/// Glass counts for this much wall, so that a texel of pure glass still has a colour.
const GLASS_WEIGHT: f32 = 1e-3;

impl Layer {
    /// Glass and wall are shaded apart and mixed by the mask, so a mip holds the mean of the wall
    /// alone. A mean of both would be one half-shiny stuff, like plastic.
    pub fn new(texels: &Image<Texel>, size: Vec2, glazing: Glazing, bake: Bake) -> Self {
        let weighted =
            texels.map(|texel| Texel { glass: texel.glass, ..texel * wall_share(texel) });
        let mips = weighted.pyramid().map(|mip| {
            let packed = mip
                .map(|sum| pack(Texel { glass: sum.glass, ..sum * wall_share(sum).recip() }, bake));
            (packed.map(|maps| maps[0]), packed.map(|maps| maps[1]))
        });
        let (color, detail) = mips.unzip();
        Self { color, detail, size, glazing }
    }

    /// The wall's colour from afar, in linear light.
    pub fn mean_color(&self) -> Vec3 {
        let [red, green, blue, _] = self.color[self.color.len() - 1].pixels[0];
        color::linear([red, green, blue])
    }
}

fn wall_share(texel: Texel) -> f32 {
    1.0 - texel.glass * (1.0 - GLASS_WEIGHT)
}

fn pack(texel: Texel, bake: Bake) -> [[u8; 4]; 2] {
    let (normal, length) = texel.normal.normalize_and_length();
    // A mean of unlike normals is short by about half their variance, which adds to α².
    let variance = if bake.fold_variance { 2.0 * (1.0 - length).max(0.0) } else { 0.0 };
    let roughness = (texel.roughness.powi(4) + variance).sqrt().sqrt();
    let [red, green, blue] = color::encode(texel.color);
    [
        [red, green, blue, byte(texel.glass)],
        [normal.x * 0.5 + 0.5, normal.y * 0.5 + 0.5, roughness, texel.occlusion].map(byte),
    ]
}
