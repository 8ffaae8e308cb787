//! One layer of the material texture arrays: 8-bit maps, each with its whole mip chain.

use glam::{Vec2, Vec3};

use super::settings::BakeSettings;
use crate::assets::color::{self, byte};
use crate::assets::image::Image;
use crate::assets::painter::Glazing;
use crate::assets::scan::Texel;

#[derive(serde::Serialize, serde::Deserialize)]
pub struct MaterialSlice {
    /// The wall's colour in sRGB, with the fraction that is glass in alpha. The largest mip is
    /// first.
    pub color: Vec<Image<[u8; 4]>>,
    /// The wall's normal x and y, roughness, and occlusion.
    pub detail: Vec<Image<[u8; 4]>>,
    /// The metalness. Empty if the material has no bare metal.
    pub metal: Vec<Image<u8>>,
    /// The width and height that one tile covers (m).
    pub size: Vec2,
    pub glazing: Glazing,
}

/// The weight of pure glass in the wall's mean. It is above zero so that such a texel still has a
/// colour.
const GLASS_WEIGHT: f32 = 1e-3;

impl MaterialSlice {
    /// The shader lights glass and wall separately and blends them by the mask, so each mip
    /// averages the wall alone. Averaging both would give one half-shiny material that looks like
    /// plastic.
    pub fn new(texels: &Image<Texel>, size: Vec2, glazing: Glazing, bake: BakeSettings) -> Self {
        let weighted =
            texels.map(|texel| Texel { glass: texel.glass, ..texel * wall_fraction(texel) });
        let mips = weighted.mip_chain().map(|mip| {
            let packed = mip.map(|sum| {
                pack(Texel { glass: sum.glass, ..sum * wall_fraction(sum).recip() }, bake)
            });
            (packed.map(|maps| maps[0]), packed.map(|maps| maps[1]))
        });
        let (color, detail) = mips.unzip();
        // The threshold ignores JPEG noise in the blue channel of a packed map that has no metal.
        let has_metal = texels.pixels.iter().any(|texel| texel.metal > 0.4);
        let metal =
            has_metal.then(|| texels.map(|texel| texel.metal).mip_chain().map(|mip| mip.map(byte)));
        Self { color, detail, metal: metal.into_iter().flatten().collect(), size, glazing }
    }

    /// The layer's colour in linear light, with its glass as it looks from outside by day.
    pub fn albedo(&self) -> Image<Vec3> {
        let glass = Vec3::new(0.02, 0.03, 0.04) + Vec3::new(0.6, 0.85, 1.0) * self.glazing.mirror;
        self.color[0].map(|[red, green, blue, glass_fraction]| {
            color::linear([red, green, blue]).lerp(glass, f32::from(glass_fraction) / 255.0)
        })
    }

    /// The wall's colour from afar, in linear light.
    pub fn mean_color(&self) -> Vec3 {
        let [red, green, blue, _] = self.color[self.color.len() - 1].pixels[0];
        color::linear([red, green, blue])
    }
}

fn wall_fraction(texel: Texel) -> f32 {
    1.0 - texel.glass * (1.0 - GLASS_WEIGHT)
}

/// Returns a texel's bytes in the colour map and in the detail map.
fn pack(texel: Texel, bake: BakeSettings) -> [[u8; 4]; 2] {
    let (normal, length) = texel.normal.normalize_and_length();
    // Toksvig's method: the mean of differing normals is short by about half their variance, and
    // that variance is added to GGX's α².
    let variance = if bake.fold_variance { 2.0 * (1.0 - length).max(0.0) } else { 0.0 };
    let roughness = (texel.roughness.powi(4) + variance).sqrt().sqrt();
    let [red, green, blue] = color::encode(texel.color);
    [
        [red, green, blue, byte(texel.glass)],
        [normal.x * 0.5 + 0.5, normal.y * 0.5 + 0.5, roughness, texel.occlusion].map(byte),
    ]
}
