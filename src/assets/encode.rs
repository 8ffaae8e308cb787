//! Encodes pictures as PNG, JPEG or OpenEXR, and saves them.

use std::io::Cursor;
use std::path::Path;

use anyhow::Result;
use image::codecs::jpeg::JpegEncoder;
use image::{ImageFormat, RgbImage};

use super::color;
use super::image::Image;
use crate::files;

/// Saves `picture` in the format that the extension of `path` names.
pub fn save_picture(path: &Path, picture: &RgbImage) -> Result<()> {
    files::write_atomically(path, &encode_picture(picture, ImageFormat::from_path(path)?)?)
}

/// Saves linear light as an OpenEXR file.
pub fn save_exr(path: &Path, image: &Image<glam::Vec3>) -> Result<()> {
    use exr::prelude::{SpecificChannels, Vec2, WritableImage};
    let pixels = SpecificChannels::rgb(|Vec2(x, y)| <(f32, f32, f32)>::from(image.at(x, y)));
    let mut bytes = Cursor::new(Vec::new());
    exr::image::Image::from_channels((image.width, image.height), pixels)
        .write()
        .to_buffered(&mut bytes)?;
    files::write_atomically(path, bytes.get_ref())
}

/// Builds an OpenGL normal map from a detail map, which stores only the normal's x and y.
pub fn normal_map(details: &Image<[u8; 4]>) -> RgbImage {
    details.to_rgb(|[x, y, ..]| {
        let xy = glam::Vec2::new(x.into(), y.into()) / 127.5 - 1.0;
        [x, y, color::byte(0.5 + 0.5 * (1.0 - xy.length_squared()).max(0.0).sqrt())]
    })
}

pub fn encode_picture(picture: &RgbImage, format: ImageFormat) -> Result<Vec<u8>> {
    let mut bytes = Cursor::new(Vec::new());
    match format {
        ImageFormat::Jpeg => {
            picture.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, 85))?
        }
        format => picture.write_to(&mut bytes, format)?,
    }
    Ok(bytes.into_inner())
}
