//! Bakes a glTF material's textures and factors into colour, detail and emission maps.

use anyhow::Result;
use glam::{Vec2, Vec3, Vec4};
use gltf::Texture;
use gltf::material::AlphaMode;

use super::document::Document;
use super::mapping::{self, Mapping, color_texture, set_of};
use super::material::{LinearMaps, Material, one_pixel};
use crate::assets::baker::Warnings;
use crate::assets::decode::{self, Content};
use crate::assets::image::Image;

/// The radiance of a glTF emission of 1: that of a sunlit white wall.
const EMISSION_UNIT: f32 = 2.0;
/// The limit on a model's radiance, which is that of the city's brightest lamps.
const MAX_EMISSION: f32 = 8.0;

/// Reads the textures of one material.
struct Textures<'a> {
    document: &'a Document,
    material: gltf::Material<'a>,
    mapping: Mapping,
    max_side: usize,
    warnings: &'a mut Warnings,
}

/// `index` is `None` for a mesh that has no material.
pub fn material(
    document: &Document,
    index: Option<usize>,
    tint: Vec3,
    max_side: usize,
    warnings: &mut Warnings,
) -> Result<Material> {
    let Some(material) = index.and_then(|index| document.gltf.materials().nth(index)) else {
        return Ok(Material::glowing(
            one_pixel((tint * 0.7).extend(1.0)),
            one_pixel(Vec3::ZERO),
            0.0,
        ));
    };
    let (mapping, is_blended) = (Mapping::of(&material), material.alpha_mode() == AlphaMode::Blend);
    let wrap = mapping.wrap;
    let mut textures = Textures { document, material, mapping, max_side, warnings };
    let (color, detail) = (textures.color(tint)?, textures.detail()?);
    let (emission, emission_strength) = textures.emission()?;
    Ok(Material::packed(LinearMaps {
        color,
        detail,
        emission,
        emission_strength,
        wrap,
        is_blended,
    }))
}

impl Textures<'_> {
    /// The albedo, darkened by the occlusion, and the opacity.
    fn color(&mut self, tint: Vec3) -> Result<Image<Vec4>> {
        let material = self.material.clone();
        let colors = color_texture(&material).map(|it| (it.texture(), set_of(&it)));
        let colors = self.read("colour", colors, Content::Color, Vec4::ONE)?;
        let occlusion = material.occlusion_texture().map(|it| (it.texture(), it.tex_coord()));
        let occlusion = self.read("occlusion", occlusion, Content::Data, Vec4::ONE)?;

        let factor = material
            .pbr_specular_glossiness()
            .map_or(material.pbr_metallic_roughness().base_color_factor(), |it| {
                it.diffuse_factor()
            });
        let factor = Vec4::from(factor) * tint.extend(1.0);
        let (mode, cutoff) = (material.alpha_mode(), material.alpha_cutoff().unwrap_or(0.5));
        Ok(self.combine(&colors, &occlusion, |color, occlusion| {
            let color = color * factor;
            (color.truncate() * occlusion.x.sqrt()).extend(match mode {
                AlphaMode::Opaque => 1.0,
                AlphaMode::Mask => f32::from(color.w >= cutoff),
                AlphaMode::Blend => color.w,
            })
        }))
    }

    fn detail(&mut self) -> Result<Image<Vec4>> {
        let material = self.material.clone();
        let pbr = material.pbr_metallic_roughness();
        let normals = material.normal_texture().map(|it| (it.texture(), it.tex_coord()));
        let normals = self.read("normal", normals, Content::Data, Vec4::splat(0.5))?;
        let packed = pbr.metallic_roughness_texture().map(|it| (it.texture(), set_of(&it)));
        let packed = self.read("roughness", packed, Content::Data, Vec4::ONE)?;

        let factors = material
            .pbr_specular_glossiness()
            .map_or(Vec2::new(pbr.roughness_factor(), pbr.metallic_factor()), |it| {
                Vec2::new(1.0 - it.glossiness_factor(), 0.0)
            });
        if material
            .pbr_specular_glossiness()
            .is_some_and(|it| it.specular_glossiness_texture().is_some())
        {
            self.warn("specular-glossiness", "only metallic-roughness textures are read");
        }
        let normal_scale = material.normal_texture().map_or(1.0, |it| it.scale());
        Ok(self.combine(&normals, &packed, |normal, packed| {
            let normal = (normal - 0.5) * normal_scale + 0.5;
            Vec4::new(normal.x, normal.y, packed.y * factors.x, packed.z * factors.y)
        }))
    }

    /// The colour of the glow, and the radiance of white.
    fn emission(&mut self) -> Result<(Image<Vec4>, f32)> {
        let material = self.material.clone();
        let factor = Vec3::from(material.emissive_factor()).max(Vec3::ZERO);
        let strength =
            factor.max_element() * material.emissive_strength().unwrap_or(1.0) * EMISSION_UNIT;
        if strength.is_nan() || strength <= 0.0 {
            return Ok((one_pixel(Vec4::ZERO), 0.0));
        }
        let texture = material.emissive_texture().map(|it| (it.texture(), set_of(&it)));
        // A texture that is left out gives no glow, where the lack of one gives an even glow.
        let missing = if texture.is_some() { Vec4::ZERO } else { Vec4::ONE };
        let hue = (factor / factor.max_element()).extend(1.0);
        let glow = self.read("emission", texture, Content::Color, missing)?;
        Ok((glow.map(|texel| texel * hue), strength.min(MAX_EMISSION)))
    }

    /// Reads a texture, given with its set of texture coordinates. If there is none, or it cannot
    /// be used, the result is one pixel of `missing`.
    fn read(
        &mut self,
        purpose: &str,
        texture: Option<(Texture, u32)>,
        content: Content,
        missing: Vec4,
    ) -> Result<Image<Vec4>> {
        let Some((texture, set)) = texture else { return Ok(one_pixel(missing)) };
        let cause = match texture.source() {
            Some(image) if set == self.mapping.set => {
                let (bytes, path) = self.document.image(image)?;
                return Ok(decode::from_bytes(&bytes, &path, content, self.max_side)?.image);
            }
            Some(_) => "it uses a second set of texture coordinates",
            None => "it has no PNG, JPEG or WebP image",
        };
        self.warn(purpose, cause);
        Ok(one_pixel(missing))
    }

    fn warn(&mut self, purpose: &str, cause: &str) {
        let name = self.material.name().unwrap_or_default();
        self.warnings.push(format!(
            "the {purpose} texture of its material {name:?} is left out, because {cause}"
        ));
    }

    /// Merges two maps, at the larger of their sizes.
    fn combine(
        &self,
        one: &Image<Vec4>,
        other: &Image<Vec4>,
        merge: impl Fn(Vec4, Vec4) -> Vec4 + Sync,
    ) -> Image<Vec4> {
        let wrap = self.mapping.wrap;
        Image::from_uv(one.width.max(other.width), one.height.max(other.height), |uv| {
            merge(mapping::sample(one, uv, wrap), mapping::sample(other, uv, wrap))
        })
    }
}
