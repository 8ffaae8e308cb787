//! Tests the effects of high quality, the weather, and the instances that stay on the GPU.

use super::*;
use crate::assets::sky::PRESETS;
use crate::frame::{Instance, Light, Model};

/// The height of the test floor's top, which is clear of the streets and their lamps (m).
const FLOOR: f64 = 20.0;

fn high(sky: &Sky, scene: &Scene, off: &[Effect]) -> Renderer {
    let off = [off, &[Effect::Visibility, Effect::Weathering]].concat();
    Renderer::of(
        &GPU,
        Options { quality: Quality::High, ..options(&off, None) },
        sky,
        &SURFACES,
        scene,
    )
}

fn floor() -> Piece {
    block([0.0; 3], [120.0, FLOOR, 120.0], Finish::Paint).tinted([170; 3])
}

/// The luminance of the floor at `[x, z]`, in a frame that has the movers and the lights of `frame`.
fn floor_at(renderer: &mut Renderer, frame: &Frame, [x, z]: [f32; 2]) -> f32 {
    let point = Vec3::new(x, FLOOR as f32, z);
    let eye = looking(point + Vec3::new(-5.0, 9.0, 6.0), point, 40.0).eye;
    luminance_at(&finite_still(renderer, &Frame { eye, ..frame.clone() }), 0, 0)
}

#[test]
fn the_floor_is_darker_at_the_foot_of_a_wall() {
    let scene = scene(&[floor(), block([2.0, FLOOR, 0.0], [4.0, 6.0, 30.0], Finish::Paint)]);
    let darkening = |off: &[Effect]| {
        let renderer = &mut high(&WHITE_SKY, &scene, off);
        let [near, far] = [-0.2, -20.0].map(|x| floor_at(renderer, &Frame::default(), [x, 0.0]));
        near / far
    };
    assert_needs(Effect::AmbientOcclusion, darkening, |ratio| ratio < 0.85);
}

#[test]
fn a_thing_that_moves_casts_a_shadow() {
    let darkening = |off: &[Effect]| {
        let renderer =
            &mut high(&SUNNY_SKY, &scene(&[floor()]), &[off, &[Effect::AmbientOcclusion]].concat());
        let above = Vec3::Y * FLOOR as f32 + renderer.to_sun() * 2.0;
        let movers = vec![Instance::new(above, Vec3::ONE, [200; 3]).painted(Model::Box)];
        let frame = Frame { movers, ..Frame::default() };
        floor_at(renderer, &frame, [0.0, 0.0]) / floor_at(renderer, &frame, [0.0, 20.0])
    };
    assert_needs(Effect::ContactShadows, darkening, |ratio| ratio < 0.7);
}

#[test]
fn sunlit_air_glows_and_shaded_air_does_not() {
    let wall = block([160.0, 0.0, 0.0], [4.0, 60.0, 400.0], Finish::Paint).tinted([0; 3]);
    let roof = block([0.0, 70.0, 120.0], [900.0, 2.0, 230.0], Finish::Paint).tinted([0; 3]);
    let scene = scene(&[wall, roof]);
    let contrast = |off: &[Effect]| {
        let renderer =
            &mut high(&SUNNY_SKY, &scene, &[off, &[Effect::Fog, Effect::Reflections]].concat());
        let facing = renderer.to_sun().x.signum();
        let [open, covered] = [-120.0, 120.0].map(|z| {
            let frame = looking([160.0 - 250.0 * facing, 30.0, z], [160.0, 30.0, z], 20.0);
            luminance_at(&finite_still(renderer, &frame), 0, 0)
        });
        open - covered
    };
    assert_needs(Effect::Shafts, contrast, |gain| gain > 0.01);
}

#[test]
fn each_of_a_thousand_lights_shines_on_the_floor_under_it() {
    let place = |index: i32| [index % 32, index / 32].map(|it| 3.5 * it as f32 - 54.0);
    let light = |[x, z]: [f32; 2]| {
        Light::point(Vec3::new(x, FLOOR as f32 + 0.5, z), Vec3::splat(60.0), 1.6)
    };
    let frame = Frame {
        lights: (0..1024).map(place).map(light).collect(),
        ..looking([0.0, 140.0, 0.0], [0.0; 3], 60.0)
    };
    let lit = |off: &[Effect]| {
        let still = high(&night_sky(false), &scene(&[floor()]), off)
            .still(&frame, UVec2::splat(400))
            .unwrap();
        let is_lit = |&[x, z]: &[f32; 2]| {
            let pixel = (frame.eye.project(Vec3::new(x, FLOOR as f32, z), 1.0)
                * Vec3::new(200.0, -200.0, 0.0)
                + 200.0)
                .as_uvec3();
            still.linear.at(pixel.x as usize, pixel.y as usize).y > 1.0
        };
        (0..1024).map(place).filter(is_lit).count() as f32
    };
    assert_needs(Effect::Lights, lit, |count| count == 1024.0);
}

/// How much redder than blue a wet deck is, where it would mirror a red sign.
fn mirrored_red(off: &[Effect]) -> f32 {
    let deck = block([0.0; 3], [120.0, FLOOR, 120.0], Finish::Pavement);
    let sign = Instance::new(
        Vec3::new(20.0, FLOOR as f32 + 4.0, 0.0),
        Vec3::new(1.0, 6.0, 8.0),
        [255, 0, 0],
    );
    let frame = looking([-20.0, FLOOR as f32 + 4.0, 0.0], [0.0, FLOOR as f32, 0.0], 60.0);
    let frame = Frame { movers: vec![sign.lit(0.5).painted(Model::Box)], ..frame };
    let still = finite_still(&mut high(&night_sky(true), &scene(&[deck]), off), &frame);
    let color = still.linear.at(SIZE.x as usize / 2, SIZE.y as usize / 2);
    color.x - color.z
}

#[test]
fn a_wet_street_mirrors_a_sign_that_no_map_knows_of() {
    assert_needs(Effect::Reflections, mirrored_red, |red| red > 0.3);
    assert_needs(Effect::Rain, mirrored_red, |red| red > 0.3);
}

#[test]
fn trees_sway_and_clouds_drift() {
    let crown = Instance::new(Vec3::new(8.0, 40.0, 0.0), Vec3::splat(5.0), [60, 140, 50]);
    let tree = vec![crown.flagged(Instance::SWAYS).painted(Model::Foliage)];
    let views = [
        (&*WHITE_SKY, tree, [8.0, 40.0, 0.0], 1.0),
        (&PRESETS[1].sky(256), Vec::new(), [8.0, 46.0, 0.0], 30.0),
    ];
    for (sky, movers, target, seconds) in views {
        let change = |off: &[Effect]| {
            let renderer = &mut renderer(sky, &scene(&[]), off, None);
            let [before, after] = [0.0, seconds].map(|seconds| {
                let frame = Frame {
                    seconds,
                    movers: movers.clone(),
                    ..looking([0.0, 40.0, 0.0], target, 30.0)
                };
                finite_still(renderer, &frame).linear.pixels
            });
            before
                .iter()
                .zip(after)
                .filter(|(before, after)| before.distance(*after) > 0.02)
                .count() as f32
        };
        assert_needs(Effect::Wind, change, |pixels| pixels > 200.0);
    }
}

#[test]
fn a_vehicle_that_keeps_pace_with_the_eye_stays_sharp() {
    let velocity = Vec3::Z * 20.0;
    let bus = Instance::new(Vec3::new(12.0, 40.0, 0.0), Vec3::splat(3.0), [255; 3]);
    let renderer = &mut high(&WHITE_SKY, &scene(&[]), &[]);
    let mut picture = |own: Vec3, exposure_time: f32| {
        let movers = vec![bus.moving(own).painted(Model::Bus)];
        let frame = Frame {
            movers,
            exposure_time,
            eye_travel: velocity * exposure_time,
            ..looking([0.0, 40.0, 0.0], [9.0, 40.0, 0.0], 30.0)
        };
        let still = finite_still(renderer, &frame);
        (60..100)
            .flat_map(|x| (30..60).map(move |y| (x, y)))
            .map(|(x, y)| still.picture.at(x, y)[1])
            .collect::<Vec<_>>()
    };
    let sharp = picture(Vec3::ZERO, 0.0);
    let [pacing, parked] = [velocity, Vec3::ZERO].map(|own| {
        picture(own, 0.02).iter().zip(&sharp).map(|(a, b)| u32::from(a.abs_diff(*b))).sum::<u32>()
    });
    assert!(10 * pacing < parked, "{pacing} against {parked}");
}

#[test]
fn instances_that_are_gathered_on_the_gpu_give_the_same_picture() {
    let scene = city_scene(&City::newest(1, 3));
    let ball =
        Instance::new(Vec3::new(-70.0, 58.0, 0.0), Vec3::ONE, [255, 0, 0]).painted(Model::Box);
    let frame = Frame { movers: vec![ball], ..looking([-80.0, 60.0, 0.0], [0.0, 30.0, 0.0], 70.0) };
    let [gathered, uploaded] = [&[][..], &[Effect::ResidentInstances]]
        .map(|off| finite_still(&mut renderer(&SUNNY_SKY, &scene, off, None), &frame));
    assert!(gathered.counts.instances > 300 && gathered.picture.pixels == uploaded.picture.pixels);
}
