//! Reads a picture as linear floats, shrinking it on the way so that a large one is never held so.
//!
//! JPEG, PNG, TIFF, TGA, Radiance and OpenEXR. All but TGA are told by their content.

mod open_exr;
mod raster;
mod shrinker;
#[cfg(test)]
mod tests;

use std::fmt::Display;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use glam::{UVec2, Vec4};

use super::Image;
use crate::files;

pub const EXTENSIONS: &[&str] = &["jpg", "jpeg", "png", "tif", "tiff", "tga", "exr"];
const MOST_PIXELS_A_SIDE: usize = 16_384;
/// Room for what [`check_memory`]'s callers do not count: row buffers and thread stacks (bytes).
const MEMORY_MARGIN: usize = 32 << 20;
const EXR_MAGIC: [u8; 4] = [0x76, 0x2f, 0x31, 0x01];

pub struct Picture {
    /// Red, green, blue and alpha.
    pub image: Image<Vec4>,
    /// As it is in the file, like `peak`.
    pub size: UVec2,
    /// The largest finite value of a colour.
    pub peak: f32,
}

/// What the whole numbers of a file stand for. Floats are always linear.
#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    /// In sRGB.
    Color,
    Data,
}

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

fn check_size(width: usize, height: usize) -> Result<()> {
    ensure!(
        width.min(height) > 0 && width.max(height) <= MOST_PIXELS_A_SIDE,
        "it is {width} by {height} pixels, and a side must be from 1 to {MOST_PIXELS_A_SIDE}; resize it"
    );
    Ok(())
}

/// Fails if `bytes` more cannot be allocated now. An ordinary allocation that fails aborts the
/// process, so loaders call this with their peak need before they start on a large image.
pub fn check_memory(bytes: usize) -> Result<()> {
    let mut probe = Vec::<u8>::new();
    let reserved = probe.try_reserve_exact(bytes + MEMORY_MARGIN);
    // Without this, the optimiser may remove the unused allocation and assume that it succeeded.
    std::hint::black_box(&mut probe);
    reserved.map_err(|_| {
        anyhow!("there is no memory for the {} MiB that it needs; use a smaller size", bytes >> 20)
    })
}

fn damaged(cause: impl Display) -> anyhow::Error {
    anyhow!("the image is damaged or cut short ({cause}); save or download it again")
}
