//! Tests the starts, rings and finds of many cities.

use super::*;
use crate::world::Ring;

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
                "{name}: {ball} is blocked in {:?}",
                city.id
            );
            let anchor = world.ray(
                Ray { origin: ball + DVec3::Y * 0.5, direction: course.first_look, length: 120.0 },
                Layers::MASSIVE,
            );
            assert!(
                city.id.blocks < 4 || anchor.is_some_and(|it| it.solid.layer == Layer::Building),
                "{name} in {:?}",
                city.id
            );
        }
    });
}

#[test]
fn every_city_has_twelve_courses_of_eight_clear_rings_and_thirty_finds() {
    for_a_hundred_seeds(|city| {
        assert_eq!((city.courses.len(), city.finds.len()), (12, 30));
        for Course { design, rings, .. } in &city.courses {
            assert_eq!(rings.len(), 8, "{} in {:?}", design.name, city.id);
            assert!(
                rings.iter().all(|ring| city
                    .world
                    .nearest_surface(ring.center, ring.radius, Layers::SOLID)
                    .is_none()),
                "{} is blocked in {:?}",
                design.name,
                city.id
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
