//! Tests what must hold in every generated city, and pins the cities of each edition by hash.

mod courses;
mod geometry;
mod places;

use glam::DVec3;
use rayon::prelude::*;

use crate::city::*;
use crate::edition::Edition;
use crate::math::{Aabb, Ray, Shape};
use crate::world::{Layer, Layers};

/// Runs `check` on a hundred cities. Every tenth has the default size, and the rest are small, for
/// speed. With `GRAPNEL_BLOCKS` set, as tools/check-cities does, all have that size.
fn for_a_hundred_seeds(check: impl Fn(&City) + Sync) {
    let size = std::env::var("GRAPNEL_BLOCKS").ok().map(|blocks| blocks.parse().unwrap());
    (0..100).into_par_iter().for_each(|seed| {
        let usual = if seed % 10 == 1 { DEFAULT_BLOCKS } else { 1 + seed as u32 % 11 };
        check(&City::newest(seed, size.unwrap_or(usual)));
    });
}

fn courses_of(city: &City) -> impl Iterator<Item = std::sync::Arc<Course>> {
    (0..course_count(city.id.edition)).map(|index| city.numbered(index))
}

#[test]
fn the_cities_of_each_edition_never_change() {
    let hash = |seed: u64, edition| {
        let city = City::generate(CityId { seed, blocks: DEFAULT_BLOCKS, edition });
        let mut digest = crate::math::Digest::default();
        for piece in &city.plan.pieces {
            digest
                .vector(piece.shape.bounds().min)
                .vector(piece.shape.bounds().max)
                .integer(piece.layer as u64);
        }
        let courses: Vec<_> = courses_of(&city).collect();
        let rings = courses.iter().flat_map(|course| &course.data.rings);
        let rings = rings.flat_map(|ring| [ring.center, ring.normal * ring.radius]);
        for point in rings
            .chain(courses.iter().map(|course| course.start))
            .chain(city.finds.clone())
            .chain(city.plan.grapple_points.clone())
        {
            digest.vector(point);
        }
        format!("{:016x}", digest.finish())
    };
    let hashes = |edition| [1, 20_261_225, u64::MAX].map(|seed| hash(seed, edition)).join(" ");
    assert_eq!(hashes(Edition::First), "d537407afb078b25 15fd537e39a00f3c e86a54ec0718b164");
    assert_eq!(hashes(Edition::Second), "a60e2b59a9c29f1f 1249ebd5ad185b9a 7da81f9d84628397");
}

#[test]
fn the_default_city_is_large_and_its_districts_differ() {
    let city = City::newest(DEFAULT_SEED, DEFAULT_BLOCKS);
    assert!(city.plan.buildings >= 400 && city.plan.pieces.len() >= 15_000);
    let heights = |district: District| {
        let is_there = |roof: &&Aabb| city.plan.districts.at(roof.center()) == district;
        let mut heights: Vec<f64> =
            city.plan.roofs.iter().filter(is_there).map(|roof| roof.min.y).collect();
        heights.sort_by(f64::total_cmp);
        heights[heights.len() / 2]
    };
    assert!(
        heights(District::OldTown) < 30.0
            && heights(District::Avenue) >= 70.0
            && heights(District::Downtown) > 120.0
    );
    assert!(
        city.plan
            .pieces
            .iter()
            .any(|piece| piece.form == Form::Lattice && piece.layer == Layer::Building),
        "no crane"
    );
    assert!(city.plan.cables.len() > 100 && city.plan.grapple_points.len() > 10);
}

#[test]
fn the_default_city_has_streets_of_many_widths_and_at_many_angles() {
    let streets = City::newest(DEFAULT_SEED, DEFAULT_BLOCKS).plan.streets;
    let widths = || streets.streets.iter().map(|street| street.section.width);
    assert_eq!((widths().fold(f64::MAX, f64::min), widths().fold(0.0, f64::max)), (16.0, 48.0));
    let slants = (0..streets.streets.len()).map(|it| streets.exit(it, 0).direction.abs());
    assert!(slants.filter(|it| it.x.min(it.z) > 0.3).count() >= 4);
}

#[test]
fn every_size_of_city_has_its_courses_and_a_smaller_one_has_fewer_places() {
    let all_sizes = std::env::var("GRAPNEL_BLOCKS").is_ok();
    let sizes = (1..=MAX_BLOCKS).filter(|&size| all_sizes || size <= 17 || size % 32 == 0);
    let count = |blocks: u32| {
        let city = City::newest(blocks.into(), blocks);
        assert!(courses_of(&city).all(|course| course.data.rings.len() == 8), "{blocks} blocks");
        city.plan.places.len()
    };
    let places: Vec<usize> = sizes.collect::<Vec<_>>().into_par_iter().map(count).collect();
    println!("{places:?}");
    assert!(places[0] == 0 && (1..places[15]).contains(&places[7]));
    assert!(places[15..].iter().all(|&count| count == places[15]));
}
