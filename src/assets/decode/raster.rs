//! Opens JPEG, PNG, WebP, TIFF, TGA and Radiance pictures with the `image` crate.

use std::io::Cursor;

use anyhow::{Result, bail, ensure};
use glam::UVec2;
use image::{ImageDecoder, ImageFormat, ImageReader, Limits};

use super::checks::{check_size, damaged, unsupported};
use super::picture::{Content, Picture};
use super::samples::{Orientation, Samples, describe};
use super::{jpeg, radiance, rare_tiff};

const MAX_PNG_METADATA_BYTES: u64 = 64 << 20;

pub fn size(bytes: &[u8], may_be_tga: bool) -> Result<UVec2> {
    match format_of(bytes, may_be_tga)? {
        ImageFormat::Tiff => rare_tiff::size(bytes),
        format => {
            let (decoder, orientation) = open(bytes, format)?;
            Ok(orientation.upright_size(decoder.dimensions().into()))
        }
    }
}

pub fn read(bytes: &[u8], may_be_tga: bool, content: Content, max_side: usize) -> Result<Picture> {
    let format = format_of(bytes, may_be_tga)?;
    if format == ImageFormat::Tiff
        && let Some(picture) = rare_tiff::read(bytes, content, max_side)?
    {
        return Ok(picture);
    }
    let (decoder, orientation) = open(bytes, format)?;
    ensure!(format != ImageFormat::Jpeg || jpeg::has_end_marker(bytes), damaged("it has no end"));
    Ok(Samples::decode(decoder, orientation, max_side)?.into_picture(content))
}

fn format_of(bytes: &[u8], may_be_tga: bool) -> Result<ImageFormat> {
    match image::guess_format(bytes) {
        _ if bytes.starts_with(radiance::MAGIC) => Ok(ImageFormat::Hdr),
        Ok(format) if format.reading_enabled() => Ok(format),
        _ if may_be_tga => Ok(ImageFormat::Tga),
        Ok(format) => {
            Err(unsupported(format!("the {} format", format!("{format:?}").to_uppercase())))
        }
        Err(_) => bail!(
            "not a JPEG, PNG, HDR or EXR image, nor a WebP, TIFF or TGA; save it as one of those"
        ),
    }
}

fn open(bytes: &[u8], format: ImageFormat) -> Result<(Box<dyn ImageDecoder + '_>, Orientation)> {
    if format == ImageFormat::Jpeg {
        jpeg::check_coding(bytes)?;
    }
    let (decoder, orientation) = if format == ImageFormat::Hdr {
        radiance::open(bytes)?
    } else {
        let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
        // `check_size` replaces the crate's limits, to give a plainer message. PNG keeps a limit,
        // because its metadata, such as a colour profile, is decompressed before that check.
        let mut limits = Limits::no_limits();
        limits.max_alloc = (format == ImageFormat::Png).then_some(MAX_PNG_METADATA_BYTES);
        reader.limits(limits);
        let decoder: Box<dyn ImageDecoder> = Box::new(reader.into_decoder().map_err(describe)?);
        (decoder, Orientation::default())
    };
    check_size(decoder.dimensions().0 as usize, decoder.dimensions().1 as usize)?;
    Ok((decoder, orientation))
}
