//! Reads JPEG, PNG, Radiance and OpenEXR files as linear floats. The format is told by content.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufRead, BufReader, Seek};
use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};
use exr::prelude::{MetaData, ReadChannels, ReadLayers};
use glam::Vec3;
use image::{DynamicImage, ImageDecoder, ImageReader};

use super::{Image, color};
use crate::files;

const MOST_PIXELS_A_SIDE: usize = 16_384;
const EXR_MAGIC: [u8; 4] = [0x76, 0x2f, 0x31, 0x01];

/// What the whole numbers of a file stand for. Floats are always linear.
#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    /// In sRGB.
    Color,
    Data,
}

pub fn read(path: &Path, content: Content) -> Result<Image<Vec3>> {
    let mut file = BufReader::new(files::open(path)?);
    let start = file.fill_buf().map_err(|error| files::describe(path, &error))?;
    let image = match start {
        [] => Err(anyhow!("the file is empty; save or download it again")),
        _ if start.starts_with(&EXR_MAGIC) => read_exr(file),
        _ => read_other(file, content),
    };
    image.map_err(|cause| anyhow!("{}: {cause}", path.display()))
}

fn read_other(file: BufReader<File>, content: Content) -> Result<Image<Vec3>> {
    let mut reader = ImageReader::new(file).with_guessed_format()?;
    ensure!(
        reader.format().is_some_and(|format| format.reading_enabled()),
        "not a JPEG, PNG, HDR or EXR image; save it as one of those"
    );
    // The size is checked here instead, to give a plainer message.
    reader.no_limits();
    let decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = (decoder.dimensions().0 as usize, decoder.dimensions().1 as usize);
    check_size(width, height)?;
    Ok(match DynamicImage::from_decoder(decoder).map_err(damaged)? {
        DynamicImage::ImageRgb32F(floats) => {
            Image { width, height, pixels: bytemuck::cast_slice(floats.as_raw()).to_vec() }
        }
        whole => {
            let shares = (0..=u16::MAX).map(|value| f32::from(value) / f32::from(u16::MAX));
            let table: Vec<f32> = match content {
                Content::Color => shares.map(color::decode).collect(),
                Content::Data => shares.collect(),
            };
            let whole = whole.into_rgb16();
            Image::from_fn(width, height, |x, y| {
                whole.get_pixel(x as u32, y as u32).0.map(|value| table[usize::from(value)]).into()
            })
        }
    })
}

fn read_exr(mut file: BufReader<File>) -> Result<Image<Vec3>> {
    for header in MetaData::read_from_buffered(&mut file, false).map_err(damaged)?.headers {
        check_size(header.layer_size.0, header.layer_size.1)?;
        if header.channels.list.iter().any(|channel| channel.sampling.area() != 1) {
            bail!("its colour is subsampled, which cannot be read; save it as an RGB EXR");
        }
    }
    file.rewind()?;
    let flat = exr::prelude::read().no_deep_data().largest_resolution_level().all_channels();
    let layer =
        flat.first_valid_layer().all_attributes().from_buffered(file).map_err(damaged)?.layer_data;

    // A render's channels carry their pass's name, as in `Combined.R`. Grey has one channel.
    let channels = &layer.channel_data.list;
    let named = |name: &str| {
        channels.iter().find(|channel| channel.name.to_string().rsplit('.').next() == Some(name))
    };
    let grey = named("Y").or(channels.last()).ok_or_else(|| damaged("it has no channels"))?;
    let rgb = ["R", "G", "B"].map(|name| &named(name).unwrap_or(grey).sample_data);
    let width = layer.size.0;
    Ok(Image::from_fn(width, layer.size.1, |x, y| {
        rgb.map(|samples| samples.value_by_flat_index(y * width + x).to_f32()).into()
    }))
}

fn check_size(width: usize, height: usize) -> Result<()> {
    ensure!(
        width.min(height) > 0 && width.max(height) <= MOST_PIXELS_A_SIDE,
        "it is {width} by {height} pixels, and a side must be from 1 to {MOST_PIXELS_A_SIDE}; resize it"
    );
    Ok(())
}

fn damaged(cause: impl Display) -> anyhow::Error {
    anyhow!("the image is damaged or cut short ({cause}); save or download it again")
}
