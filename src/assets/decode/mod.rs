//! Decodes pictures to linear floats, downsampling as it goes so that a large picture is never held
//! at full size as floats. Knows nothing of what a picture is used for.
//!
//! Reads JPEG, PNG, TIFF, TGA, Radiance and OpenEXR. All but TGA are recognised by their content.

mod checks;
mod downsampler;
mod open_exr;
mod picture;
mod raster;
#[cfg(test)]
mod tests;

use std::path::Path;

use anyhow::{Result, anyhow};
use checks::MAX_SIDE;
pub use checks::check_memory;
pub use picture::{Content, Picture};

use super::image::Image;
use crate::files;

pub const EXTENSIONS: &[&str] = &["jpg", "jpeg", "png", "tif", "tiff", "tga", "exr"];
const EXR_MAGIC: [u8; 4] = [0x76, 0x2f, 0x31, 0x01];

/// Reads a picture, and halves it until neither side is over `max_side`.
pub fn read(path: &Path, content: Content, max_side: usize) -> Result<Picture> {
    from_bytes(&files::read_asset(path)?, path, content, max_side)
}

/// Reads a picture at full size as 8-bit RGB, with no conversion of colour space.
pub fn read_picture(path: &Path) -> Result<Image<[u8; 3]>> {
    Ok(read(path, Content::Data, MAX_SIDE)?
        .image
        .map(|pixel| pixel.truncate().to_array().map(super::color::byte)))
}

/// Like [`read`], for a file that is already in memory. `path` is used for its extension and in
/// errors.
pub fn from_bytes(bytes: &[u8], path: &Path, content: Content, max_side: usize) -> Result<Picture> {
    let picture = match bytes {
        [] => Err(anyhow!("the file is empty; save or download it again")),
        _ if bytes.starts_with(&EXR_MAGIC) => open_exr::read(bytes, max_side),
        _ => raster::read(bytes, files::has_extension(path, &["tga"]), content, max_side),
    };
    picture.map_err(|cause| anyhow!("{}: {cause}", path.display()))
}
