//! Reads a picture as linear floats, shrinking it on the way so that a large one is never held so.
//!
//! JPEG, PNG, TIFF, TGA, Radiance and OpenEXR. All but TGA are told by their content.

mod checks;
mod open_exr;
mod picture;
mod raster;
mod shrinker;
#[cfg(test)]
mod tests;

use std::path::Path;

use anyhow::{Result, anyhow};
use checks::MOST_PIXELS_A_SIDE;
pub use checks::check_memory;
pub use picture::{Content, Picture};

use super::image::Image;
use crate::files;

pub const EXTENSIONS: &[&str] = &["jpg", "jpeg", "png", "tif", "tiff", "tga", "exr"];
const EXR_MAGIC: [u8; 4] = [0x76, 0x2f, 0x31, 0x01];

/// The picture in a file, halved until neither side is over `most`.
pub fn read(path: &Path, content: Content, most: usize) -> Result<Picture> {
    from_bytes(&files::read_asset(path)?, path, content, most)
}

/// A picture's own bytes, at its own size.
pub fn read_picture(path: &Path) -> Result<Image<[u8; 3]>> {
    Ok(read(path, Content::Data, MOST_PIXELS_A_SIDE)?
        .image
        .map(|pixel| pixel.truncate().to_array().map(super::color::byte)))
}

/// `path` is the name that errors give.
pub fn from_bytes(bytes: &[u8], path: &Path, content: Content, most: usize) -> Result<Picture> {
    let picture = match bytes {
        [] => Err(anyhow!("the file is empty; save or download it again")),
        _ if bytes.starts_with(&EXR_MAGIC) => open_exr::read(bytes, most),
        _ => raster::read(bytes, files::has_extension(path, &["tga"]), content, most),
    };
    picture.map_err(|cause| anyhow!("{}: {cause}", path.display()))
}
