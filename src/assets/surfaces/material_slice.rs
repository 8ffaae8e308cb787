//! One scan as a layer of the material texture arrays: 8-bit maps, each with its whole mip chain.

use glam::{Vec2, Vec3};

use super::settings::BakeSettings;
use crate::assets::color::{self, byte, encode_with_alpha};
use crate::assets::image::Image;
use crate::assets::scan::{Scan, Texel};
use crate::assets::window_style::WindowStyle;
use crate::math::noise::smoothstep;

/// In each list of mips, the largest is first.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct MaterialSlice {
    /// The colour in sRGB, with the fraction that is glass in alpha.
    pub color: Vec<Image<[u8; 4]>>,
    /// The normal's x and y, roughness, and occlusion.
    pub detail: Vec<Image<[u8; 4]>>,
    /// The metalness and the height. Empty if the scan has neither.
    pub extra: Vec<Image<[u8; 2]>>,
    /// The colour that it glows with, in sRGB. Empty if it does not glow.
    pub emission: Vec<Image<[u8; 4]>>,
    pub has_metal: bool,
    pub has_height: bool,
    /// The width and height that one tile covers (m).
    pub size: Vec2,
    /// The scan's only style of window, if its files give one.
    pub windows: Option<WindowStyle>,
}

/// The weight of pure glass in the wall's mean. It is above zero so that such a texel still has a
/// colour.
const GLASS_WEIGHT: f32 = 1e-3;

impl MaterialSlice {
    /// Bakes `scan` at `side` pixels a side. If it has windows of its own, its smooth parts are glass.
    ///
    /// The shader lights glass and wall separately and blends them by the mask, so each mip
    /// averages the wall alone. Averaging both would give one half-shiny material that looks like
    /// plastic.
    pub fn new(scan: Scan, side: usize, bake: BakeSettings) -> Self {
        let Scan { texels, heights, emission, size, windows } = scan;
        let mut texels = texels.resized(side);
        // The threshold ignores JPEG noise in the blue channel of a packed map that has no metal.
        let has_metal = texels.pixels.iter().any(|texel| texel.metal > 0.4);
        let (has_height, mut extra) = (heights.is_some(), Vec::new());
        if has_metal || has_height {
            let heights = heights.map(|map| map.resized(side));
            let both = Image::from_fn(side, side, |x, y| {
                Vec2::new(texels.at(x, y).metal, heights.as_ref().map_or(1.0, |map| map.at(x, y)))
            });
            extra.extend(both.mip_chain().map(|mip| mip.map(|pair| pair.to_array().map(byte))));
        }
        let emission = emission.into_iter().flat_map(|map| map.resized(side).mip_chain());
        let emission = emission.map(|mip| mip.map(|it| encode_with_alpha(it, 1.0))).collect();

        let is_glazed = windows == Some(WindowStyle::None);
        for texel in texels.pixels.iter_mut().filter(|_| is_glazed) {
            let glass = smoothstep(0.3, 0.2, texel.roughness);
            *texel = Texel { glass, ..*texel * wall_fraction(glass) };
        }
        let mips = texels.mip_chain().map(|mip| {
            let packed = mip.map(|sum| {
                pack(Texel { glass: sum.glass, ..sum * wall_fraction(sum.glass).recip() }, bake)
            });
            (packed.map(|maps| maps[0]), packed.map(|maps| maps[1]))
        });
        let (color, detail) = mips.unzip();
        Self { color, detail, extra, emission, has_metal, has_height, size, windows }
    }

    /// The wall's colour from afar, in linear light.
    pub fn mean_color(&self) -> Vec3 {
        let [red, green, blue, _] = self.smallest_mip();
        color::linear([red, green, blue])
    }

    /// The fraction of the scan that is glass.
    pub fn mean_glass(&self) -> f32 {
        f32::from(self.smallest_mip()[3]) / 255.0
    }

    fn smallest_mip(&self) -> [u8; 4] {
        self.color[self.color.len() - 1].pixels[0]
    }
}

pub fn wall_fraction(glass: f32) -> f32 {
    1.0 - glass * (1.0 - GLASS_WEIGHT)
}

/// Toksvig's method: the mean of differing normals is short by about half their variance, and that
/// variance is added to GGX's α².
pub fn folded_roughness(roughness: f32, mean_normal: Vec3, bake: BakeSettings) -> f32 {
    let variance = 2.0 * (1.0 - mean_normal.length()).max(0.0) * f32::from(bake.fold_variance);
    (roughness.powi(4) + variance).sqrt().sqrt()
}

/// Returns a texel's bytes in the colour map and in the detail map.
fn pack(texel: Texel, bake: BakeSettings) -> [[u8; 4]; 2] {
    let xy = texel.normal.normalize_or(Vec3::Z).truncate() * 0.5 + 0.5;
    let roughness = folded_roughness(texel.roughness, texel.normal, bake);
    [
        encode_with_alpha(texel.color, texel.glass),
        [xy.x, xy.y, roughness, texel.occlusion].map(byte),
    ]
}
