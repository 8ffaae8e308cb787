//! The formats that the `image` crate reads.

use std::io::Cursor;

use anyhow::{Result, anyhow, bail, ensure};
use glam::Vec4;
use image::{ImageDecoder, ImageFormat, ImageReader};

use super::shrinker::Shrinker;
use super::{Content, Picture, check_size, damaged};
use crate::assets::color;

pub fn read(bytes: &[u8], may_be_tga: bool, content: Content, most: usize) -> Result<Picture> {
    let format = match image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled) {
        Some(format) => format,
        None if may_be_tga => ImageFormat::Tga,
        None => {
            bail!("not a JPEG, PNG, HDR or EXR image, nor a TIFF or TGA; save it as one of those")
        }
    };
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    // The size is checked here instead, to give a plainer message.
    reader.no_limits();
    let decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = (decoder.dimensions().0 as usize, decoder.dimensions().1 as usize);
    check_size(width, height)?;
    ensure!(format != ImageFormat::Jpeg || has_its_end(bytes), damaged("it has no end"));

    let (kind, length, mut raw) =
        (decoder.color_type(), decoder.total_bytes() as usize, Vec::new());
    raw.try_reserve_exact(length).map_err(|_| {
        anyhow!("there is no memory for its {} MiB; use a smaller size", length >> 20)
    })?;
    raw.resize(length, 0);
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

/// The decoder fills out a JPEG that is cut short with grey. A whole one ends after its last scan.
fn has_its_end(bytes: &[u8]) -> bool {
    let last = |marker: u8| bytes.windows(2).rposition(|pair| pair == [0xff, marker]);
    last(0xd9) > last(0xda)
}
