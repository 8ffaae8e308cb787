//! Skies and scans that the tests make for themselves, and what they ask of a picture.

use std::path::Path;

use glam::Vec3;
use image::RgbImage;

/// Small and quick, for tests that are not about the picture's quality.
pub const QUICK: &str = "--blocks 4 --quality low --size 160x90";

/// A blue sky, 256 by 128, with a sun at u = 0.25 and 29.5 degrees up. `spoil` may replace pixels.
pub fn write_sky(path: &Path, spoil: impl Fn(usize, usize) -> Option<f32> + Sync) {
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    let pixel = |x: usize, y: usize| {
        let sun = ((63..=64).contains(&x) && (42..=43).contains(&y)).then_some(9000.0);
        spoil(x, y).or(sun).map_or(Vec3::new(0.5, 0.7, 1.2), Vec3::splat)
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
    RgbImage::from_pixel(32, 32, color.into()).save(path).unwrap();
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

/// The mean difference of a channel, in bytes.
pub fn difference(one: &[Vec3], other: &[Vec3]) -> f32 {
    one.iter().zip(other).map(|(a, b)| (a - b).abs().element_sum() / 3.0).sum::<f32>()
        / one.len() as f32
}

/// Neither black, white nor flat.
#[track_caller]
pub fn assert_is_a_picture(path: &Path) {
    let pixels = pixels(path);
    let (level, contrast) = (
        mean(&pixels).element_sum() / 3.0,
        difference(&pixels, &vec![mean(&pixels); pixels.len()]),
    );
    assert!((15.0..230.0).contains(&level) && contrast > 6.0, "level {level}, contrast {contrast}");
}
