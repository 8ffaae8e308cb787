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
        ("a.webp", rgb.clone()),
        ("a.TGA", rgb),
        ("a.hdr", floats.clone().into()),
    ];
    pictures
        .map(saved)
        .into_iter()
        .chain([("a.exr", false, exr.into_inner()), ("palette.png", false, palette_png())])
        .chain([
            ("palette.tif", false, palette_tiff()),
            ("grey-float.tif", true, grey_float_tiff()),
        ])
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

fn palette_tiff() -> Vec<u8> {
    use tiff::tags::Tag;
    let mut bytes = Cursor::new(Vec::new());
    let mut encoder = tiff::encoder::TiffEncoder::new(&mut bytes).unwrap();
    let mut image = encoder.new_image::<tiff::encoder::colortype::Gray8>(96, 48).unwrap();
    let mut levels = [0; 3 * 256];
    (0..3).for_each(|channel| levels[256 * channel + 7] = 257 * u16::from(COLOR[channel]));
    image.encoder().write_tag(Tag::PhotometricInterpretation, 3_u16).unwrap();
    image.encoder().write_tag(Tag::ColorMap, &levels[..]).unwrap();
    image.write_data(&[[7; 48], [200; 48]].concat().repeat(48)).unwrap();
    bytes.into_inner()
}

fn grey_float_tiff() -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let pixels = [[color::linear(COLOR).x; 48], [0.0; 48]].concat().repeat(48);
    let mut encoder = tiff::encoder::TiffEncoder::new(&mut bytes).unwrap();
    encoder.write_image::<tiff::encoder::colortype::Gray32Float>(96, 48, &pixels).unwrap();
    bytes.into_inner()
}

/// An EXR of 4 by 2 stored pixels, with a part for each name. Each channel holds one value.
fn layered_exr(parts: &[(&str, &[(&str, f32)])], display: (i32, usize)) -> Vec<u8> {
    use exr::prelude::*;
    let layers = parts.iter().map(|&(name, channels)| {
        let channels = channels
            .iter()
            .map(|&(name, value)| AnyChannel::new(name, FlatSamples::F32(vec![value; 8])));
        let attributes =
            if name.is_empty() { LayerAttributes::default() } else { LayerAttributes::named(name) };
        Layer::new(
            (4, 2),
            attributes,
            Encoding::UNCOMPRESSED,
            AnyChannels::sort(channels.collect()),
        )
    });
    let window = ImageAttributes::new(IntegerBounds::new((display.0, 0), (display.1, 2)));
    let mut bytes = Cursor::new(Vec::new());
    Image::from_layers(window, layers.collect::<Vec<_>>()).write().to_buffered(&mut bytes).unwrap();
    bytes.into_inner()
}

fn reds(bytes: &[u8]) -> Result<Vec<f32>> {
    let picture = from_bytes(bytes, "a".as_ref(), Content::Data, 16)?;
    Ok(picture.image.pixels.iter().map(|pixel| pixel.x).collect())
}

#[test]
fn an_exr_gives_its_bare_or_combined_layer_inside_its_display_window() {
    let rgb = |value: f32| [("R", value), ("G", value), ("B", value)];
    let pass = [("AO.R", 9.0), ("AO.G", 9.0), ("AO.B", 9.0)];
    let first =
        |parts: &[(&str, &[(&str, f32)])]| reds(&layered_exr(parts, (0, 4))).map(|it| it[0]);
    assert_eq!(first(&[("", &[pass, rgb(1.0)].concat())]).unwrap(), 1.0);
    assert_eq!(first(&[("AO", &rgb(9.0)), ("Combined", &rgb(2.0))]).unwrap(), 2.0);
    let error = first(&[("AO", &rgb(9.0)), ("Mist", &rgb(2.0))]).unwrap_err().to_string();
    assert!(error.contains("Mist") && !error.contains("damaged"), "{error}");

    let windowed = |display| reds(&layered_exr(&[("", &rgb(1.0))], display)).unwrap();
    assert_eq!(windowed((-1, 6)), [0.0, 1.0, 1.0, 1.0, 1.0, 0.0].repeat(2));
    assert_eq!(windowed((3, 2)), [1.0, 0.0].repeat(2));
}

#[test]
fn a_radiance_picture_is_upright_in_all_eight_orientations() {
    for (line, stored) in [
        ("-Y 2 +X 3", [1, 2, 3, 4, 5, 6]),
        ("-Y 2 -X 3", [3, 2, 1, 6, 5, 4]),
        ("+Y 2 +X 3", [4, 5, 6, 1, 2, 3]),
        ("+Y 2 -X 3", [6, 5, 4, 3, 2, 1]),
        ("+X 3 -Y 2", [1, 4, 2, 5, 3, 6]),
        ("+X 3 +Y 2", [4, 1, 5, 2, 6, 3]),
        ("-X 3 -Y 2", [3, 6, 2, 5, 1, 4]),
        ("-X 3 +Y 2", [6, 3, 5, 2, 4, 1]),
    ] {
        let pixels = stored.map(|red| [red, 9, 9, 136]).concat();
        let bytes = [format!("#?RGBE\n\n{line}\n").into_bytes(), pixels].concat();
        assert_eq!(reds(&bytes).unwrap(), [1.0, 2.0, 3.0, 4.0, 5.0, 6.0], "{line}");
    }
}

#[test]
fn a_valid_picture_that_cannot_be_read_is_refused_by_feature() {
    let mut signed = Cursor::new(Vec::new());
    let mut encoder = tiff::encoder::TiffEncoder::new(&mut signed).unwrap();
    encoder.write_image::<tiff::encoder::colortype::GrayI16>(1, 1, &[0]).unwrap();
    for (bytes, feature) in [
        (&b"#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n-Y 1 +X 1\n\x80\x80\x80\x80"[..], "xyze"),
        (b"GIF89a", "GIF"),
        (b"\xff\xd8\xff\xc9\x00\x03\x08", "arithmetic"),
        (b"\xff\xd8\xff\xc1\x00\x03\x0c", "12-bit"),
        (signed.get_ref(), "sample format"),
    ] {
        let error = reds(bytes).unwrap_err().to_string();
        assert!(error.contains(feature) && !error.contains("damaged"), "{error}");
    }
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
        let window = |key: &str| serde_json::from_value::<[i64; 4]>(truth[key].clone()).unwrap();
        let (data, display) = (window("data_window"), window("display_window"));
        assert_eq!(
            [image.width, image.height],
            [0, 1].map(|axis| (display[axis + 2] - display[axis] + 1) as usize)
        );
        // The listed values are those of the stored pixels. The rest of the picture is black.
        let is_stored = |&(at, _): &(usize, _)| {
            let (x, y) = ((at % image.width) as i64, (at / image.width) as i64);
            (data[0]..=data[2]).contains(&(x + display[0]))
                && (data[1]..=data[3]).contains(&(y + display[1]))
        };
        let (stored, margin): (Vec<_>, Vec<_>) =
            image.pixels.iter().copied().enumerate().partition(is_stored);
        assert!(margin.iter().all(|(_, pixel)| pixel.truncate() == glam::Vec3::ZERO), "{name}");
        if data[2] < display[0] {
            assert!(stored.is_empty(), "{name}");
            continue;
        }
        assert_eq!(
            stored.len(),
            ["width", "height"]
                .map(|key| truth[key].as_u64().unwrap() as usize)
                .iter()
                .product::<usize>()
        );
        for (index, channel) in ["R", "G", "B"].into_iter().enumerate() {
            let listed =
                channels.get(channel).or(channels.as_object().unwrap().values().next()).unwrap();
            let values = || stored.iter().map(|(_, pixel)| f64::from(pixel[index]));
            let finite: Vec<f64> = values().filter(|value| value.is_finite()).collect();
            let (least, greatest) = (
                finite.iter().copied().fold(f64::MAX, f64::min),
                finite.iter().copied().fold(f64::MIN, f64::max),
            );
            let counts = [f64::is_nan, f64::is_infinite]
                .map(|is| values().filter(|&value| is(value)).count() as f64);
            assert_eq!(
                [least, greatest, counts[0], counts[1]],
                ["finite_min", "finite_max", "nan", "inf"].map(|key| listed[key].as_f64().unwrap()),
                "{name}"
            );
            assert!(
                (finite.iter().sum::<f64>() / finite.len() as f64
                    - listed["finite_mean"].as_f64().unwrap())
                .abs()
                    < 1e-9 * greatest,
                "{name}"
            );
        }
    }
}
