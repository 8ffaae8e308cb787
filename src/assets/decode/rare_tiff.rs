//! Decodes the TIFF pictures that the `image` crate refuses: those with a palette, those of grey
//! and alpha, and those whose floats are grey or are not 32 bits wide.

use std::io::Cursor;

use anyhow::{Error, Result, anyhow, ensure};
use glam::{UVec2, Vec4};
use tiff::TiffError;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::{PhotometricInterpretation, PlanarConfiguration, SampleFormat, Tag, Type};

use super::checks::{check_memory, check_size, damaged, unsupported};
use super::downsampler::Downsampler;
use super::picture::{Content, Picture};
use super::samples::rgba;

type Reader<'a> = Decoder<Cursor<&'a [u8]>>;

pub fn size(bytes: &[u8]) -> Result<UVec2> {
    Ok(Decoder::new(Cursor::new(bytes))
        .and_then(|mut it| it.dimensions())
        .map_err(describe)?
        .into())
}

/// Returns `None` for any other kind of TIFF.
pub fn read(bytes: &[u8], content: Content, max_side: usize) -> Result<Option<Picture>> {
    let mut reader = Decoder::new(Cursor::new(bytes)).map_err(describe)?;
    let mut number = |tag: Tag| {
        let values = reader.find_tag_unsigned_vec::<u16>(tag).map_err(describe)?;
        anyhow::Ok(values.and_then(|values| values.first().copied()).unwrap_or(1))
    };
    let (bits, channels) = (number(Tag::BitsPerSample)?, number(Tag::SamplesPerPixel)?);
    let has_palette =
        number(Tag::PhotometricInterpretation)? == PhotometricInterpretation::RGBPalette.to_u16();
    let is_float = number(Tag::SampleFormat)? == SampleFormat::IEEEFP.to_u16();
    let is_planar = number(Tag::PlanarConfiguration)? == PlanarConfiguration::Planar.to_u16();
    if !(has_palette || channels == 2 || (is_float && (channels < 3 || bits != 32))) {
        return Ok(None);
    }
    ensure!(channels == 1 || !has_palette, unsupported("a TIFF palette with alpha"));
    ensure!(channels == 1 || !is_planar, unsupported("separate TIFF planes"));
    ensure!((1..=4).contains(&channels), unsupported(format_args!("{channels} TIFF channels")));

    let (width, height) = reader.dimensions().map_err(describe)?;
    let [width, height, bits, channels] =
        [width, height, bits.into(), channels.into()].map(|count| count as usize);
    check_size(width, height)?;
    let decoded_bytes = width * height * channels * bits.next_power_of_two().div_ceil(8);
    check_memory(bytes.len() + decoded_bytes + Downsampler::bytes_needed(width, height, max_side))?;
    let mut downsampler = Downsampler::new(width, height, max_side);

    if has_palette {
        ensure!([1, 2, 4, 8].contains(&bits), unsupported(format_args!("a {bits}-bit palette")));
        let palette = palette(&mut reader, bits, content)?;
        let grey = relabelled_as_grey(bytes, &mut reader)?;
        let reader = Decoder::new(Cursor::new(&grey[..])).map_err(describe)?;
        let DecodingResult::U8(indices) = decode(reader, decoded_bytes)? else {
            return Err(damaged("its palette indices are not integers"));
        };
        for (y, row) in indices.chunks_exact((width * bits).div_ceil(8)).take(height).enumerate() {
            for x in 0..width {
                let index = usize::from(row[x * bits / 8]) >> (8 - bits - x * bits % 8);
                downsampler.add(x, y, palette[index % palette.len()]);
            }
        }
    } else {
        let add = |at: usize, pixel: Vec4| downsampler.add(at % width, at / width, pixel);
        let count = width * height;
        let integer = |sample: u16| {
            let fraction = f32::from(sample) / ((1_u32 << bits) - 1) as f32;
            [content.linear(fraction), fraction]
        };
        match decode(reader, decoded_bytes)? {
            DecodingResult::U8(it) if bits == 8 => {
                add_pixels(&it, channels, count, |it| integer(it.into()), add)
            }
            DecodingResult::U16(it) if bits == 16 => add_pixels(&it, channels, count, integer, add),
            DecodingResult::F16(it) => add_pixels(&it, channels, count, |it| [it.into(); 2], add),
            DecodingResult::F32(it) => add_pixels(&it, channels, count, |it| [it; 2], add),
            DecodingResult::F64(it) => add_pixels(&it, channels, count, |it| [it as f32; 2], add),
            _ => return Err(unsupported(format_args!("signed or {bits}-bit TIFF samples"))),
        }
    }
    Ok(Some(downsampler.finish()))
}

fn decode(reader: Reader, decoded_bytes: usize) -> Result<DecodingResult> {
    let mut limits = Limits::default();
    limits.decoding_buffer_size = limits.decoding_buffer_size.max(decoded_bytes);
    limits.intermediate_buffer_size = limits.intermediate_buffer_size.max(decoded_bytes);
    reader.with_limits(limits).read_image().map_err(describe)
}

fn add_pixels<T: Copy>(
    samples: &[T],
    channels: usize,
    count: usize,
    value: impl Fn(T) -> [f32; 2],
    mut add: impl FnMut(usize, Vec4),
) {
    for (at, pixel) in samples.chunks_exact(channels).take(count).enumerate() {
        add(at, rgba(pixel, &value));
    }
}

/// The file lists all the reds, then all the greens, then all the blues.
fn palette(reader: &mut Reader, bits: usize, content: Content) -> Result<Vec<Vec4>> {
    let (levels, count) = (reader.get_tag_u16_vec(Tag::ColorMap).map_err(describe)?, 1 << bits);
    ensure!(levels.len() == 3 * count, damaged("its palette has the wrong length"));
    let level = |at: usize| content.linear(f32::from(levels[at]) / f32::from(u16::MAX));
    Ok((0..count)
        .map(|at| Vec4::new(level(at), level(count + at), level(2 * count + at), 1.0))
        .collect())
}

/// Copies the file, and marks the copy as grey. The `tiff` crate refuses to decode a palette's
/// indices under their own name.
fn relabelled_as_grey(bytes: &[u8], reader: &mut Reader) -> Result<Vec<u8>> {
    const BIG_TIFF: u16 = 43;
    let encode = if bytes.starts_with(b"II") { u16::to_le_bytes } else { u16::to_be_bytes };
    // The bytes before a directory's first entry, in each entry, and before an entry's value.
    let (first, length, value) =
        if bytes[2..].starts_with(&encode(BIG_TIFF)) { (8, 20, 12) } else { (2, 12, 8) };
    let start = reader.ifd_pointer().map_or(0, |pointer| pointer.0 as usize).saturating_add(first);
    let key = [Tag::PhotometricInterpretation.to_u16(), Type::SHORT.to_u16()].map(encode).concat();

    let mut copy = bytes.to_vec();
    let mut entries = copy.get_mut(start..).unwrap_or_default().chunks_exact_mut(length);
    let entry =
        entries.find(|it| it.starts_with(&key)).ok_or_else(|| damaged("a tag is missing"))?;
    entry[value..][..2].copy_from_slice(&encode(PhotometricInterpretation::BlackIsZero.to_u16()));
    Ok(copy)
}

fn describe(error: TiffError) -> Error {
    match error {
        TiffError::UnsupportedError(cause) => {
            anyhow!("this kind of TIFF cannot be read ({cause}); save it as a plain PNG or EXR")
        }
        other => damaged(other),
    }
}
