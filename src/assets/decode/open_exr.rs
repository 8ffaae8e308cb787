//! Decodes OpenEXR pictures, one block at a time.

use std::io::Cursor;

use anyhow::{Result, ensure};
use exr::prelude::{MetaData, ReadChannels, ReadLayers, ReadSpecificChannel, Vec2};
use glam::Vec4;

use super::checks::{check_memory, check_size, damaged};
use super::downsampler::Downsampler;
use super::picture::Picture;

pub fn read(bytes: &[u8], max_side: usize) -> Result<Picture> {
    let headers = MetaData::read_from_buffered(bytes, false).map_err(damaged)?.headers;
    for header in &headers {
        check_size(header.layer_size.0, header.layer_size.1)?;
        check_memory(Downsampler::bytes_needed(
            header.layer_size.0,
            header.layer_size.1,
            max_side,
        ))?;
        let is_full_resolution =
            header.channels.list.iter().all(|channel| channel.sampling.area() == 1);
        ensure!(
            is_full_resolution,
            "its colour is subsampled, which cannot be read; save it as an RGB EXR"
        );
    }

    // A render's channels are prefixed by their pass, as in `Combined.R`. A grey picture has one
    // channel.
    let channels: Vec<_> = headers
        .iter()
        .take(1)
        .flat_map(|header| &header.channels.list)
        .map(|channel| &channel.name)
        .collect();
    let named =
        |name: &str| channels.iter().find(|it| it.to_string().rsplit('.').next() == Some(name));
    let grey = named("Y").or(channels.last()).ok_or_else(|| damaged("it has no channels"))?;
    let [first, green, blue] = match ["R", "G", "B"].map(named) {
        [Some(red), Some(green), Some(blue)] => [red, green, blue].map(|&name| name.clone()),
        // The reader needs three names. A channel that the file lacks reads as zero.
        _ => [(*grey).clone(), "no green".into(), "no blue".into()],
    };
    let is_grey = !channels.contains(&&green);

    let reader = exr::prelude::read().no_deep_data().largest_resolution_level().specific_channels();
    let image = reader.required(first).optional(green, 0.0).optional(blue, 0.0).collect_pixels(
        |size: Vec2<usize>, _| Downsampler::new(size.0, size.1, max_side),
        move |downsampler, at, (red, green, blue): (f32, f32, f32)| {
            downsampler.add(
                at.0,
                at.1,
                if is_grey {
                    Vec4::new(red, red, red, 1.0)
                } else {
                    Vec4::new(red, green, blue, 1.0)
                },
            )
        },
    );
    let image = image
        .first_valid_layer()
        .all_attributes()
        .from_buffered(Cursor::new(bytes))
        .map_err(damaged)?;
    Ok(image.layer_data.channel_data.pixels.finish())
}
