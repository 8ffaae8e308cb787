//! How a material's textures lie on its meshes. All of them follow its main texture: the colour
//! texture, if it has one.

use glam::{Affine2, Vec2, Vec4};
use gltf::texture::{Info, WrappingMode};
use serde::{Deserialize, Serialize};

use crate::assets::image::Image;

/// What a texture shows where a texture coordinate is outside 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Wrap {
    #[default]
    Repeat,
    Mirror,
    Clamp,
}

#[derive(Default)]
pub struct Mapping {
    /// The index of the set of texture coordinates.
    pub set: u32,
    pub transform: Affine2,
    /// Along u and along v.
    pub wrap: [Wrap; 2],
}

impl Mapping {
    pub fn of(material: &gltf::Material) -> Self {
        let main = color_texture(material)
            .or(material.emissive_texture())
            .or(material.pbr_metallic_roughness().metallic_roughness_texture());
        let Some(main) = main else {
            return material.normal_texture().map_or_else(Self::default, |it| Self {
                set: it.tex_coord(),
                wrap: wrap_of(&it.texture()),
                ..Self::default()
            });
        };
        let transform = main.texture_transform().map_or(Affine2::IDENTITY, |it| {
            Affine2::from_scale_angle_translation(
                it.scale().into(),
                -it.rotation(),
                it.offset().into(),
            )
        });
        Self { set: set_of(&main), transform, wrap: wrap_of(&main.texture()) }
    }
}

/// The set of texture coordinates that a texture asks for.
pub fn set_of(texture: &Info) -> u32 {
    texture.texture_transform().and_then(|it| it.tex_coord()).unwrap_or(texture.tex_coord())
}

pub fn color_texture<'a>(material: &gltf::Material<'a>) -> Option<Info<'a>> {
    material
        .pbr_specular_glossiness()
        .and_then(|specular_glossiness| specular_glossiness.diffuse_texture())
        .or(material.pbr_metallic_roughness().base_color_texture())
}

/// Samples `image` between 0 and 1. Only a repeating texture blends with its opposite edge.
pub fn sample(image: &Image<Vec4>, uv: Vec2, wrap: [Wrap; 2]) -> Vec4 {
    let margin = Vec2::from(wrap.map(|it| if it == Wrap::Repeat { 0.0 } else { 0.5 }))
        / image.size().as_vec2();
    image.sample(uv.clamp(margin, 1.0 - margin))
}

fn wrap_of(texture: &gltf::Texture) -> [Wrap; 2] {
    [texture.sampler().wrap_s(), texture.sampler().wrap_t()].map(|mode| match mode {
        WrappingMode::Repeat => Wrap::Repeat,
        WrappingMode::MirroredRepeat => Wrap::Mirror,
        WrappingMode::ClampToEdge => Wrap::Clamp,
    })
}
