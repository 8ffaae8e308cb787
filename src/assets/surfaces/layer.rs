//! One surface as the GPU takes it: maps of bytes, each with all its mips.

use glam::{Vec2, Vec3};

use super::settings::Bake;
use crate::assets::color::{self, byte};
use crate::assets::image::Image;
use crate::assets::painter::Glazing;
use crate::assets::scan::Texel;

#[derive(serde::Serialize, serde::Deserialize)]
pub struct MaterialSlice {
    /// The wall's colour in sRGB, and the share that is glass. Largest first.
    pub color: Vec<Image<[u8; 4]>>,
    /// The wall's normal x and y, roughness, and occlusion.
    pub detail: Vec<Image<[u8; 4]>>,
    /// Empty if it has no bare metal.
    pub metal: Vec<Image<u8>>,
    /// What one repeat covers (m).
    pub size: Vec2,
    pub glazing: Glazing,
}

/// Glass counts for this much wall, so that a texel of pure glass still has a colour.
const GLASS_WEIGHT: f32 = 1e-3;

impl MaterialSlice {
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
        // JPEG leaves a little in the blue of a packed map that has none.
        let has_metal = texels.pixels.iter().any(|texel| texel.metal > 0.4);
        let metal =
            has_metal.then(|| texels.map(|texel| texel.metal).pyramid().map(|mip| mip.map(byte)));
        Self { color, detail, metal: metal.into_iter().flatten().collect(), size, glazing }
    }

    /// Its colour in linear light, with its glass as it looks from outside by day.
    pub fn albedo(&self) -> Image<Vec3> {
        let glass = Vec3::new(0.02, 0.03, 0.04) + Vec3::new(0.6, 0.85, 1.0) * self.glazing.mirror;
        self.color[0].map(|[red, green, blue, share]| {
            color::linear([red, green, blue]).lerp(glass, f32::from(share) / 255.0)
        })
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
