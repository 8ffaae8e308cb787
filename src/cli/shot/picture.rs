//! A still as `shot` saves it: in sRGB for PNG and JPEG, and in linear light for OpenEXR.

use std::path::Path;

use anyhow::Result;
use glam::{UVec2, Vec3};
use image::{Rgb32FImage, RgbImage, imageops};

use crate::assets::{Image, save_exr, save_picture};
use crate::files;
use crate::render::Still;

pub struct Picture {
    graded: RgbImage,
    linear: Rgb32FImage,
}

impl Picture {
    pub fn blank(size: UVec2) -> Self {
        Self { graded: RgbImage::new(size.x, size.y), linear: Rgb32FImage::new(size.x, size.y) }
    }

    /// At low quality the scene may have been drawn smaller than the picture, and is then enlarged.
    pub fn of(still: &Still) -> Self {
        let (size, drawn) = (still.picture.size(), still.linear.size());
        let linear = Rgb32FImage::from_fn(size.x, size.y, |x, y| {
            let at = UVec2::new(x, y) * drawn / size;
            still.linear.at(at.x as usize, at.y as usize).to_array().into()
        });
        Self { graded: still.rgb(), linear }
    }

    pub fn paste(&mut self, tile: &Self, corner: UVec2) {
        imageops::replace(&mut self.graded, &tile.graded, corner.x.into(), corner.y.into());
        imageops::replace(&mut self.linear, &tile.linear, corner.x.into(), corner.y.into());
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        if !files::has_extension(path, &["exr"]) {
            return save_picture(path, &self.graded);
        }
        let (width, height) = (self.linear.width() as usize, self.linear.height() as usize);
        let pixels = self.linear.pixels().map(|pixel| Vec3::from(pixel.0)).collect();
        save_exr(path, &Image { width, height, pixels })
    }
}
