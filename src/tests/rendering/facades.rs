//! Tests windows, shop signs and weathering on walls, from near and from far.

use super::*;
use crate::city::Family;

/// A wall of 60 bays and 60 floors, which faces -x from x = 12.
fn facade(family: Family) -> Piece {
    block([34.5, 0.0, 0.0], [45.0, 216.0, 180.0], Finish::Windows(family))
}

/// Looks straight at the z and y of `place` on that wall, with `height` metres of it in the picture.
fn facing(place: [f32; 2], distance: f32, height: f32) -> Frame {
    let [z, y] = place;
    looking(
        [12.0 - distance, y, z],
        [12.0, y, z],
        2.0 * (height / 2.0 / distance).atan().to_degrees(),
    )
}

/// The fraction by which the largest value exceeds the smallest.
fn spread(values: impl Iterator<Item = f32>) -> f32 {
    let values: Vec<f32> = values.collect();
    values.iter().copied().fold(0.0, f32::max) / values.iter().copied().fold(f32::MAX, f32::min)
        - 1.0
}

#[test]
fn a_facade_keeps_its_colour_as_its_windows_shrink_below_a_pixel() {
    for family in [Family::Brick, Family::Concrete, Family::Cladding] {
        let renderer = &mut renderer(
            &WHITE_SKY,
            &scene(&[facade(family)]),
            &[Effect::Weathering, Effect::Glass],
            None,
        );
        let frame = facing([0.0, 108.0], 200.0, 72.0);
        let [fine, coarse] = [UVec2::splat(600), UVec2::splat(12)]
            .map(|size| mean_radiance(&renderer.still(&frame, size).unwrap()));
        assert!((coarse / fine - 1.0).abs().max_element() < 0.1, "{family:?}: {fine} and {coarse}");
    }
}

#[test]
fn each_window_has_a_room_of_its_own() {
    let variety = |off: &[Effect]| {
        let renderer = &mut renderer(&WHITE_SKY, &scene(&[facade(Family::Brick)]), off, None);
        spread((0..12).map(|bay| {
            luminance_at(
                &finite_still(renderer, &facing([bay as f32 * 3.0 + 1.2, 110.4], 4.0, 3.0)),
                0,
                0,
            )
        }))
    };
    assert_needs(Effect::Glass, variety, |spread| spread > 0.2);
}

#[test]
fn no_shop_sign_is_cut_by_the_end_of_its_wall() {
    // The wall has three bays. A sign spans the first two, and the third has no room for one.
    let shops = block([16.5, 0.0, 0.0], [9.0, 5.4, 9.0], Finish::Shops(Family::Stone));
    let boards = [0, 1, 2, 3].map(|variation| {
        let scene = scene(&[shops.varied(variation)]);
        let renderer = &mut renderer(&WHITE_SKY, &scene, &[Effect::Weathering], None);
        [-3.0, 3.0].map(|z| {
            luminance(mean_radiance(&finite_still(renderer, &facing([z, 4.55], 3.0, 0.5))))
        })
    });
    let [first, last] = [0, 1].map(|bay| spread(boards.iter().map(|board| board[bay])));
    assert!(first > 0.2 && last < 0.01, "{boards:?}");
}

#[test]
fn a_low_pane_mirrors_the_building_opposite_and_not_the_sky() {
    let opposite = block([-34.5, 0.0, 0.0], [45.0, 216.0, 180.0], Finish::Windows(Family::Brick));
    let [alone, faced] = [&[facade(Family::Cladding)][..], &[facade(Family::Cladding), opposite]]
        .map(|pieces| {
            mean_radiance(&finite_still(
                &mut renderer(&WHITE_SKY, &scene(pieces), &[Effect::Visibility], None),
                &looking([2.0, 20.0, 0.0], [12.0, 25.0, 0.0], 30.0),
            ))
        });
    assert!(
        faced.z < 0.6 * alone.z && faced.x / faced.z > 1.2 * alone.x / alone.z,
        "{alone} and {faced}"
    );
}

#[test]
fn far_windows_flicker_half_as_much_with_variance() {
    let dusk = dusk_sky();
    for sky in [&*SUNNY_SKY, &dusk] {
        let flicker = |off: &[Effect]| {
            let scene = scene(&[facade(Family::Cladding)]);
            let renderer =
                &mut Renderer::of(&GPU, options(off, None), sky, &surfaces(off.is_empty()), &scene);
            // Each pixel covers 1.5 floors, and the camera moves a third of a pixel at each step.
            let stills = [0.0, 1.8, 3.6, 5.4].map(|shift| {
                renderer
                    .still(&facing([shift, 108.0 + shift], 260.0, 130.0), UVec2::splat(24))
                    .unwrap()
            });
            let change = |pair: &[Still]| {
                pair[0]
                    .linear
                    .pixels
                    .iter()
                    .zip(&pair[1].linear.pixels)
                    .map(|(a, b)| luminance((a - b).abs()))
                    .sum::<f32>()
            };
            stills.windows(2).map(change).sum::<f32>()
        };
        let off = flicker(&[Effect::Variance]);
        assert_needs(Effect::Variance, flicker, |flicker| flicker < off / 2.0);
    }
}

#[test]
fn weathering_tells_repeats_and_buildings_apart_and_darkens_a_walls_foot() {
    let wall = |variation: u32, off: &[Effect], places: &[[f32; 2]]| {
        let wall = Piece { finish: Finish::Wall(Family::Concrete), ..facade(Family::Concrete) }
            .varied(variation);
        let renderer = &mut renderer(
            &WHITE_SKY,
            &scene(&[wall]),
            &[off, &[Effect::Visibility]].concat(),
            None,
        );
        places
            .iter()
            .map(|&place| {
                luminance(mean_radiance(&finite_still(renderer, &facing(place, 3.0, 1.0))))
            })
            .collect::<Vec<_>>()
    };
    let repeats = [0.0, 12.0, 24.0, 36.0, 48.0].map(|z| [z, 108.6]);
    assert_needs(
        Effect::Weathering,
        |off| spread(wall(0, off, &repeats).into_iter()),
        |spread| spread > 0.03,
    );
    assert_needs(
        Effect::Weathering,
        |off| spread((0..3).map(|variation| wall(variation, off, &repeats[..1])[0])),
        |spread| spread > 0.03,
    );
    assert_needs(
        Effect::Weathering,
        |off| spread(wall(0, off, &[[0.0, 0.6], [0.0, 7.8]]).into_iter()),
        |spread| spread > 0.2,
    );
}
