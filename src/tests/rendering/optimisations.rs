//! Tests that each rendering optimisation saves work, and does not change the picture.

use super::*;
use crate::city::Family;
use crate::math::Random;
use crate::world::Layers;

/// A view from somewhere in the city's open air.
fn random_view(city: &City, random: &mut Random) -> Frame {
    let mut places = std::iter::repeat_with(|| {
        random.direction() * DVec3::new(400.0, 150.0, 400.0) * random.unit()
    });
    let eye = places
        .find(|&eye| eye.y > 1.0 && city.world.nearest_surface(eye, 0.5, Layers::SOLID).is_none())
        .unwrap();
    looking(eye.as_vec3(), (eye + random.direction() * DVec3::new(9.0, 4.0, 9.0)).as_vec3(), 70.0)
}

#[test]
fn each_optimisation_saves_work_and_leaves_the_picture_as_it_was() {
    let (city, mut random) = (City::newest(3, 10), Random::new(1, "eyes", 0));
    let renderer = &mut renderer(&SUNNY_SKY, &city_scene(&city), &[], Some(DebugView::Depth));
    let switches = [
        Effect::Occlusion,
        Effect::Culling,
        Effect::Sorting,
        Effect::Batching,
        Effect::ShadowCache,
    ];
    let mut savings = [0; 5];
    for view in 0..40 {
        let frame = random_view(&city, &mut random);
        let eye = frame.eye.position;
        renderer.set_effects(Effects::default());
        let optimised = finite_still(renderer, &frame);
        for (effect, saved) in
            switches.into_iter().zip(&mut savings).take(if view < 2 { 5 } else { 1 })
        {
            renderer.set_effects(Effects::without(&[effect]));
            let plain = finite_still(renderer, &frame);
            assert!(plain.linear.pixels == optimised.linear.pixels, "{effect:?} from {eye}");
            *saved += plain.counts.instances + plain.counts.draw_calls
                - optimised.counts.instances
                - optimised.counts.draw_calls;
        }
    }
    // Sorting saves only shading, which the counts do not show. The next test measures that.
    assert_eq!(savings.map(|saved| saved > 100), [true, true, false, true, true], "{savings:?}");
}

#[test]
fn low_quality_leaves_out_most_pieces_one_by_one_and_none_that_shows() {
    let (mut random, mut instances) = (Random::new(2, "eyes", 0), [0, 0]);
    for seed in 1..=3 {
        let city = City::newest(seed, 10);
        let options = Options { quality: Quality::Low, ..options(&[], Some(DebugView::Depth)) };
        let renderer = &mut Renderer::of(&GPU, options, &WHITE_SKY, &SURFACES, &city_scene(&city));
        for _ in 0..15 {
            let frame = random_view(&city, &mut random);
            let [culled, plain] = [&[][..], &[Effect::Occlusion]].map(|off| {
                renderer.set_effects(Effects::without(off));
                renderer.still(&frame, 4 * SIZE).unwrap()
            });
            let eye = frame.eye.position;
            assert!(culled.linear.pixels == plain.linear.pixels, "city {seed} from {eye}");
            instances[0] += culled.counts.instances;
            instances[1] += plain.counts.instances;
        }
    }
    assert!(instances[0] < instances[1] / 2, "{instances:?}");
}

#[test]
fn near_things_come_first_so_that_less_is_shaded_twice() {
    let scene = city_scene(&City::newest(3, 10));
    let overdraw = |off: &[Effect]| {
        let renderer = &mut renderer(
            &WHITE_SKY,
            &scene,
            &[off, &[Effect::Occlusion]].concat(),
            Some(DebugView::Overdraw),
        );
        mean_radiance(&finite_still(
            renderer,
            &looking([400.0, 60.0, 400.0], [0.0, 40.0, 0.0], 30.0),
        ))
        .x
    };
    assert!(overdraw(&[]) < 0.7 * overdraw(&[Effect::Sorting]));
}

#[test]
fn a_small_wall_comes_before_a_large_one_that_is_behind_it_in_the_same_block() {
    let finish = Finish::Windows(Family::Brick);
    let small = block([25.0, 0.0, 35.0], [6.0, 7.2, 6.0], finish);
    let large = block([45.0, 0.0, 35.0], [12.0, 36.0, 12.0], finish);
    let overdraw = |pieces: &[Piece], off: &[Effect]| {
        let renderer = &mut renderer(&WHITE_SKY, &scene(pieces), off, Some(DebugView::Overdraw));
        let frame = looking([0.0, 3.0, 35.0], [25.0, 3.0, 35.0], 30.0);
        luminance_at(&finite_still(renderer, &frame), 0, 0)
    };
    let once = overdraw(&[small], &[]);
    let layers = |off: &[Effect]| overdraw(&[small, large], off) / once;
    assert_needs(Effect::Sorting, layers, |layers| layers < 1.5);
}

#[test]
fn targets_shrink_with_the_picture_and_one_that_is_not_used_is_a_pixel() {
    let (scene, frame) = (scene(&[]), looking([0.0, 9.0, 0.0], [9.0; 3], 60.0));
    let target_bytes = |renderer: &mut Renderer, size: UVec2| {
        renderer.still(&frame, size).unwrap();
        renderer.memory().into_iter().find(|&(name, _)| name == "targets").unwrap().1
    };
    let off = [Effect::Bloom, Effect::Msaa];
    let used = &mut renderer(&WHITE_SKY, &scene, &[], None);
    target_bytes(used, 2 * SIZE);
    used.set_effects(Effects::without(&off));
    let bytes = target_bytes(used, SIZE);
    assert_eq!(bytes, target_bytes(&mut renderer(&WHITE_SKY, &scene, &off, None), SIZE));
    // The scene's colour takes 8 bytes a pixel and its depth 4. Every other target is one pixel.
    assert!(bytes < 12 * u64::from(SIZE.element_product()) + 128, "{bytes}");
}
