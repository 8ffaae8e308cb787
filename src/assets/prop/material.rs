//! A prop's material, as the maps that the GPU is given.

use glam::{Vec3, Vec4};
use serde::{Deserialize, Serialize};

use super::mapping::{self, Wrap};
use crate::assets::color::{byte, encode_with_alpha};
use crate::assets::image::Image;

/// The detail of a flat, matt surface that is not metal.
const MATT: Vec4 = Vec4::new(0.5, 0.5, 0.7, 0.0);

/// Each map has all its mips, largest first.
#[derive(Clone, Serialize, Deserialize)]
pub struct Material {
    /// The colour in sRGB. Unless `is_blended`, the surface is cut out where alpha is under a half.
    pub color: Vec<Image<[u8; 4]>>,
    /// The normal's x and y, roughness, and metal.
    pub detail: Vec<Image<[u8; 4]>>,
    /// The colour of the glow in sRGB. It is one black pixel if there is none.
    pub emission: Vec<Image<[u8; 4]>>,
    /// The radiance of a white texel of `emission`. A sunlit white wall has about 2.
    pub emission_strength: f32,
    /// Along u and along v, for every map.
    pub wrap: [Wrap; 2],
    /// Whether the colour's alpha is the opacity of a see-through surface.
    pub is_blended: bool,
}

/// A material's maps in linear light, at any sizes. The fields are those of [`Material`].
pub struct LinearMaps {
    pub color: Image<Vec4>,
    pub detail: Image<Vec4>,
    pub emission: Image<Vec4>,
    pub emission_strength: f32,
    pub wrap: [Wrap; 2],
    pub is_blended: bool,
}

impl Material {
    /// A flat, matt material whose radiance is `emission` times `strength`. Both images are linear,
    /// from 0 to 1, and do not repeat. The surface is cut out where the colour's alpha is 0.
    pub fn glowing(color: Image<Vec4>, emission: Image<Vec3>, strength: f32) -> Self {
        Self::packed(LinearMaps {
            color,
            detail: one_pixel(MATT),
            emission: emission.map(|texel| texel.extend(1.0)),
            emission_strength: strength,
            wrap: [Wrap::Clamp; 2],
            is_blended: false,
        })
    }

    pub(super) fn packed(maps: LinearMaps) -> Self {
        let LinearMaps { color, detail, emission, emission_strength, wrap, is_blended } = maps;
        // Colour is premultiplied by alpha, so that cut-out texels do not bleed into the mips.
        let weighted =
            color.map(|texel| (texel.truncate() * texel.w.max(1e-3)).extend(texel.w.max(1e-3)));
        // The square root raises a cut-out's alpha in small mips, so that leaves do not thin out
        // with distance.
        let encode = |sum: Vec4| {
            encode_with_alpha(sum.truncate() / sum.w, if is_blended { sum.w } else { sum.w.sqrt() })
        };
        Self {
            color: mips(weighted, wrap, encode),
            detail: mips(detail, wrap, |texel| texel.to_array().map(byte)),
            emission: mips(emission, wrap, |texel| encode_with_alpha(texel.truncate(), 1.0)),
            emission_strength,
            wrap,
            is_blended,
        }
    }
}

pub fn one_pixel<T: Copy + Send + Sync>(value: T) -> Image<T> {
    Image::from_fn(1, 1, |_, _| value)
}

/// Resamples `image` to power-of-two sides, so that each mip has the size that a GPU expects, and
/// returns its mip chain.
fn mips(
    image: Image<Vec4>,
    wrap: [Wrap; 2],
    encode: impl Fn(Vec4) -> [u8; 4] + Sync,
) -> Vec<Image<[u8; 4]>> {
    let (width, height) = (image.width.next_power_of_two(), image.height.next_power_of_two());
    let resampled = Image::from_uv(width, height, |uv| mapping::sample(&image, uv, wrap));
    resampled.mip_chain().map(|mip| mip.map(&encode)).collect()
}
