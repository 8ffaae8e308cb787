//! Decodes pictures to linear floats, downsampling as it goes so that a large picture is never held
//! at full size as floats. Knows nothing of what a picture is used for.
//!
//! Reads JPEG, PNG, WebP, TIFF, TGA, Radiance and OpenEXR. All but TGA are recognised by their
//! content.

mod checks;
mod downsampler;
mod exr_layer;
mod jpeg;
mod open_exr;
mod picture;
mod radiance;
mod rare_tiff;
mod raster;
mod samples;
#[cfg(test)]
mod tests;

use std::path::Path;

use anyhow::{Result, anyhow};
use checks::MAX_SIDE;
pub use checks::check_memory;
use glam::UVec2;
pub use picture::{Content, Picture};

use super::image::Image;
use crate::files;

pub const EXTENSIONS: &[&str] = &["jpg", "jpeg", "png", "webp", "tif", "tiff", "tga", "exr"];

/// Reads a picture, and halves it until neither side is over `max_side`.
pub fn read(path: &Path, content: Content, max_side: usize) -> Result<Picture> {
    from_bytes(&files::read_asset(path)?, path, content, max_side)
}

/// The width and height in a picture's header, or `None` if that cannot be read.
pub fn size(path: &Path) -> Option<UVec2> {
    let bytes = files::read_asset(path).ok()?;
    if bytes.starts_with(&open_exr::MAGIC) {
        return open_exr::size(&bytes).ok();
    }
    raster::size(&bytes, files::has_extension(path, &["tga"])).ok()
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
        _ if bytes.starts_with(&open_exr::MAGIC) => open_exr::read(bytes, max_side),
        _ => raster::read(bytes, files::has_extension(path, &["tga"]), content, max_side),
    };
    picture.map_err(|cause| anyhow!("{}: {cause}", path.display()))
}
