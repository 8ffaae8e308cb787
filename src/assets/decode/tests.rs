//! Tests that every picture format decodes to the same colours, and that damage never panics.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, RgbImage};

use super::*;
use crate::assets::color;
use crate::math::Random;

const COLOR: [u8; 3] = [200, 120, 40];

/// One picture in every format, with its name and whether it is grey. Its right half is black.
fn samples() -> Vec<(&'static str, bool, Vec<u8>)> {
    let rgb = DynamicImage::from(RgbImage::from_fn(96, 48, |x, _| {
        if x < 48 { COLOR } else { [0; 3] }.into()
    }));
    let grey = DynamicImage::from(image::GrayImage::from_fn(96, 48, |x, _| {
        [COLOR[0] * u8::from(x < 48)].into()
    }));
    let floats = image::Rgb32FImage::from_fn(96, 48, |x, _| {
        (color::linear(COLOR) * f32::from(x < 48)).to_array().into()
    });
    let mut exr = Cursor::new(Vec::new());
    let pixels = exr::prelude::SpecificChannels::rgb(|at: exr::prelude::Vec2<usize>| {
        <(f32, f32, f32)>::from(floats.get_pixel(at.0 as u32, 0).0)
    });
    exr::prelude::WritableImage::write(&exr::prelude::Image::from_channels((96, 48), pixels))
        .to_buffered(&mut exr)
        .unwrap();

    let saved = |(name, picture): (&'static str, DynamicImage)| {
        let mut bytes = Cursor::new(Vec::new());
        picture.write_to(&mut bytes, ImageFormat::from_path(name).unwrap()).unwrap();
        (name, !picture.color().has_color(), bytes.into_inner())
    };
    let pictures = [
        ("a.jpg", rgb.clone()),
        ("a.png", rgb.to_rgba8().into()),
        ("16.png", rgb.to_rgb16().into()),
        ("grey.png", grey.to_luma_alpha16().into()),
        ("grey.jpg", grey),
        ("a.tif", rgb.clone()),
        ("16.tiff", rgb.to_rgb16().into()),
        ("float.tif", floats.clone().into()),
        ("a.TGA", rgb),
        ("a.hdr", floats.clone().into()),
    ];
    pictures
        .map(saved)
        .into_iter()
        .chain([("a.exr", false, exr.into_inner()), ("palette.png", false, palette_png())])
        .collect()
}

fn palette_png() -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 96, 48);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette([COLOR, [0; 3]].concat());
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&[[0; 48], [1; 48]].concat().repeat(48))
        .unwrap();
    bytes
}

#[test]
fn every_format_gives_the_same_linear_colour_whole_or_shrunk() {
    for (name, is_grey, bytes) in samples() {
        let expected = color::linear(if is_grey { [COLOR[0]; 3] } else { COLOR });
        for (max_side, size, fraction) in
            [(96, [96, 48], 1.0), (20, [12, 6], 1.0), (1, [1, 1], 0.5)]
        {
            let Picture { image, size: whole, .. } =
                from_bytes(&bytes, name.as_ref(), Content::Color, max_side).unwrap();
            assert_eq!((whole.to_array(), image.size().to_array()), ([96, 48], size), "{name}");
            assert!(
                image.pixels[0].distance((expected * fraction).extend(1.0)) < 0.012,
                "{name}: {}",
                image.pixels[0]
            );
        }
    }
}

#[test]
fn a_file_cut_short_is_refused_or_whole_and_a_changed_one_never_panics() {
    let mut random = Random::new(1, "damage", 0);
    for (name, _, bytes) in samples() {
        let read = |bytes: &[u8]| {
            from_bytes(bytes, name.as_ref(), Content::Color, 16).map(|it| it.image.pixels)
        };
        for _ in 0..60 {
            let at = random.integer(0, bytes.len() as u32 - 1) as usize;
            match read(&bytes[..at]) {
                Ok(pixels) => assert_eq!(pixels, read(&bytes).unwrap(), "{name} at {at}"),
                Err(error) => assert!(error.to_string().starts_with(name)),
            }
            let mut changed = bytes.clone();
            changed[at] ^= 1 << random.integer(0, 7);
            assert!(read(&changed).err().is_none_or(|error| error.to_string().starts_with(name)));
        }
    }
}

#[test]
#[ignore = "needs GRAPNEL_CORPUS"]
fn each_openexr_test_file_has_its_listed_values_or_is_refused_by_cause() {
    let (corpus, truth) = crate::assets::corpus::open();
    for (name, truth) in truth["exr"].as_object().unwrap() {
        let (picture, channels) =
            (read(&corpus.join(name), Content::Data, 4096), &truth["channels"]);
        if channels["RY"].is_object() {
            assert!(picture.err().unwrap().to_string().contains("subsampled"));
            continue;
        }
        let image = picture.unwrap().image;
        assert_eq!(
            [image.width, image.height],
            ["width", "height"].map(|key| truth[key].as_u64().unwrap() as usize)
        );
        for (index, channel) in ["R", "G", "B"].into_iter().enumerate() {
            let listed =
                channels.get(channel).or(channels.as_object().unwrap().values().next()).unwrap();
            let values = || image.pixels.iter().map(|pixel| f64::from(pixel[index]));
            let finite: Vec<f64> = values().filter(|value| value.is_finite()).collect();
            let (least, max_side) = (
                finite.iter().copied().fold(f64::MAX, f64::min),
                finite.iter().copied().fold(f64::MIN, f64::max),
            );
            let counts = [f64::is_nan, f64::is_infinite]
                .map(|is| values().filter(|&value| is(value)).count() as f64);
            assert_eq!(
                [least, max_side, counts[0], counts[1]],
                ["finite_min", "finite_max", "nan", "inf"].map(|key| listed[key].as_f64().unwrap()),
                "{name}"
            );
            assert!(
                (finite.iter().sum::<f64>() / finite.len() as f64
                    - listed["finite_mean"].as_f64().unwrap())
                .abs()
                    < 1e-9 * max_side,
                "{name}"
            );
        }
    }
}
