//! Converts the city's surfaces and the props' materials to glTF's metallic-roughness materials.

use std::collections::HashMap;
use std::io::Cursor;

use anyhow::Result;
use glam::Vec2;
use gltf::json::material::{
    AlphaMode, NormalTexture, OcclusionTexture, PbrBaseColorFactor, PbrMetallicRoughness,
    StrengthFactor,
};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Index, Material, Texture, texture};
use image::{ImageFormat, RgbImage, RgbaImage};

use super::glb::GlbBuilder;
use crate::assets::{Image, MaterialSlice, Surfaces, color, encode_picture, normal_map, prop};

const PAINT_ROUGHNESS: f32 = 0.6;
const GLASS_ROUGHNESS: f32 = 0.06;

/// Adds each of the city's materials to the file once, when it is first asked for.
pub struct CityMaterials<'a> {
    surfaces: &'a Surfaces,
    /// Each layer's material before it is tinted. All its tints use the same textures.
    untinted: HashMap<u16, Material>,
    /// The key is the layer and the tint.
    tinted: HashMap<(u16, [u8; 3]), Index<Material>>,
    paint: Option<Index<Material>>,
}

impl<'a> CityMaterials<'a> {
    pub fn new(surfaces: &'a Surfaces) -> Self {
        Self { surfaces, untinted: HashMap::new(), tinted: HashMap::new(), paint: None }
    }

    /// The width and height that one tile of `layer`'s textures covers (m).
    pub fn tile_size(&self, layer: u16) -> Vec2 {
        self.surfaces.layers[usize::from(layer)].size
    }

    /// The material of every mesh that is coloured by its vertices.
    pub fn paint(&mut self, glb: &mut GlbBuilder) -> Index<Material> {
        *self.paint.get_or_insert_with(|| {
            glb.root.push(Material {
                name: Some("paint".into()),
                pbr_metallic_roughness: PbrMetallicRoughness {
                    metallic_factor: StrengthFactor(0.0),
                    roughness_factor: StrengthFactor(PAINT_ROUGHNESS),
                    ..Default::default()
                },
                ..Default::default()
            })
        })
    }

    pub fn of_layer(
        &mut self,
        glb: &mut GlbBuilder,
        layer: u16,
        tint: [u8; 3],
    ) -> Result<Index<Material>> {
        if let Some(&index) = self.tinted.get(&(layer, tint)) {
            return Ok(index);
        }
        let mut material = match self.untinted.get(&layer) {
            Some(material) => material.clone(),
            None => untinted_material(
                glb,
                &self.surfaces.layers[usize::from(layer)],
                &self.surfaces.catalogue.names[usize::from(layer)],
            )?,
        };
        self.untinted.insert(layer, material.clone());
        material.pbr_metallic_roughness.base_color_factor =
            PbrBaseColorFactor(color::linear(tint).extend(1.0).into());
        Ok(*self.tinted.entry((layer, tint)).or_insert(glb.root.push(material)))
    }
}

pub fn add_prop_material(
    glb: &mut GlbBuilder,
    material: &prop::Material,
) -> Result<Index<Material>> {
    let (colors, details) = (&material.color[0], &material.detail[0]);
    // The colour map is a PNG because its alpha holds the cut-out.
    let mut png = Cursor::new(Vec::new());
    RgbaImage::from_fn(colors.width as u32, colors.height as u32, |x, y| {
        colors.at(x as usize, y as usize).into()
    })
    .write_to(&mut png, ImageFormat::Png)?;
    let albedo = glb.add_texture(png.get_ref(), ImageFormat::Png);
    let packed = add_jpeg(glb, &details.to_rgb(|[.., roughness, metal]| [255, roughness, metal]))?;
    let normals = add_jpeg(glb, &normal_map(details))?;
    Ok(glb.root.push(Material {
        alpha_mode: Valid(AlphaMode::Mask),
        double_sided: true,
        ..textured_material("prop", albedo, packed, normals)
    }))
}

/// Adds a layer's textures, and returns a material that uses them. Core glTF has no window shading,
/// so glass is written as a smooth surface that is more metallic the more it reflects.
fn untinted_material(glb: &mut GlbBuilder, layer: &MaterialSlice, name: &str) -> Result<Material> {
    let (colors, details) = (&layer.color[0], &layer.detail[0]);
    let glass_metalness = (3.0 * layer.glazing.mirror).min(1.0);
    let packed = Image::from_fn(colors.width, colors.height, |x, y| {
        let [.., roughness, occlusion] = details.at(x, y);
        let metal = layer.metal.first().map_or(0, |map| map.at(x, y));
        let glass = f32::from(colors.at(x, y)[3]) / 255.0;
        let mixed = |wall: u8, pane: f32| {
            color::byte(f32::from(wall) / 255.0 * (1.0 - glass) + pane * glass)
        };
        [mixed(occlusion, 1.0), mixed(roughness, GLASS_ROUGHNESS), mixed(metal, glass_metalness)]
    });
    let packed = add_jpeg(glb, &packed.to_rgb(|texel| texel))?;
    let albedo = add_jpeg(glb, &layer.albedo().to_rgb(color::encode))?;
    let normals = add_jpeg(glb, &normal_map(details))?;
    Ok(Material {
        occlusion_texture: Some(OcclusionTexture {
            index: packed,
            strength: StrengthFactor(1.0),
            tex_coord: 0,
            extensions: None,
            extras: Default::default(),
        }),
        ..textured_material(name, albedo, packed, normals)
    })
}

/// `packed` has roughness in green and metalness in blue.
fn textured_material(
    name: &str,
    albedo: Index<Texture>,
    packed: Index<Texture>,
    normals: Index<Texture>,
) -> Material {
    let info =
        |index| texture::Info { index, tex_coord: 0, extensions: None, extras: Default::default() };
    Material {
        name: Some(name.into()),
        pbr_metallic_roughness: PbrMetallicRoughness {
            base_color_texture: Some(info(albedo)),
            metallic_roughness_texture: Some(info(packed)),
            ..Default::default()
        },
        normal_texture: Some(NormalTexture {
            index: normals,
            scale: 1.0,
            tex_coord: 0,
            extensions: None,
            extras: Default::default(),
        }),
        ..Default::default()
    }
}

fn add_jpeg(glb: &mut GlbBuilder, picture: &RgbImage) -> Result<Index<Texture>> {
    Ok(glb.add_texture(&encode_picture(picture, ImageFormat::Jpeg)?, ImageFormat::Jpeg))
}
