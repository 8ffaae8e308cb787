//! Converts the city's scans, windows, paints and props to glTF's metallic-roughness materials.
//!
//! A building's tint is in its vertex colours, so all the buildings of one scan share a material.

use std::collections::HashMap;
use std::io::Cursor;

use anyhow::Result;
use glam::{Vec2, Vec3};
use gltf::json::extensions::material::{EmissiveStrength, EmissiveStrengthFactor};
use gltf::json::material::{
    AlphaMode, EmissiveFactor, NormalTexture, OcclusionTexture, PbrBaseColorFactor,
    PbrMetallicRoughness, StrengthFactor,
};
use gltf::json::texture::{Sampler, WrappingMode};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Index, Material, Texture, extensions, texture};
use image::{ImageFormat, RgbaImage};
use strum::VariantArray;

use super::glb::GlbBuilder;
use crate::assets::{
    Image, MaterialSlice, Surfaces, WindowSlice, WindowStyle, color, encode_picture, normal_map,
    prop,
};
use crate::frame;

const PAINT_ROUGHNESS: f32 = 0.6;
const GLASS_ROUGHNESS: f32 = 0.06;
/// The reflectance of the glass in a scan that has windows of its own.
const SCANNED_GLASS_MIRROR: f32 = 0.3;
/// The emissive strength of a lamp, and of a scan's emission map.
const GLOW: f32 = 4.0;

/// Adds each material to the file once, when it is first asked for.
pub struct CityMaterials<'a> {
    surfaces: &'a Surfaces,
    table: &'a [frame::Material],
    /// Each layer's material as it was scanned. A look's versions of it use the same textures.
    scanned: HashMap<u8, Material>,
    added: HashMap<Key, Index<Material>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Key {
    /// For a mesh that is coloured by its vertices.
    Paint,
    Lamp([u8; 3]),
    /// An index into the scene's materials.
    Scan(u8),
    /// An index into the styles of window.
    Windows(u8),
}

/// The maps of one material, in the form that glTF has them.
struct Maps {
    /// In sRGB, with the opacity in alpha.
    color: Image<[u8; 4]>,
    /// Occlusion, roughness and metalness.
    packed: Image<[u8; 3]>,
    normals: image::RgbImage,
}

impl<'a> CityMaterials<'a> {
    pub fn new(surfaces: &'a Surfaces, table: &'a [frame::Material]) -> Self {
        Self { surfaces, table, scanned: HashMap::new(), added: HashMap::new() }
    }

    /// The texture coordinates of a point of a face that is `width` wide (m), with v upwards.
    pub fn uv(&self, key: Key, metres: Vec2, width: f32) -> Vec2 {
        match key {
            Key::Scan(index) => {
                let material = self.table[usize::from(index)];
                let size = self.surfaces.layers[usize::from(material.layer)].size;
                Vec2::from_angle(-material.turn).rotate(metres) / material.tile_size(size)
            }
            Key::Windows(style) => {
                let cell = self.surfaces.windows[usize::from(style)].glazing.cell;
                metres / cell.with_x(width / (width / cell.x).round().max(1.0))
            }
            Key::Paint | Key::Lamp(_) => Vec2::ZERO,
        }
    }

    pub fn get(&mut self, glb: &mut GlbBuilder, key: Key) -> Result<Index<Material>> {
        if let Some(&index) = self.added.get(&key) {
            return Ok(index);
        }
        let material = match key {
            Key::Paint => paint("paint".into()),
            Key::Lamp(tint @ [red, green, blue]) => {
                let lamp = paint(format!("lamp #{red:02x}{green:02x}{blue:02x}"));
                glowing(glb, lamp, color::linear(tint), GLOW)
            }
            Key::Scan(index) => self.scan(glb, index)?,
            Key::Windows(index) => {
                let (style, index) =
                    (WindowStyle::VARIANTS[usize::from(index)], usize::from(index));
                let name = format!("{} windows", <&str>::from(style));
                let material = textured(glb, &name, window_maps(&self.surfaces.windows[index]))?;
                Material { alpha_mode: Valid(AlphaMode::Mask), ..material }
            }
        };
        Ok(*self.added.entry(key).or_insert(glb.root.push(material)))
    }

    fn scan(&mut self, glb: &mut GlbBuilder, index: u8) -> Result<Material> {
        let frame::Material { layer, tint, roughness, normal_strength, .. } =
            self.table[usize::from(index)];
        let name = &self.surfaces.catalogue.entry(layer).name;
        if !self.scanned.contains_key(&layer) {
            let slice = &self.surfaces.layers[usize::from(layer)];
            let scanned = textured(glb, name, scan_maps(slice))?;
            self.scanned.insert(layer, with_emission(glb, scanned, slice.emission.first(), GLOW)?);
        }
        let mut material = self.scanned[&layer].clone();
        if index != layer {
            let versions = self.table[..usize::from(index)].iter().filter(|it| it.layer == layer);
            material.name = Some(format!("{name}, edit {}", versions.count()));
        }
        let pbr = &mut material.pbr_metallic_roughness;
        pbr.base_color_factor = PbrBaseColorFactor(color::linear(tint).extend(1.0).into());
        pbr.roughness_factor = StrengthFactor(roughness.min(1.0));
        material.normal_texture.iter_mut().for_each(|map| map.scale = normal_strength);
        Ok(material)
    }
}

pub fn add_prop_material(
    glb: &mut GlbBuilder,
    name: &str,
    source: &prop::Material,
) -> Result<Index<Material>> {
    let (first_texture, details) = (glb.root.textures.len(), &source.detail[0]);
    let packed = details.map(|[.., roughness, metal]| [255, roughness, metal]);
    let maps = Maps { color: source.color[0].clone(), packed, normals: normal_map(details) };
    let material = Material {
        alpha_mode: Valid(if source.is_blended { AlphaMode::Blend } else { AlphaMode::Mask }),
        double_sided: true,
        ..textured(glb, name, maps)?
    };
    let emission =
        source.emission.first().filter(|map| map.pixels.iter().any(|it| it[..3] != [0; 3]));
    let material = with_emission(glb, material, emission, source.emission_strength)?;

    let [wrap_s, wrap_t] = source.wrap.map(|wrap| {
        Valid(match wrap {
            prop::Wrap::Repeat => WrappingMode::Repeat,
            prop::Wrap::Mirror => WrappingMode::MirroredRepeat,
            prop::Wrap::Clamp => WrappingMode::ClampToEdge,
        })
    });
    let sampler = glb.root.push(Sampler { wrap_s, wrap_t, ..Sampler::default() });
    glb.root.textures[first_texture..].iter_mut().for_each(|it| it.sampler = Some(sampler));
    Ok(glb.root.push(material))
}

fn scan_maps(layer: &MaterialSlice) -> Maps {
    let (colors, details) = (&layer.color[0], &layer.detail[0]);
    let texels = Image::from_fn(colors.width, colors.height, |x, y| {
        let ([red, green, blue, glass], [.., roughness, occlusion]) =
            (colors.at(x, y), details.at(x, y));
        let packed = [occlusion, roughness, layer.extra.first().map_or(0, |map| map.at(x, y)[0])];
        with_glass(color::linear([red, green, blue]), packed, glass, SCANNED_GLASS_MIRROR)
    });
    Maps {
        color: texels.map(|it| it.0),
        packed: texels.map(|it| it.1),
        normals: normal_map(details),
    }
}

/// The maps are cut out wherever the wall shows.
fn window_maps(style: &WindowSlice) -> Maps {
    let (colors, details) = (&style.color[0], &style.detail[0]);
    let texels = Image::from_fn(colors.width, colors.height, |x, y| {
        let ([red, green, blue, glass], [.., roughness, wall]) =
            (colors.at(x, y), details.at(x, y));
        let paint = Vec3::from([red, green, blue].map(f32::from)) / 255.0;
        let (mut color, packed) =
            with_glass(paint, [255, roughness, 0], glass, style.glazing.mirror);
        color[3] = if wall < 64 { u8::MAX } else { 0 };
        (color, packed)
    });
    Maps {
        color: texels.map(|it| it.0),
        packed: texels.map(|it| it.1),
        normals: normal_map(details),
    }
}

/// Core glTF has no window shading, so glass is written as it looks by day: a smooth surface that is
/// more metallic the more it reflects.
fn with_glass(albedo: Vec3, packed: [u8; 3], glass: u8, mirror: f32) -> ([u8; 4], [u8; 3]) {
    let glass = f32::from(glass) / 255.0;
    let pane = Vec3::new(0.02, 0.03, 0.04) + Vec3::new(0.6, 0.85, 1.0) * mirror;
    let albedo = color::encode_with_alpha(albedo.lerp(pane, glass), 1.0);
    let pane = Vec3::new(1.0, GLASS_ROUGHNESS, (3.0 * mirror).min(1.0));
    let packed = (Vec3::from(packed.map(f32::from)) / 255.0).lerp(pane, glass);
    (albedo, packed.to_array().map(color::byte))
}

fn paint(name: String) -> Material {
    let pbr_metallic_roughness = PbrMetallicRoughness {
        metallic_factor: StrengthFactor(0.0),
        roughness_factor: StrengthFactor(PAINT_ROUGHNESS),
        ..Default::default()
    };
    Material { name: Some(name), pbr_metallic_roughness, ..Default::default() }
}

fn textured(
    glb: &mut GlbBuilder,
    name: &str,
    Maps { color, packed, normals }: Maps,
) -> Result<Material> {
    let color = add_color_map(glb, format!("{name} colour"), &color)?;
    let packed =
        add_jpeg(glb, format!("{name} occlusion, roughness, metal"), &packed.to_rgb(|it| it))?;
    let normals = add_jpeg(glb, format!("{name} normal"), &normals)?;
    Ok(Material {
        name: Some(name.into()),
        pbr_metallic_roughness: PbrMetallicRoughness {
            base_color_texture: Some(info(color)),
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
        occlusion_texture: Some(OcclusionTexture {
            index: packed,
            strength: StrengthFactor(1.0),
            tex_coord: 0,
            extensions: None,
            extras: Default::default(),
        }),
        ..Default::default()
    })
}

fn with_emission(
    glb: &mut GlbBuilder,
    material: Material,
    map: Option<&Image<[u8; 4]>>,
    strength: f32,
) -> Result<Material> {
    let Some(map) = map else { return Ok(material) };
    let texture = add_color_map(
        glb,
        format!("{} emission", material.name.as_deref().unwrap_or_default()),
        map,
    )?;
    Ok(Material {
        emissive_texture: Some(info(texture)),
        ..glowing(glb, material, Vec3::ONE, strength)
    })
}

fn glowing(glb: &mut GlbBuilder, material: Material, color: Vec3, strength: f32) -> Material {
    glb.use_extension("KHR_materials_emissive_strength");
    let emissive_strength =
        Some(EmissiveStrength { emissive_strength: EmissiveStrengthFactor(strength) });
    let extensions =
        Some(extensions::material::Material { emissive_strength, ..Default::default() });
    Material { emissive_factor: EmissiveFactor(color.into()), extensions, ..material }
}

fn info(index: Index<Texture>) -> texture::Info {
    texture::Info { index, tex_coord: 0, extensions: None, extras: Default::default() }
}

/// A map that is not opaque is a PNG, because JPEG has no alpha.
fn add_color_map(
    glb: &mut GlbBuilder,
    name: String,
    map: &Image<[u8; 4]>,
) -> Result<Index<Texture>> {
    if map.pixels.iter().all(|texel| texel[3] == u8::MAX) {
        return add_jpeg(glb, name, &map.to_rgb(|[red, green, blue, _]| [red, green, blue]));
    }
    let mut png = Cursor::new(Vec::new());
    RgbaImage::from_fn(map.width as u32, map.height as u32, |x, y| {
        map.at(x as usize, y as usize).into()
    })
    .write_to(&mut png, ImageFormat::Png)?;
    Ok(glb.add_texture(name, png.get_ref(), ImageFormat::Png))
}

fn add_jpeg(
    glb: &mut GlbBuilder,
    name: String,
    picture: &image::RgbImage,
) -> Result<Index<Texture>> {
    Ok(glb.add_texture(name, &encode_picture(picture, ImageFormat::Jpeg)?, ImageFormat::Jpeg))
}
