//! Writes a picture as the kind of file that its name says.

use std::io::Cursor;
use std::path::Path;

use anyhow::Result;
use image::codecs::jpeg::JpegEncoder;
use image::{ImageFormat, RgbImage};

use crate::files;

pub fn save_picture(path: &Path, picture: &RgbImage) -> Result<()> {
    let mut bytes = Cursor::new(Vec::new());
    match ImageFormat::from_path(path)? {
        ImageFormat::Jpeg => {
            picture.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, 85))?
        }
        format => picture.write_to(&mut bytes, format)?,
    }
    files::write_atomically(path, bytes.get_ref())
}
