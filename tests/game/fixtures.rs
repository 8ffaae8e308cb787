//! Generates small skies, scans and models for the tests, and measures the pictures that come out.

use std::io::{Cursor, Write};
use std::path::Path;

use glam::Vec3;
use image::{ImageFormat, RgbImage};

/// The flags for a small, quick picture, for tests that are not about its quality.
pub const QUICK: &str = "--blocks 4 --quality low --size 160x90";

/// Writes a blue sky, 256 by 128, with a sun at u = 0.25 and 29.5 degrees up. `replace` may give
/// any pixel another value.
pub fn write_sky(path: &Path, replace: impl Fn(usize, usize) -> Option<f32> + Sync) {
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    let pixel = |x: usize, y: usize| {
        let sun = ((63..=64).contains(&x) && (42..=43).contains(&y)).then_some(9000.0);
        replace(x, y).or(sun).map_or(Vec3::new(0.5, 0.7, 1.2), Vec3::splat)
    };
    if path.extension().is_some_and(|extension| extension == "hdr") {
        image::Rgb32FImage::from_fn(256, 128, |x, y| {
            pixel(x as usize, y as usize).to_array().into()
        })
        .save(path)
        .unwrap();
    } else {
        exr::prelude::write_rgb_file(path, 256, 128, |x, y| <(f32, f32, f32)>::from(pixel(x, y)))
            .unwrap();
    }
}

pub fn write_map(path: &Path, color: [u8; 3]) {
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, map_bytes(path.extension().unwrap().to_str().unwrap(), color)).unwrap();
}

pub fn map_bytes(extension: &str, color: [u8; 3]) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbImage::from_pixel(32, 32, color.into())
        .write_to(&mut bytes, ImageFormat::from_extension(extension).unwrap())
        .unwrap();
    bytes.into_inner()
}

pub fn zipped(files: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A glTF of an upright square, and the PNG that it calls `texture`: magenta above and clear below.
pub fn model(texture: &str) -> (String, Vec<u8>) {
    let corners = [[0, 0], [1, 0], [1, 1], [0, 0], [1, 1], [0, 1]]
        .map(|[x, y]| [x as f32 * 1.5, y as f32 * 1.5, 0.0, x as f32, 1.0 - y as f32]);
    let data =
        base64::Engine::encode(&base64::prelude::BASE64_STANDARD, bytemuck::bytes_of(&corners));
    let gltf = serde_json::json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
        "materials": [{"alphaMode": "MASK", "doubleSided": true, "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "metallicFactor": 0}}],
        "textures": [{"source": 0}],
        "images": [{"uri": texture}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3", "min": [0, 0, 0], "max": [1.5, 1.5, 0]},
            {"bufferView": 0, "byteOffset": 12, "componentType": 5126, "count": 6, "type": "VEC2"},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 120, "byteStride": 20}],
        "buffers": [{"byteLength": 120, "uri": format!("data:application/octet-stream;base64,{data}")}],
    });
    let mut png = Cursor::new(Vec::new());
    image::RgbaImage::from_fn(32, 32, |_, y| {
        if y < 16 { [255, 0, 255, 255] } else { [0, 255, 0, 0] }.into()
    })
    .write_to(&mut png, ImageFormat::Png)
    .unwrap();
    (gltf.to_string(), png.into_inner())
}

/// Writes [`model`] into `folder` as `sign.gltf`, with its texture.
pub fn write_prop(folder: &Path) {
    let (gltf, png) = model("a%20leaf.png");
    std::fs::create_dir_all(folder).unwrap();
    std::fs::write(folder.join("sign.gltf"), gltf).unwrap();
    std::fs::write(folder.join("a leaf.png"), png).unwrap();
}

pub fn pixels(path: &Path) -> Vec<Vec3> {
    image::open(path)
        .unwrap()
        .to_rgb8()
        .pixels()
        .map(|pixel| Vec3::from(pixel.0.map(f32::from)))
        .collect()
}

pub fn mean(pixels: &[Vec3]) -> Vec3 {
    pixels.iter().sum::<Vec3>() / pixels.len() as f32
}

/// The mean absolute difference of a channel, from 0 to 255.
pub fn difference(one: &[Vec3], other: &[Vec3]) -> f32 {
    one.iter().zip(other).map(|(a, b)| (a - b).abs().element_sum() / 3.0).sum::<f32>()
        / one.len() as f32
}

/// Asserts that the picture is not black, white or one flat colour.
#[track_caller]
pub fn assert_is_a_picture(path: &Path) {
    let pixels = pixels(path);
    let (level, contrast) = (
        mean(&pixels).element_sum() / 3.0,
        difference(&pixels, &vec![mean(&pixels); pixels.len()]),
    );
    assert!((15.0..230.0).contains(&level) && contrast > 6.0, "level {level}, contrast {contrast}");
}

/// The colour of a normal map where the surface is flat.
pub const FLAT_NORMAL: [u8; 3] = [128, 128, 255];
