//! Tests that the named places are all there, clear of everything else, and can be swung at.

use strum::VariantArray;

use super::geometry::{DrawnPieces, assert_none, describe};
use super::*;

#[test]
fn a_city_of_the_default_size_has_every_place() {
    for_a_hundred_seeds(|city| {
        let missing = PlaceKind::VARIANTS.iter().filter(|&&kind| city.plan.place(kind).is_none());
        let wanted = missing.filter(|_| city.id.blocks >= DEFAULT_BLOCKS);
        assert_none(&city.id, wanted.map(|kind| format!("no {kind:?}")));
    });
}

#[test]
fn a_place_touches_no_other_place_and_no_building() {
    for_a_hundred_seeds(|City { id, plan, .. }| {
        let drawn = DrawnPieces::of(plan);
        let clashes = plan.places.iter().flat_map(|place| {
            let is_foreign = |index: &usize| {
                let is_building =
                    matches!(drawn.pieces[*index].finish, Finish::Windows(_) | Finish::Shops(_));
                let is_in_a_place = plan.places.iter().any(|other| other.pieces.contains(index));
                // A sky bridge is meant to run into the walls on both sides of its street.
                let may_have_sky_bridges =
                    place.kind == PlaceKind::Flatiron || place.kind == PlaceKind::HoleTower;
                !place.pieces.contains(index)
                    && (is_in_a_place || (is_building && !may_have_sky_bridges))
            };
            let touched =
                plan.pieces[place.pieces.clone()].iter().flat_map(|it| drawn.touching(&it.shape));
            let foreign: Vec<usize> = touched.filter(is_foreign).collect();
            foreign.into_iter().map(|index| {
                format!("{:?} touches {}", place.kind, describe(plan, drawn.pieces[index]))
            })
        });
        assert_none(id, clashes);
    });
}

#[test]
fn every_approach_starts_in_the_open_and_its_hook_bites() {
    for_a_hundred_seeds(|City { id, plan, world, .. }| {
        let is_bad = |place: &&Place| {
            let Approach { from, anchor, .. } = place.approach;
            let shot = Ray { length: from.distance(anchor) + 1.0, ..Ray::between(from, anchor) };
            world.nearest_surface(from, 2.0, Layers::SOLID).is_some()
                || world.hold_along(shot).is_none_or(|strike| strike.distance < 15.0)
        };
        assert_none(id, plan.places.iter().filter(is_bad).map(|place| format!("{place:.1?}")));
    });
}

#[test]
fn the_seed_sites_and_shapes_every_place() {
    let cities = [1, 2, 3].map(|seed| City::newest(seed, DEFAULT_BLOCKS).plan);
    for &kind in PlaceKind::VARIANTS {
        let [one, two, three] = cities.each_ref().map(|plan| plan.place(kind).unwrap().subject);
        let moves = one.center().distance(two.center()).max(one.center().distance(three.center()));
        let changes = one.size().distance(two.size()).max(one.size().distance(three.size()));
        assert!(
            moves > 20.0 && (changes > 1.0 || kind == PlaceKind::Railway),
            "{kind:?}: {moves}, {changes}"
        );
    }
}
