//! Decodes JPEG, PNG, TIFF, TGA and Radiance pictures with the `image` crate.

use std::io::Cursor;

use anyhow::{Result, bail, ensure};
use glam::Vec4;
use image::{ImageDecoder, ImageFormat, ImageReader, Limits};

use super::checks::{check_memory, check_size, damaged};
use super::downsampler::Downsampler;
use super::picture::{Content, Picture};
use crate::assets::color;

const MAX_PNG_METADATA_BYTES: u64 = 64 << 20;

pub fn read(bytes: &[u8], may_be_tga: bool, content: Content, max_side: usize) -> Result<Picture> {
    let format = match image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled) {
        Some(format) => format,
        None if may_be_tga => ImageFormat::Tga,
        None => {
            bail!("not a JPEG, PNG, HDR or EXR image, nor a TIFF or TGA; save it as one of those")
        }
    };
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    // `check_size` replaces the crate's limits, to give a plainer message. PNG keeps a limit,
    // because its metadata, such as a colour profile, is decompressed before that check.
    let mut limits = Limits::no_limits();
    limits.max_alloc = (format == ImageFormat::Png).then_some(MAX_PNG_METADATA_BYTES);
    reader.limits(limits);
    let decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = (decoder.dimensions().0 as usize, decoder.dimensions().1 as usize);
    check_size(width, height)?;
    ensure!(format != ImageFormat::Jpeg || has_end_marker(bytes), damaged("it has no end"));

    let (kind, length) = (decoder.color_type(), decoder.total_bytes() as usize);
    check_memory(length + Downsampler::bytes_needed(width, height, max_side))?;
    let mut raw = vec![0; length];
    decoder.read_image(&mut raw).map_err(damaged)?;

    let (downsampler, channels) =
        (Downsampler::new(width, height, max_side), kind.channel_count().into());
    // For each integer sample, the table holds its value as a colour and its value as alpha.
    let table = |max_sample: u32| -> Vec<[f32; 2]> {
        let fractions = (0..=max_sample).map(|value| value as f32 / max_sample as f32);
        fractions
            .map(|fraction| {
                [
                    if content == Content::Color { color::decode(fraction) } else { fraction },
                    fraction,
                ]
            })
            .collect()
    };
    let samples = Samples { raw, width, channels, downsampler };
    Ok(match kind.bytes_per_pixel() / kind.channel_count() {
        1 => {
            let table = table(u8::MAX.into());
            samples.downsampled(|[byte]| table[usize::from(byte)])
        }
        2 => {
            let table = table(u16::MAX.into());
            samples.downsampled(|bytes| table[usize::from(u16::from_ne_bytes(bytes))])
        }
        _ => samples.downsampled(|bytes| [f32::from_ne_bytes(bytes); 2]),
    })
}

/// The decoder's output: rows of interleaved channels, in native byte order.
struct Samples {
    raw: Vec<u8>,
    width: usize,
    channels: usize,
    downsampler: Downsampler,
}

impl Samples {
    /// `value` converts a sample's bytes to its value as a colour and its value as alpha.
    fn downsampled<const BYTES: usize>(
        mut self,
        value: impl Fn([u8; BYTES]) -> [f32; 2],
    ) -> Picture {
        let rows = self.raw.as_chunks().0.chunks_exact(self.width * self.channels);
        for (y, row) in rows.enumerate() {
            for (x, pixel) in row.chunks_exact(self.channels).enumerate() {
                let color =
                    |channel: usize| value(pixel[if pixel.len() < 3 { 0 } else { channel }])[0];
                let alpha =
                    if pixel.len() % 2 == 0 { value(pixel[pixel.len() - 1])[1] } else { 1.0 };
                self.downsampler.add(x, y, Vec4::new(color(0), color(1), color(2), alpha));
            }
        }
        self.downsampler.finish()
    }
}

/// Whether a JPEG is complete. The decoder fills a truncated one with grey and reports no error.
///
/// A complete JPEG has an end marker after its first scan. The segments before that scan are
/// skipped, because a thumbnail in one has its own markers. The marker need not be last, because a
/// phone may append a video.
fn has_end_marker(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: u8 = 0xd9;
    let mut rest = bytes.get(2..).unwrap_or_default();
    loop {
        let skipped = match *rest {
            [0xff, START_OF_SCAN, ..] => {
                return rest.windows(2).any(|pair| pair == [0xff, END_OF_IMAGE]);
            }
            [0xff, 1..=0xfe, high, low, ..] => 2 + usize::from(u16::from_be_bytes([high, low])),
            [] => return false,
            // This byte is padding between segments.
            _ => 1,
        };
        rest = rest.get(skipped..).unwrap_or_default();
    }
}

#[test]
fn a_jpeg_may_have_a_video_after_its_end_marker_and_a_thumbnails_marker_does_not_count() {
    let mut whole = Cursor::new(Vec::new());
    image::RgbImage::new(64, 64).write_to(&mut whole, ImageFormat::Jpeg).unwrap();
    let (start, rest) = whole.get_ref().split_at(2);
    let thumbnail = [0xff, 0xe1, 0, 6, 0xff, 0xda, 0xff, 0xd9];
    assert!(has_end_marker(&[start, &thumbnail, rest, &[1, 0xff, 0xda, 2]].concat()));
    assert!(!has_end_marker(&[start, &thumbnail, &rest[..rest.len() - 9]].concat()));
}
