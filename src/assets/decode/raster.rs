//! The formats that the `image` crate reads.

use std::io::Cursor;

use anyhow::{Result, bail, ensure};
use glam::Vec4;
use image::{ImageDecoder, ImageFormat, ImageReader, Limits};

use super::checks::{check_memory, check_size, damaged};
use super::picture::{Content, Picture};
use super::shrinker::Shrinker;
use crate::assets::color;

const MOST_BESIDE_PIXELS: u64 = 64 << 20;

pub fn read(bytes: &[u8], may_be_tga: bool, content: Content, most: usize) -> Result<Picture> {
    let format = match image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled) {
        Some(format) => format,
        None if may_be_tga => ImageFormat::Tga,
        None => {
            bail!("not a JPEG, PNG, HDR or EXR image, nor a TIFF or TGA; save it as one of those")
        }
    };
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    // The size is checked below, to give a plainer message. A PNG may pack more than its pixels,
    // such as a colour profile, and that is unpacked before its size is known.
    let mut limits = Limits::no_limits();
    limits.max_alloc = (format == ImageFormat::Png).then_some(MOST_BESIDE_PIXELS);
    reader.limits(limits);
    let decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = (decoder.dimensions().0 as usize, decoder.dimensions().1 as usize);
    check_size(width, height)?;
    ensure!(format != ImageFormat::Jpeg || has_its_end(bytes), damaged("it has no end"));

    let (kind, length) = (decoder.color_type(), decoder.total_bytes() as usize);
    check_memory(length + Shrinker::bytes_needed(width, height, most))?;
    let mut raw = vec![0; length];
    decoder.read_image(&mut raw).map_err(damaged)?;

    let (shrinker, channels) = (Shrinker::new(width, height, most), kind.channel_count().into());
    let table = |top: u32| -> Vec<[f32; 2]> {
        let shares = (0..=top).map(|value| value as f32 / top as f32);
        shares
            .map(|share| {
                [if content == Content::Color { color::decode(share) } else { share }, share]
            })
            .collect()
    };
    let samples = Samples { raw, width, channels, shrinker };
    Ok(match kind.bytes_per_pixel() / kind.channel_count() {
        1 => {
            let table = table(u8::MAX.into());
            samples.shrunk(|[byte]| table[usize::from(byte)])
        }
        2 => {
            let table = table(u16::MAX.into());
            samples.shrunk(|bytes| table[usize::from(u16::from_ne_bytes(bytes))])
        }
        _ => samples.shrunk(|bytes| [f32::from_ne_bytes(bytes); 2]),
    })
}

struct Samples {
    raw: Vec<u8>,
    width: usize,
    channels: usize,
    shrinker: Shrinker,
}

impl Samples {
    /// `value` gives a sample's meaning as a colour, and as alpha.
    fn shrunk<const BYTES: usize>(mut self, value: impl Fn([u8; BYTES]) -> [f32; 2]) -> Picture {
        let rows = self.raw.as_chunks().0.chunks_exact(self.width * self.channels);
        for (y, row) in rows.enumerate() {
            for (x, pixel) in row.chunks_exact(self.channels).enumerate() {
                let color =
                    |channel: usize| value(pixel[if pixel.len() < 3 { 0 } else { channel }])[0];
                let alpha =
                    if pixel.len() % 2 == 0 { value(pixel[pixel.len() - 1])[1] } else { 1.0 };
                self.shrinker.add(x, y, Vec4::new(color(0), color(1), color(2), alpha));
            }
        }
        self.shrinker.finish()
    }
}

/// The decoder fills out a JPEG that is cut short with grey. A whole one has its end mark after its
/// first scan. A thumbnail before that has marks of its own, and a phone may add a film after it.
fn has_its_end(bytes: &[u8]) -> bool {
    const SCAN: u8 = 0xda;
    const END: u8 = 0xd9;
    let mut rest = bytes.get(2..).unwrap_or_default();
    loop {
        let skipped = match *rest {
            [0xff, SCAN, ..] => return rest.windows(2).any(|pair| pair == [0xff, END]),
            [0xff, 1..=0xfe, high, low, ..] => 2 + usize::from(u16::from_be_bytes([high, low])),
            [] => return false,
            // Padding between segments.
            _ => 1,
        };
        rest = rest.get(skipped..).unwrap_or_default();
    }
}

#[test]
fn a_jpeg_is_whole_with_a_film_after_it_and_not_with_only_its_thumbnails_end() {
    let mut whole = Cursor::new(Vec::new());
    image::RgbImage::new(64, 64).write_to(&mut whole, ImageFormat::Jpeg).unwrap();
    let (start, rest) = whole.get_ref().split_at(2);
    let thumbnail = [0xff, 0xe1, 0, 6, 0xff, 0xda, 0xff, 0xd9];
    assert!(has_its_end(&[start, &thumbnail, rest, &[1, 0xff, 0xda, 2]].concat()));
    assert!(!has_its_end(&[start, &thumbnail, &rest[..rest.len() - 9]].concat()));
}
