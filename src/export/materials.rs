//! The painted surfaces and the props' materials, as glTF's metal and roughness.

use std::collections::HashMap;
use std::io::Cursor;

use anyhow::Result;
use glam::Vec2;
use image::{ImageFormat, RgbImage, RgbaImage};
use serde_json::{Value, json};

use super::Glb;
use crate::assets::{Image, MaterialSlice, Surfaces, color, encode_picture, normal_map, prop};

pub struct Materials<'a> {
    surfaces: &'a Surfaces,
    /// Each layer's material before it is tinted.
    untinted: HashMap<u16, Value>,
    tinted: HashMap<(u16, [u8; 3]), usize>,
    paint: Option<usize>,
}

impl<'a> Materials<'a> {
    pub fn new(surfaces: &'a Surfaces) -> Self {
        Self { surfaces, untinted: HashMap::new(), tinted: HashMap::new(), paint: None }
    }

    /// What one repeat of `layer` covers (m).
    pub fn repeat(&self, layer: u16) -> Vec2 {
        self.surfaces.layers[usize::from(layer)].size
    }

    /// For a mesh whose vertices have its colours.
    pub fn paint(&mut self, glb: &mut Glb) -> usize {
        *self.paint.get_or_insert_with(|| glb.add("materials", json!({"name": "paint", "pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": 0.6}})))
    }

    pub fn of_layer(&mut self, glb: &mut Glb, layer: u16, tint: [u8; 3]) -> Result<usize> {
        if let Some(&index) = self.tinted.get(&(layer, tint)) {
            return Ok(index);
        }
        let mut material = match self.untinted.get(&layer) {
            Some(material) => material.clone(),
            None => untinted(
                glb,
                &self.surfaces.layers[usize::from(layer)],
                &self.surfaces.catalogue.names[usize::from(layer)],
            )?,
        };
        self.untinted.insert(layer, material.clone());
        material["pbrMetallicRoughness"]["baseColorFactor"] =
            json!(color::linear(tint).extend(1.0));
        Ok(*self.tinted.entry((layer, tint)).or_insert(glb.add("materials", material)))
    }
}

/// Glass is smooth, and is metal as far as it is a mirror.
fn untinted(glb: &mut Glb, layer: &MaterialSlice, name: &str) -> Result<Value> {
    let (colors, details) = (&layer.color[0], &layer.detail[0]);
    let packed = Image::from_fn(colors.width, colors.height, |x, y| {
        let ([.., roughness, occlusion], glass) =
            (details.at(x, y), f32::from(colors.at(x, y)[3]) / 255.0);
        let mixed = |wall: u8, pane: f32| {
            color::byte(f32::from(wall) / 255.0 * (1.0 - glass) + pane * glass)
        };
        [
            mixed(occlusion, 1.0),
            mixed(roughness, 0.06),
            mixed(
                layer.metal.first().map_or(0, |map| map.at(x, y)),
                (3.0 * layer.glazing.mirror).min(1.0),
            ),
        ]
    });
    let (packed, albedo) = (
        jpeg(glb, &packed.to_rgb(|texel| texel))?,
        jpeg(glb, &layer.albedo().to_rgb(color::encode))?,
    );
    Ok(json!({
        "name": name,
        "pbrMetallicRoughness": {"baseColorTexture": albedo, "metallicRoughnessTexture": packed},
        "occlusionTexture": packed,
        "normalTexture": jpeg(glb, &normal_map(details))?,
    }))
}

pub fn of_prop(glb: &mut Glb, material: &prop::Material) -> Result<usize> {
    let (colors, details, mut png) =
        (&material.color[0], &material.detail[0], Cursor::new(Vec::new()));
    RgbaImage::from_fn(colors.width as u32, colors.height as u32, |x, y| {
        colors.at(x as usize, y as usize).into()
    })
    .write_to(&mut png, ImageFormat::Png)?;
    let material = json!({
        "name": "prop",
        "alphaMode": "MASK",
        "doubleSided": true,
        "pbrMetallicRoughness": {
            "baseColorTexture": glb.texture(png.get_ref(), ImageFormat::Png),
            "metallicRoughnessTexture": jpeg(glb, &details.to_rgb(|[.., roughness, metal]| [255, roughness, metal]))?,
        },
        "normalTexture": jpeg(glb, &normal_map(details))?,
    });
    Ok(glb.add("materials", material))
}

fn jpeg(glb: &mut Glb, picture: &RgbImage) -> Result<Value> {
    Ok(glb.texture(&encode_picture(picture, ImageFormat::Jpeg)?, ImageFormat::Jpeg))
}
