//! Decodes OpenEXR pictures, one block at a time.

use std::io::Cursor;

use anyhow::{Error, Result, anyhow, ensure};
use exr::block::reader::ChunksReader;
use exr::image::read::layers::ChannelsReader;
use exr::prelude::{MetaData, ReadChannels, ReadSpecificChannel, Vec2};
use glam::{UVec2, Vec4};

use super::checks::{check_memory, check_size, damaged, unsupported};
use super::downsampler::Downsampler;
use super::exr_layer::Layer;
use super::picture::Picture;

pub const MAGIC: [u8; 4] = [0x76, 0x2f, 0x31, 0x01];

/// The size of the display window.
pub fn size(bytes: &[u8]) -> Result<UVec2> {
    let headers = MetaData::read_from_buffered(bytes, false).map_err(describe)?.headers;
    let header = headers.first().ok_or_else(|| damaged("it has no header"))?;
    let Vec2(width, height) = header.shared_attributes.display_window.size;
    check_size(width, height).map(|()| UVec2::new(width as u32, height as u32))
}

/// Reads the display window. Stored pixels outside it are cropped, and the rest of it is black.
pub fn read(bytes: &[u8], max_side: usize) -> Result<Picture> {
    let headers = MetaData::read_from_buffered(bytes, false).map_err(describe)?.headers;
    for header in &headers {
        check_size(header.layer_size.0, header.layer_size.1)?;
        ensure!(
            header.channels.list.iter().all(|channel| channel.sampling.area() == 1),
            "its colour is subsampled, which cannot be read; save it as an RGB EXR"
        );
        ensure!(!header.deep, unsupported("deep pixels"));
    }
    let Layer { part, channels } = Layer::choose(&headers)?;
    let (header, is_grey) = (&headers[part], channels.len() == 1);
    let window = header.shared_attributes.display_window;
    let Vec2(width, height) = window.size;
    check_size(width, height)?;
    check_memory(Downsampler::bytes_needed(width, height, max_side))?;

    let origin = header.own_attributes.layer_position;
    let in_window = |at: usize, origin: i32, start: i32, length: usize| {
        let shifted = at as i64 + i64::from(origin) - i64::from(start);
        usize::try_from(shifted).ok().filter(|&at| at < length)
    };
    // The reader needs three names. A channel that the file lacks reads as zero.
    let name = |index: usize, absent: &str| channels.get(index).cloned().unwrap_or(absent.into());
    let wanted = exr::prelude::read()
        .no_deep_data()
        .largest_resolution_level()
        .specific_channels()
        .required(name(0, "no red"))
        .optional(name(1, "no green"), 0.0)
        .optional(name(2, "no blue"), 0.0)
        .collect_pixels(
            |_, _| Downsampler::new(width, height, max_side),
            |downsampler, at, (red, green, blue): (f32, f32, f32)| {
                let [green, blue] = if is_grey { [red; 2] } else { [green, blue] };
                if let Some(x) = in_window(at.0, origin.0, window.position.0, width)
                    && let Some(y) = in_window(at.1, origin.1, window.position.1, height)
                {
                    downsampler.add(x, y, Vec4::new(red, green, blue, 1.0));
                }
            },
        );

    // The crate's own layer readers cannot be told which part of a file to take.
    let file = exr::block::read(Cursor::new(bytes), false).map_err(describe)?;
    let mut reader = wanted.create_channels_reader(header).map_err(describe)?;
    let chunks = file
        .filter_chunks(false, |_, tile, block| block.layer == part && reader.filter_block(tile))
        .map_err(describe)?;
    let finished = chunks.decompress_parallel(false, |_, block| {
        if block.index.layer != part {
            return Err(exr::error::Error::Invalid("a block is in the wrong part".into()));
        }
        reader.read_block(header, block)
    });
    finished.map_err(describe)?;
    Ok(reader.into_channels().pixels.finish())
}

fn describe(error: exr::error::Error) -> Error {
    match error {
        exr::error::Error::NotSupported(feature) => {
            anyhow!("this kind of EXR cannot be read ({feature}); save it as a plain RGB EXR")
        }
        other => damaged(other),
    }
}
