//! Tests what must hold in every generated city, and pins the cities of edition 1 by hash.

use std::f64::consts::TAU;

use glam::DVec3;

use super::grid::{BAY, FLOOR, GROUND_FLOOR};
use super::*;
use crate::math::{Aabb, Ray, Shape};
use crate::world::{Layer, Layers, Ring};

/// Runs `check` on a hundred cities. Every tenth has the default size; the rest are small, for
/// speed.
fn for_a_hundred_seeds(check: impl Fn(&City)) {
    for seed in 0..100 {
        println!("seed {seed}");
        check(&City::newest(
            seed,
            if seed % 10 == 1 { DEFAULT_BLOCKS } else { 1 + seed as u32 % 9 },
        ));
    }
}

fn is_whole(length: f64, unit: f64) -> bool {
    length > unit / 2.0 && (length / unit - (length / unit).round()).abs() < 1e-6
}

#[test]
fn every_wall_with_windows_is_whole_bays_and_floors() {
    for_a_hundred_seeds(|city| {
        for piece in city.plan.pieces.iter().chain(&city.backdrop) {
            let storey = match piece.finish {
                Finish::Windows(_) => FLOOR,
                Finish::Shops(_) => GROUND_FLOOR,
                _ => continue,
            };
            let size = piece.shape.bounds().size();
            let walls = if let Shape::Cylinder { radius, .. } = piece.shape {
                [TAU * radius; 2]
            } else {
                [size.x, size.z]
            };
            assert!(
                is_whole(size.y, storey) && walls.iter().all(|&wall| is_whole(wall, BAY)),
                "{piece:?}"
            );
        }
    });
}

#[test]
fn every_piece_is_joined_to_the_ground() {
    for_a_hundred_seeds(|city| {
        let world = &city.world;
        let mut reached = std::collections::HashSet::new();
        let mut frontier = vec![Aabb::around(DVec3::ZERO, DVec3::new(1e4, 0.0, 1e4))];
        while let Some(bounds) = frontier.pop() {
            world.visit(bounds.grown(1e-6), Layers::SOLID, |solid| {
                if solid.shape.bounds().max.y > 0.0 && reached.insert(std::ptr::from_ref(solid)) {
                    frontier.push(solid.shape.bounds());
                }
            });
        }
        assert_eq!(reached.len(), city.plan.pieces.len());
    });
}

#[test]
fn no_two_pieces_z_fight_on_a_visible_face() {
    for_a_hundred_seeds(|city| {
        for piece in city.plan.pieces.iter().filter(|piece| piece.form == Form::Whole) {
            let Shape::Box(one) = piece.shape else { continue };
            city.world.visit(one, Layers::SOLID, |solid| {
                let Shape::Box(other) = solid.shape else { return };
                let shared = Aabb { min: one.min.max(other.min), max: one.max.min(other.max) };
                if one == other || shared.size().min_element() < 1e-6 {
                    return;
                }
                for (axis, (mine, theirs, sign)) in (0..3).flat_map(|axis| {
                    [(one.min, other.min, -1.0), (one.max, other.max, 1.0)].map(|ends| (axis, ends))
                }) {
                    let mut outside = shared.center();
                    outside[axis] = mine[axis] + sign * 0.005;
                    let shows =
                        || city.world.nearest_surface(outside, 0.0, Layers::SOLID).is_none();
                    assert!(
                        (mine[axis] - theirs[axis]).abs() > 1e-3 || !shows(),
                        "{piece:?} and {solid:?} along {axis}"
                    );
                }
            });
        }
    });
}

#[test]
fn every_cable_is_tied_at_both_ends_and_hangs_clear() {
    for_a_hundred_seeds(|city| {
        for cable in &city.plan.cables {
            assert!(
                cable.ends.iter().all(|&end| city
                    .world
                    .nearest_surface(end, 1e-6, Layers::of(Layer::Building))
                    .is_some()),
                "{cable:?}"
            );
            let span = cable.ends[0].distance(cable.ends[1]);
            let sag = (3.0 * span * (cable.length - span) / 8.0).sqrt();
            let point = |step: u32| {
                let fraction = f64::from(step) / 20.0;
                cable.ends[0].lerp(cable.ends[1], fraction)
                    - DVec3::Y * (4.0 * sag * fraction * (1.0 - fraction))
            };
            assert!(
                (0..20).all(|step| city.world.obstacle(point(step), point(step + 1)).is_none()),
                "{cable:?}"
            );
        }
    });
}

#[test]
fn every_start_is_in_the_open_and_faces_something_to_hook() {
    for_a_hundred_seeds(|city| {
        let world = &city.world;
        for course in &city.courses {
            let (ball, name) = (course.start + DVec3::Y * 0.5, course.design.name);
            assert!(
                world
                    .nearest_surface(ball, 0.51, Layers::SOLID)
                    .is_some_and(|floor| floor.normal == DVec3::Y && floor.distance > 0.499),
                "{name}: no floor"
            );
            assert!(
                world
                    .sweep(
                        Ray {
                            origin: ball + DVec3::Y * 3.0,
                            direction: course.heading,
                            length: 30.0
                        },
                        3.0,
                        Layers::SOLID
                    )
                    .is_none(),
                "{name}: {ball} is blocked"
            );
            let anchor = world.ray(
                Ray { origin: ball + DVec3::Y * 0.5, direction: course.first_look, length: 120.0 },
                Layers::MASSIVE,
            );
            assert!(
                city.zoning.grid.blocks < 4
                    || anchor.is_some_and(|it| it.solid.layer == Layer::Building),
                "{name}"
            );
        }
    });
}

#[test]
fn every_city_has_twelve_courses_of_eight_clear_rings_and_thirty_finds() {
    for_a_hundred_seeds(|city| {
        assert_eq!((city.courses.len(), city.finds.len()), (12, 30));
        for Course { design, rings, .. } in &city.courses {
            assert_eq!(rings.len(), 8, "{}", design.name);
            assert!(
                rings.iter().all(|ring| city
                    .world
                    .nearest_surface(ring.center, ring.radius, Layers::SOLID)
                    .is_none()),
                "{}",
                design.name
            );
        }
        assert!(
            city.finds
                .iter()
                .all(|&find| city.world.nearest_surface(find, 1.0, Layers::SOLID).is_none())
        );
    });
}

#[test]
fn the_cities_of_edition_1_never_change() {
    let hash = |seed: u64| {
        let city = City::generate(CityId { seed, blocks: DEFAULT_BLOCKS, edition: Edition::First });
        let mut digest = crate::math::Digest::default();
        for piece in &city.plan.pieces {
            digest
                .vector(piece.shape.bounds().min)
                .vector(piece.shape.bounds().max)
                .integer(piece.layer as u64);
        }
        let rings = city
            .courses
            .iter()
            .flat_map(|course| &course.rings)
            .flat_map(|ring| [ring.center, ring.normal * ring.radius]);
        for point in rings
            .chain(city.courses.iter().map(|course| course.start))
            .chain(city.finds.clone())
            .chain(city.plan.grapple_points.clone())
        {
            digest.vector(point);
        }
        format!("{:016x}", digest.finish())
    };
    assert_eq!(
        [1, 20_261_225, u64::MAX].map(hash).join(" "),
        "d537407afb078b25 15fd537e39a00f3c e86a54ec0718b164"
    );
}

#[test]
fn the_default_city_is_large_and_its_districts_differ() {
    let city = City::newest(DEFAULT_SEED, DEFAULT_BLOCKS);
    assert!(city.plan.buildings >= 400 && city.plan.pieces.len() >= 15_000);
    let heights = |district: District| {
        let is_there = |roof: &&Aabb| {
            let block = (roof.center() - city.zoning.grid.street(0)) / grid::PITCH;
            city.zoning.district(glam::UVec2::new(block.x as u32, block.z as u32)) == district
        };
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
fn no_ring_is_in_the_same_street_as_the_one_before_it() {
    let cities = (0..40).map(|seed| City::newest(seed, 1 + seed as u32 % 4));
    for city in cities.chain([City::newest(DEFAULT_SEED, 1)]) {
        for Course { design, rings, .. } in &city.courses {
            let is_apart = |[one, next]: &[Ring; 2]| one.center.distance(next.center) > 40.0;
            assert!(
                rings.len() == 8 && rings.array_windows().all(is_apart),
                "{:?}: {}",
                city.id,
                design.name
            );
        }
    }
}
