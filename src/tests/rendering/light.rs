//! Tests sunlight, skylight, shadows, fog and sky visibility against values known from physics.

use std::f32::consts::PI;

use super::*;
use crate::city::{City, Family};
use crate::frame::{Instance, Model};
use crate::world::Layers;

#[test]
fn scaling_a_sky_by_16_changes_nothing() {
    let scene = city_scene(&City::newest(1, 2));
    let [plain, scaled] = [1.0, 16.0].map(|scale| {
        finite_still(
            &mut renderer(&Sky::new(sunny(scale), SkyOptions::default()), &scene, &[], None),
            &looking([-150.0, 90.0, 60.0], [0.0, 50.0, 0.0], 60.0),
        )
    });
    assert!(mean_radiance(&plain).min_element() > 0.05);
    assert!(plain.picture.pixels == scaled.picture.pixels);
}

#[test]
fn sky_and_sun_together_give_the_light_of_the_panorama() {
    let scene = scene(&[block([0.0; 3], [400.0, 1.0, 400.0], Finish::Paint)]);
    let error = |off: &[Effect]| {
        let renderer = &mut renderer(
            &SUNNY_SKY,
            &scene,
            &[off, &[Effect::Fog, Effect::Weathering]].concat(),
            None,
        );
        // The sky's radiance is 1, so a pixel of sky gives the exposure.
        let exposure = luminance_at(
            &finite_still(renderer, &looking([0.0, 9.0, 0.0], [0.0, 99.0, 0.0], 5.0)),
            0,
            0,
        );
        // White ground reflects all the light that falls on it. These views sample the hemisphere
        // with a cosine weight, so their mean radiance times π is the irradiance.
        let view = |index: u32| {
            let level =
                glam::Vec2::from_angle(2.4 * index as f32) * ((index as f32 + 0.5) / 64.0).sqrt();
            let eye = Vec3::new(level.x, 1.0 + (1.0 - level.length_squared()).sqrt(), level.y);
            luminance_at(&finite_still(renderer, &looking(eye, Vec3::Y, 5.0)), 0, 0)
        };
        (0..64).map(view).sum::<f32>() / 64.0 * PI / exposure / sunny(1.0).irradiance(Vec3::Y).x
            - 1.0
    };
    assert_needs(Effect::Sun, error, |error| error.abs() < 0.01);
}

/// This is the white furnace test of energy conservation.
#[test]
fn a_white_sphere_vanishes_in_a_white_sky() {
    let mut frame = looking([0.0, 50.0, 0.0], [0.0, 60.0, 0.0], 40.0);
    let renderer = &mut renderer(&WHITE_SKY, &scene(&[]), &[Effect::Visibility], None);
    let sky = luminance_at(&finite_still(renderer, &frame), 0, 0);
    for (tint, vanishes) in [(255, true), (240, false)] {
        frame.movers =
            vec![Instance::new(Vec3::Y * 60.0, Vec3::splat(5.0), [tint; 3]).painted(Model::Sphere)];
        assert_eq!(
            finite_still(renderer, &frame)
                .linear
                .pixels
                .iter()
                .all(|pixel| (pixel.x / sky - 1.0).abs() < 0.01),
            vanishes
        );
    }
}

#[test]
fn far_ground_meets_the_horizon() {
    let step = |off: &[Effect]| {
        // The middle row's rays are exactly level.
        let still = finite_still(
            &mut renderer(&SUNNY_SKY, &scene(&[]), off, None),
            &looking([0.0, 100.0, 0.0], [0.0, 100.0, 9.0], 30.0),
        );
        luminance_at(&still, 0, 1) / luminance_at(&still, 0, -1)
    };
    assert_needs(Effect::Fog, step, |ratio| (ratio - 1.0).abs() < 0.01);
}

#[test]
fn a_long_canyons_floor_sees_the_right_fraction_of_the_sky() {
    for height in [12.5_f32, 36.4, 91.0] {
        let walls = [-34.5, 34.5].map(|z| {
            block([0.0, 0.0, z], [576.0, height.into(), 45.0], Finish::Windows(Family::Brick))
        });
        let fraction = |off: &[Effect]| {
            let renderer =
                &mut renderer(&WHITE_SKY, &scene(&walls), off, Some(DebugView::Visibility));
            luminance_at(&finite_still(renderer, &looking([0.0, 5.0, 0.0], [0.0; 3], 5.0)), 0, 0)
        };
        let expected = 24.0 / (24.0 * 24.0 + 4.0 * height * height).sqrt();
        assert_needs(Effect::Visibility, fraction, |fraction| (fraction - expected).abs() < 0.02);
    }
}

#[test]
fn shadows_are_drawn_once_and_stay_where_they_are() {
    let mut city = City::newest(1, 4);
    // A pixel's point is found by a ray, which would go through decoration.
    city.plan.decoration.clear();
    let renderer = &mut renderer(&SUNNY_SKY, &city_scene(&city), &[], Some(DebugView::Shadow));
    let above = looking([-100.0, 160.0, 0.0], [-100.0, 0.0, 0.0], 50.0);
    let survey = finite_still(renderer, &above);
    // Points in the soft edge of a shadow are where any crawl would show.
    let soft = pixel_rays(&above.eye, 400.0)
        .zip(&survey.linear.pixels)
        .filter(|(_, shadow)| (0.2..0.8).contains(&shadow.x));
    let points = soft.filter_map(|(ray, shadow)| {
        let strike = city.world.ray(ray, Layers::SOLID).filter(|strike| strike.normal.y == 1.0)?;
        Some((ray.at(strike.distance), shadow.x))
    });
    let mut views = 0;
    for (point, shadow) in points.step_by(3).take(12) {
        for offset in [[0.0, 3.0, 0.0], [2.0, 9.0, 1.0], [-5.0, 40.0, 3.0], [1.0, 150.0, -2.0]] {
            let eye = point + DVec3::from(offset);
            if city.world.sweep(Ray::between(eye, point + DVec3::Y), 0.5, Layers::SOLID).is_none() {
                let seen = luminance_at(
                    &finite_still(renderer, &looking(eye.as_vec3(), point.as_vec3(), 10.0)),
                    0,
                    0,
                );
                assert!((seen - shadow).abs() < 0.03, "{point} is {shadow}, and {seen} from {eye}");
                views += 1;
            }
        }
    }
    assert!(views > 20, "{views}");
    assert_eq!(renderer.shadow_passes, 1);
}

#[test]
fn a_tower_and_the_ball_shade_the_ground_behind_them() {
    let scene = scene(&[block([0.0; 3], [10.0, 40.0, 10.0], Finish::Paint)]);
    let behind = |point: Vec3| {
        point - SUNNY_SKY.light.sun_direction * (point.y / SUNNY_SKY.light.sun_direction.y)
    };
    let shadow_of = |caster: Vec3, ball: Option<Vec3>, off: &[Effect]| {
        let frame = Frame {
            ball: ball.map(|ball| (ball, 0.5)),
            ..looking(behind(caster) + Vec3::Y, behind(caster), 5.0)
        };
        luminance_at(
            &finite_still(&mut renderer(&SUNNY_SKY, &scene, off, Some(DebugView::Shadow)), &frame),
            0,
            0,
        )
    };
    assert_needs(Effect::Shadows, |off| shadow_of(Vec3::Y * 30.0, None, off), |lit| lit == 0.0);
    let ball = Vec3::new(0.0, 4.0, 50.0);
    assert_eq!([None, Some(ball)].map(|present| shadow_of(ball, present, &[])), [1.0, 0.0]);
}

#[test]
fn in_shade_the_ball_still_darkens_the_place_where_it_will_land() {
    let renderer = &mut renderer(&WHITE_SKY, &scene(&[]), &[], None);
    let [bare, under] = [None, Some((Vec3::Y * 6.0, 0.5))].map(|ball| {
        luminance_at(
            &finite_still(renderer, &Frame { ball, ..looking([0.0, 1.0, 0.0], [0.0; 3], 5.0) }),
            0,
            0,
        )
    });
    assert!(under < 0.7 * bare, "{under} and {bare}");
}

#[test]
fn at_low_quality_a_long_wall_in_the_rain_is_lit_like_a_row_of_short_ones() {
    let (sky, frame) = (night_sky(true), looking([0.0, 9.0, 30.0], [20.0, 9.0, 0.0], 50.0));
    let [whole, parts] = [1, 20].map(|count| {
        let length = 200.0 / f64::from(count);
        let part = |index| {
            let x = length * (f64::from(index) + 0.5) - 100.0;
            block([x, 0.0, 0.0], [length, 60.0, 4.0], Finish::Wall(Family::Concrete))
        };
        let scene = scene(&(0..count).map(part).collect::<Vec<_>>());
        let off = [Effect::Weathering, Effect::Visibility];
        let options = Options { quality: Quality::Low, ..options(&off, None) };
        let renderer = &mut Renderer::of(&GPU, options, &sky, &SURFACES, &scene);
        luminance(mean_radiance(&finite_still(renderer, &frame)))
    });
    assert!((whole / parts - 1.0).abs() < 0.03, "{whole} against {parts}");
}
