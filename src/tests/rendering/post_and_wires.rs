//! Tests the tone map, bloom, MSAA, wires and sprites against a plain sky.

use super::*;
use crate::frame::{Instance, Model, Sprite, Wire};

/// The green bytes of a picture of nothing but an even sky of this radiance.
fn even_sky_bytes(radiance: f32, off: &[Effect]) -> Vec<u8> {
    let exposure = (radiance / f32::from(WHITE_SKY.backdrop.pixels[0][0])).log2();
    let sky = Sky::new(
        Panorama::from_directions(64, |_| Vec3::ONE),
        SkyOptions { exposure, ..SkyOptions::default() },
    );
    let still = finite_still(&mut renderer(&sky, &scene(&[]), off, None), &upwards());
    still.picture.pixels.iter().map(|pixel| pixel[1]).collect()
}

fn upwards() -> Frame {
    looking([0.0, 50.0, 0.0], [0.0, 60.0, 0.0], 60.0)
}

fn mean_byte(bytes: &[u8]) -> f32 {
    bytes.iter().map(|&byte| f32::from(byte)).sum::<f32>() / bytes.len() as f32
}

#[test]
fn the_tone_map_keeps_highlights_apart_and_encodes_once() {
    assert_needs(
        Effect::Tonemap,
        |off| mean_byte(&even_sky_bytes(4.0, off)) - mean_byte(&even_sky_bytes(2.0, off)),
        |gap| gap > 3.0,
    );
    // sRGB has middle grey at 118. Encoded twice it would be 181, and not at all 46.
    let grey = even_sky_bytes(0.18, &[]);
    assert!((mean_byte(&grey) - 118.0).abs() < 8.0, "{}", mean_byte(&grey));
    assert!(
        (1..=2).contains(&(grey.iter().max().unwrap() - grey.iter().min().unwrap())),
        "no dither"
    );
}

#[test]
fn bloom_leaves_a_flat_picture_as_it_was_and_spreads_a_light() {
    assert!(
        (mean_byte(&even_sky_bytes(0.5, &[])) - mean_byte(&even_sky_bytes(0.5, &[Effect::Bloom])))
            .abs()
            < 0.05
    );
    let halo = |off: &[Effect]| {
        let night = night_sky(false);
        // The lamp is 12 pixels wide in the picture.
        let lamp = Instance {
            flags: Instance::LAMP,
            ..Instance::new(Vec3::Y * 60.0, Vec3::splat(1.4), [255; 3])
        };
        let still = finite_still(
            &mut renderer(&night, &scene(&[]), off, None),
            &Frame { movers: vec![lamp.painted(Model::Box)], ..upwards() },
        );
        let patch = |x: usize| mean_byte(&[43, 44, 45, 46, 47].map(|y| still.picture.at(x, y)[1]));
        patch(90) - patch(3)
    };
    assert_needs(Effect::Bloom, halo, |brighter| brighter > 10.0);
}

#[test]
fn a_cable_is_unbroken_from_5_to_500_metres() {
    let gaps = |off: &[Effect]| {
        let renderer = &mut renderer(&WHITE_SKY, &scene(&[]), off, None);
        let sky = luminance_at(&finite_still(renderer, &upwards()), 0, 0);
        let mut gaps = 0;
        for distance in [5.0, 15.0, 50.0, 150.0, 500.0] {
            // This field of view gives a pixel the same angle as on a 1080-line screen.
            let mut frame = looking([0.0, 50.0, 0.0], [0.0, 60.0, 0.0], 5.5);
            let point = |step: i32| {
                Vec3::new(step as f32 * 0.0013, 1.0, step as f32 * 0.011) * distance
                    + Vec3::Y * 50.0
            };
            frame.wires = (-10..10)
                .map(|step| Wire {
                    start: point(step),
                    end: point(step + 1),
                    width: 0.03,
                    glow: 0.0,
                    color: [0, 0, 0, 255],
                    ..Wire::default()
                })
                .collect();
            let still = finite_still(renderer, &frame);
            // The light that each column loses is the wire's true width in pixels, less the fog.
            let width = 0.03 / (distance * 2.0 * 2.75_f32.to_radians().tan() / SIZE.y as f32);
            let hidden = |right: i32| {
                (-45..=45).map(|down| 1.0 - luminance_at(&still, right, down) / sky).sum::<f32>()
            };
            gaps +=
                (-80..=80).filter(|&right| !(0.6..1.3).contains(&(hidden(right) / width))).count();
        }
        gaps as f32
    };
    assert_needs(Effect::Wires, gaps, |gaps| gaps == 0.0);
}

#[test]
fn msaa_blends_an_edge() {
    let blended = |off: &[Effect]| {
        let slab = Instance::new(Vec3::Y * 60.0, Vec3::new(5.0, 0.1, 5.0), [0; 3])
            .turned(glam::Quat::from_rotation_y(0.3));
        let still = finite_still(
            &mut renderer(&WHITE_SKY, &scene(&[]), off, None),
            &Frame { movers: vec![slab.painted(Model::Box)], ..upwards() },
        );
        let sky = still.linear.pixels[0].x;
        still.linear.pixels.iter().filter(|pixel| (0.2..0.8).contains(&(pixel.x / sky))).count()
            as f32
    };
    assert_needs(Effect::Msaa, blended, |pixels| pixels > 50.0);
}

#[test]
fn dust_is_round_and_grows_and_fades() {
    let renderer = &mut renderer(&WHITE_SKY, &scene(&[]), &[], None);
    let sky = luminance_at(&finite_still(renderer, &upwards()), 0, 0);
    let [young, old, gone] = [0.1, 0.6, 1.0].map(|age| {
        let still = finite_still(
            renderer,
            &Frame {
                sprites: vec![Sprite::puff(Vec3::Y * 60.0, 4.0, age, [206, 197, 184])],
                ..upwards()
            },
        );
        move |right: i32, down: i32| 1.0 - luminance_at(&still, right, down) / sky
    });
    for (right, down) in [(-10, 0), (0, 10), (6, 8), (-8, -6)] {
        assert!((young(right, down) / young(10, 0) - 1.0).abs() < 0.03);
    }
    assert!(young(20, 0) == 0.0 && old(20, 0) > 0.0);
    assert!(young(0, 0) > 2.0 * old(0, 0) && gone(0, 0) == 0.0);
}
