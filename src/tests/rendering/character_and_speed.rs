//! Tests the ball's rim light, the braid, the fading of clutter near the lens, and motion blur.

use glam::Quat;

use super::*;
use crate::frame::{Instance, Model, Wire};
use crate::world::Layer;

fn level_view() -> Frame {
    looking([0.0, 20.0, 0.0], [10.0, 20.0, 0.0], 60.0)
}

#[test]
fn clutter_fades_near_the_lens_and_a_building_does_not() {
    let empty = finite_still(&mut renderer(&WHITE_SKY, &scene(&[]), &[], None), &level_view());
    let sky = luminance_at(&empty, 0, -9);
    let covered = |layer: Layer, distance: f64| {
        let post = block([distance + 0.2, 0.0, 0.0], [0.4, 40.0, 3.0], Finish::Paint);
        let scene = scene(&[Piece { layer, tint: [0; 3], ..post }]);
        let still = finite_still(&mut renderer(&WHITE_SKY, &scene, &[], None), &level_view());
        (0..16).filter(|at| luminance_at(&still, at % 4, -8 - at / 4) < 0.5 * sky).count()
    };
    assert!(matches!([1.0, 3.3, 6.0].map(|it| covered(Layer::Clutter, it)), [0, 5..=11, 16]));
    assert_eq!(covered(Layer::Building, 1.0), 16);
}

#[test]
fn motion_blur_softens_a_near_edge_and_leaves_a_far_one_and_the_ball_sharp() {
    // The number of pixels in the middle row that are neither of two slabs' colours.
    let blurred = |distance: f32, flags: u32, off: &[Effect]| {
        let slab = |(side, grey): (f32, u8)| {
            let center = Vec3::new(distance, 20.0, side * distance);
            let slab = Instance::new(center, Vec3::new(0.01, 2.0, 2.0) * distance, [grey; 3]);
            slab.lit(0.1).flagged(flags).painted(Model::Box)
        };
        let movers = [(-1.0, 0), (1.0, 255)].map(slab).into();
        let frame = Frame { movers, eye_travel: Vec3::Z * 1.2, ..level_view() };
        let off = [off, &[Effect::Bloom]].concat();
        let still = finite_still(&mut renderer(&WHITE_SKY, &scene(&[]), &off, None), &frame);
        let [dark, light] = [68, 92].map(|x| still.picture.at(x, 45)[1]);
        (68..92).filter(|&x| (dark + 8..light - 8).contains(&still.picture.at(x, 45)[1])).count()
            as f32
    };
    assert_needs(Effect::MotionBlur, |off| blurred(8.0, 0, off), |pixels| pixels >= 4.0);
    for (distance, flags) in [(600.0, 0), (8.0, Instance::CHARACTER)] {
        assert_eq!(blurred(distance, flags, &[]), blurred(distance, flags, &[Effect::MotionBlur]));
    }
}

#[test]
fn at_night_the_ball_has_a_rim_that_is_brighter_than_the_sky_behind_it() {
    let night = night_sky(false);
    let mut frame = looking([0.0, 20.0, 0.0], [10.0, 30.0, 0.0], 30.0);
    view::add_ball(
        &mut frame,
        Vec3::new(2.0, 22.0, 0.0),
        Quat::IDENTITY,
        &Default::default(),
        0.0,
        Default::default(),
    );
    let still = finite_still(&mut renderer(&night, &scene(&[]), &[], None), &frame);
    // The ball's edge is 28 to 30 pixels from its centre.
    let rim = (27..=30).map(|down| luminance_at(&still, 6, down)).fold(0.0, f32::max);
    let sky = luminance_at(&still, 0, 40);
    assert!(rim > 3.0 * sky, "{rim} against {sky}");
}

#[test]
fn each_rope_stands_out_from_a_black_wall_a_white_one_and_one_of_its_own_colour() {
    for [red, green, blue] in view::hand_colors(crate::settings::RopeStyle::Classic) {
        for wall in [[0; 3], [255; 3], [red, green, blue]] {
            let wall = Instance::new(Vec3::new(9.0, 20.0, 0.0), Vec3::new(1.0, 30.0, 30.0), wall);
            let [start, end] = [17.0, 23.0].map(|y| Vec3::new(6.0, y, 0.0));
            let color = [red, green, blue, 255];
            let rope = Wire { start, end, width: 0.5, glow: 0.25, color, braid: [1.0, 5.0] };
            let frame =
                Frame { movers: vec![wall.painted(Model::Box)], wires: vec![rope], ..level_view() };
            let still = finite_still(&mut renderer(&WHITE_SKY, &scene(&[]), &[], None), &frame);
            let behind = luminance_at(&still, 20, 0) + 0.02;
            let ratio = |at: i32| (luminance_at(&still, at % 7 - 3, at / 7) + 0.02) / behind;
            let contrast = (0..7 * 20).map(ratio).map(|it| it.max(1.0 / it)).fold(0.0, f32::max);
            assert!(contrast > 3.0, "{contrast}");
        }
    }
}
