//! Converts the samples from one of the `image` crate's decoders to an upright linear picture.

use anyhow::{Error, Result, anyhow};
use glam::{UVec2, Vec2Swizzles, Vec4};
use image::{ColorType, ImageDecoder, ImageError};

use super::checks::{check_memory, damaged};
use super::downsampler::Downsampler;
use super::picture::{Content, Picture};
use crate::assets::color;

/// How a file's rows lie in the picture. By default they run rightwards, from the top down.
#[derive(Clone, Copy, Default)]
pub struct Orientation {
    /// Whether each row of the file is a column of the picture.
    pub is_transposed: bool,
    pub flips_x: bool,
    pub flips_y: bool,
}

/// A decoder's output: rows of interleaved channels, in native byte order.
pub struct Samples {
    raw: Vec<u8>,
    /// The length of a row, and the number of rows.
    size: UVec2,
    kind: ColorType,
    orientation: Orientation,
    max_side: usize,
}

impl Orientation {
    pub fn upright_size(self, stored: UVec2) -> UVec2 {
        if self.is_transposed { stored.yx() } else { stored }
    }
}

impl Samples {
    pub fn decode(
        decoder: Box<dyn ImageDecoder + '_>,
        orientation: Orientation,
        max_side: usize,
    ) -> Result<Self> {
        let (size, kind) = (UVec2::from(decoder.dimensions()), decoder.color_type());
        let length = decoder.total_bytes() as usize;
        check_memory(
            length + Downsampler::bytes_needed(size.x as usize, size.y as usize, max_side),
        )?;
        let mut raw = vec![0; length];
        decoder.read_image_boxed(&mut raw).map_err(describe)?;
        Ok(Self { raw, size, kind, orientation, max_side })
    }

    pub fn into_picture(self, content: Content) -> Picture {
        // For each integer sample, the table holds its value as a colour and its value as alpha.
        let table = |max_sample: u32| -> Vec<[f32; 2]> {
            let fractions = (0..=max_sample).map(|value| value as f32 / max_sample as f32);
            fractions.map(|fraction| [content.linear(fraction), fraction]).collect()
        };
        match self.kind.bytes_per_pixel() / self.kind.channel_count() {
            1 => {
                let table = table(u8::MAX.into());
                self.downsampled(|[byte]| table[usize::from(byte)])
            }
            2 => {
                let table = table(u16::MAX.into());
                self.downsampled(|bytes| table[usize::from(u16::from_ne_bytes(bytes))])
            }
            _ => self.downsampled(|bytes| [f32::from_ne_bytes(bytes); 2]),
        }
    }

    /// `value` converts a sample's bytes to its value as a colour and its value as alpha.
    fn downsampled<const BYTES: usize>(self, value: impl Fn([u8; BYTES]) -> [f32; 2]) -> Picture {
        let Orientation { is_transposed, flips_x, flips_y } = self.orientation;
        let [width, height] =
            self.orientation.upright_size(self.size).to_array().map(|side| side as usize);
        let mut downsampler = Downsampler::new(width, height, self.max_side);
        let channels = usize::from(self.kind.channel_count());
        let rows = self.raw.as_chunks().0.chunks_exact(self.size.x as usize * channels);
        for (row, samples) in rows.enumerate() {
            for (column, pixel) in samples.chunks_exact(channels).enumerate() {
                let (x, y) = if is_transposed { (row, column) } else { (column, row) };
                downsampler.add(
                    if flips_x { width - 1 - x } else { x },
                    if flips_y { height - 1 - y } else { y },
                    rgba(pixel, &value),
                );
            }
        }
        downsampler.finish()
    }
}

impl Content {
    /// The linear value of an integer sample, given as a fraction of the largest.
    pub(super) fn linear(self, fraction: f32) -> f32 {
        if self == Self::Color { color::decode(fraction) } else { fraction }
    }
}

/// Expands a grey or RGB pixel, with or without alpha. `value` gives a sample's value as a colour
/// and its value as alpha.
#[inline]
pub fn rgba<T: Copy>(pixel: &[T], value: impl Fn(T) -> [f32; 2]) -> Vec4 {
    let color = |channel: usize| value(pixel[if pixel.len() < 3 { 0 } else { channel }])[0];
    let alpha = if pixel.len().is_multiple_of(2) { value(pixel[pixel.len() - 1])[1] } else { 1.0 };
    Vec4::new(color(0), color(1), color(2), alpha)
}

pub fn describe(error: ImageError) -> Error {
    match error {
        ImageError::Unsupported(cause) => {
            anyhow!("this kind of image cannot be read ({cause}); save it as a plain PNG or EXR")
        }
        other => damaged(other),
    }
}
