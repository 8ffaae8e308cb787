//! Bakes a glTF material's textures and factors into a colour map and a detail map.

use anyhow::Result;
use glam::{Affine2, Vec2, Vec3, Vec4};
use gltf::material::AlphaMode;
use serde::{Deserialize, Serialize};

use super::document::Document;
use crate::assets::baker::Warnings;
use crate::assets::color::{self, byte};
use crate::assets::decode::{self, Content};
use crate::assets::image::Image;

/// Each map has all its mips, largest first.
#[derive(Clone, Serialize, Deserialize)]
pub struct Material {
    /// The colour in sRGB. The surface is cut out where alpha is under a half.
    pub color: Vec<Image<[u8; 4]>>,
    /// The normal's x and y, roughness, and metal.
    pub detail: Vec<Image<[u8; 4]>>,
}

impl Material {
    /// `index` is `None` for a mesh that has no material.
    pub fn bake(
        document: &Document,
        index: Option<usize>,
        tint: Vec3,
        max_side: usize,
        warnings: &mut Warnings,
    ) -> Result<Self> {
        let Some(material) = index.and_then(|index| document.gltf.materials().nth(index)) else {
            let flat = |value: Vec4| Image::from_fn(1, 1, |_, _| value);
            return Ok(Self::packed(
                flat((tint * 0.7).extend(1.0)),
                flat(Vec4::new(0.5, 0.5, 0.7, 0.0)),
            ));
        };
        let read = |texture: Option<gltf::Texture>,
                    content: Content,
                    missing: Vec4|
         -> Result<Image<Vec4>> {
            let Some(texture) = texture else { return Ok(Image::from_fn(1, 1, |_, _| missing)) };
            let (bytes, path) = document.image(texture.source())?;
            Ok(decode::from_bytes(&bytes, &path, content, max_side)?.image)
        };
        let (pbr, specular_glossiness) =
            (material.pbr_metallic_roughness(), material.pbr_specular_glossiness());
        let colors =
            read(color_texture(&material).map(|it| it.texture()), Content::Color, Vec4::ONE)?;
        let normals = read(
            material.normal_texture().map(|it| it.texture()),
            Content::Data,
            Vec4::splat(0.5),
        )?;
        let packed = read(
            pbr.metallic_roughness_texture().map(|it| it.texture()),
            Content::Data,
            Vec4::ONE,
        )?;
        let occlusion = read(
            material
                .occlusion_texture()
                .filter(|it| it.tex_coord() == uv_mapping(&material).0)
                .map(|it| it.texture()),
            Content::Data,
            Vec4::ONE,
        )?;

        let factor = Vec4::from(
            specular_glossiness.as_ref().map_or(pbr.base_color_factor(), |specular_glossiness| {
                specular_glossiness.diffuse_factor()
            }),
        ) * tint.extend(1.0);
        let roughness_and_metal = specular_glossiness.map_or(
            Vec2::new(pbr.roughness_factor(), pbr.metallic_factor()),
            |specular_glossiness| Vec2::new(1.0 - specular_glossiness.glossiness_factor(), 0.0),
        );
        let cutoff = match material.alpha_mode() {
            AlphaMode::Opaque => -1.0,
            AlphaMode::Mask => material.alpha_cutoff().unwrap_or(0.5),
            AlphaMode::Blend => {
                warnings.push(format!(
                    "its material {:?} is see-through, and is drawn as a cut-out",
                    material.name().unwrap_or_default()
                ));
                0.4
            }
        };
        let normal_scale = material.normal_texture().map_or(1.0, |it| it.scale());
        let larger =
            |a: &Image<Vec4>, b: &Image<Vec4>| (a.width.max(b.width), a.height.max(b.height));
        let ((width, height), (detail_width, detail_height)) =
            (larger(&colors, &occlusion), larger(&normals, &packed));
        Ok(Self::packed(
            Image::from_uv(width, height, |uv| {
                let color = colors.sample(uv) * factor;
                (color.truncate() * occlusion.sample(uv).x.sqrt())
                    .extend(f32::from(color.w >= cutoff))
            }),
            Image::from_uv(detail_width, detail_height, |uv| {
                let (normal, packed) =
                    ((normals.sample(uv) - 0.5) * normal_scale + 0.5, packed.sample(uv));
                Vec4::new(
                    normal.x,
                    normal.y,
                    packed.y * roughness_and_metal.x,
                    packed.z * roughness_and_metal.y,
                )
            }),
        ))
    }

    fn packed(color: Image<Vec4>, detail: Image<Vec4>) -> Self {
        // Colour is premultiplied by alpha, so that cut-out texels do not bleed into the mips.
        let weighted =
            color.map(|texel| (texel.truncate() * texel.w.max(1e-3)).extend(texel.w.max(1e-3)));
        let encode = |sum: Vec4| {
            let [red, green, blue] = color::encode(sum.truncate() / sum.w);
            // The square root raises alpha in small mips, so that leaves do not thin out with
            // distance.
            [red, green, blue, byte(sum.w.sqrt())]
        };
        Self {
            color: mips(weighted).map(|mip| mip.map(encode)).collect(),
            detail: mips(detail).map(|mip| mip.map(|texel| texel.to_array().map(byte))).collect(),
        }
    }
}

/// Returns the UV set and the UV transform of a material's colour texture. Its other textures are
/// assumed to use the same.
pub fn uv_mapping(material: &gltf::Material) -> (u32, Affine2) {
    let Some(texture) = color_texture(material) else { return (0, Affine2::IDENTITY) };
    texture.texture_transform().map_or((texture.tex_coord(), Affine2::IDENTITY), |it| {
        (
            it.tex_coord().unwrap_or(texture.tex_coord()),
            Affine2::from_scale_angle_translation(
                it.scale().into(),
                -it.rotation(),
                it.offset().into(),
            ),
        )
    })
}

fn color_texture<'a>(material: &gltf::Material<'a>) -> Option<gltf::texture::Info<'a>> {
    material
        .pbr_specular_glossiness()
        .and_then(|specular_glossiness| specular_glossiness.diffuse_texture())
        .or(material.pbr_metallic_roughness().base_color_texture())
}

/// Resamples `image` to power-of-two sides, so that each mip has the size that a GPU expects, and
/// returns its mip chain.
fn mips(image: Image<Vec4>) -> impl Iterator<Item = Image<Vec4>> {
    Image::from_uv(image.width.next_power_of_two(), image.height.next_power_of_two(), |uv| {
        image.sample(uv)
    })
    .mip_chain()
}
