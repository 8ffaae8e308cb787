//! Tests of what the frame debugger reads from the renderer.

use std::collections::BTreeSet;

use glam::Vec2;

use super::*;
use crate::city::Family;

#[test]
fn a_pixel_names_the_nearest_of_many_instances_and_each_draw_counts_its_pixels() {
    let row = (0..600).map(|it| {
        block(
            [f64::from(it % 30) * 4.0 - 60.0, 0.0, f64::from(it / 30) * -4.0],
            [3.0, 9.0, 3.0],
            Finish::Paint,
        )
    });
    let mut renderer =
        renderer(&WHITE_SKY, &scene(&row.collect::<Vec<_>>()), &[Effect::Msaa], None);
    for x in [-20.0, 8.0] {
        let frame = looking([x, 5.0, 60.0], [x, 5.0, 0.0], 90.0);
        let report = renderer.inspect_pixel(&frame, SIZE, Vec2::splat(0.5)).unwrap();
        assert_eq!(report.draw.unwrap().name, "scene/painted/box");
        assert_eq!(report.instance.unwrap().center, Vec3::new(x, 4.5, 0.0));
    }

    let frame = looking([0.0, 5.0, 60.0], [0.0, 5.0, 0.0], 90.0);
    let draws = renderer.capture(&frame, SIZE, 1).unwrap().draws;
    let sky = draws.iter().find(|draw| draw.name == "scene/sky").unwrap();
    renderer.inspection.shown = Some(0..sky.index);
    let unshaded = renderer
        .still(&frame, SIZE)
        .unwrap()
        .linear
        .pixels
        .iter()
        .filter(|&&it| it == Vec3::ZERO)
        .count();
    assert!(unshaded > 1000 && sky.pixels == Some(unshaded as u64), "{unshaded} {:?}", sky.pixels);
}

#[test]
fn timing_an_effect_leaves_the_renderer_as_it_was() {
    let scene = city_scene(&City::newest(1, 1));
    let mut renderer = renderer(&SUNNY_SKY, &scene, &[Effect::Fog], None);
    let frame = looking([0.0, 20.0, 0.0], [100.0, 2.0, 60.0], 60.0);
    let before = renderer.still(&frame, SIZE).unwrap().picture.pixels;
    for effect in [Effect::Fog, Effect::Batching] {
        let cost = renderer.effect_cost(&frame, SIZE, effect).unwrap();
        let [low, high] = cost.interval.unwrap();
        assert!((low..=high).contains(&cost.cost_ms));
    }
    assert!(renderer.still(&frame, SIZE).unwrap().picture.pixels == before);
}

#[test]
fn a_frozen_camera_gives_every_piece_one_fate_and_colours_it_so() {
    let scene = city_scene(&City::newest(1, 6));
    let mut renderer = renderer(&WHITE_SKY, &scene, &[], None);
    let street = looking([0.0, 2.0, 0.0], [100.0, 2.0, 60.0], 60.0);
    let output = renderer.output(SIZE).unwrap();
    let drawn = renderer.draw(&street, &output).passes.0[0].1.instances as usize;

    renderer.inspection.culling_eye = Some(street.eye);
    let above = looking([0.0, 500.0, 0.0], [1.0, 0.0, 0.0], 70.0);
    let cull_counts = renderer.draw(&above, &output).cull_counts.unwrap().0;
    // The sky is the one instance that is no piece.
    assert_eq!(
        (cull_counts[0] + 1, cull_counts.iter().sum()),
        (drawn, scene.items.len() + scene.backdrop.len())
    );
    assert!(cull_counts.iter().all(|&count| count > 0), "{cull_counts:?}");
    let still = finite_still(&mut renderer, &above);
    let strongest: BTreeSet<usize> =
        still.linear.pixels.iter().map(|pixel| pixel.max_position()).collect();
    assert_eq!(strongest.len(), 3);
}

#[test]
fn debug_views_switch_on_one_renderer_and_show_batches_and_levels_of_detail() {
    let tree = |z| Piece {
        form: crate::city::Form::Foliage,
        ..block([0.0, 0.0, z], [8.0; 3], Finish::Paint)
    };
    let pieces = [
        tree(0.0),
        block([30.0, 0.0, 0.0], [8.0; 3], Finish::Wall(Family::Concrete)),
        block([60.0, 0.0, 0.0], [8.0; 3], Finish::Paint),
    ];
    let mut renderer = renderer(&WHITE_SKY, &scene(&pieces), &[], None);
    let mut hue = |view, x: f32, distance: f32| {
        renderer.set_debug_view(Some(view));
        let still = finite_still(&mut renderer, &looking([x, 4.0, distance], [x, 4.0, 0.0], 40.0));
        still.linear.at(SIZE.x as usize / 2, SIZE.y as usize / 2).normalize()
    };
    assert!(
        hue(DebugView::Batches, 30.0, 30.0).distance(hue(DebugView::Batches, 60.0, 30.0)) > 0.1
    );
    let (near, far) = (hue(DebugView::Lod, 0.0, 9.0), hue(DebugView::Lod, 0.0, 120.0));
    assert!(near.y > 0.9 && far.x > 0.9, "{near} {far}");
}
