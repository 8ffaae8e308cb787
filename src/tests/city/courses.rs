//! Tests the starts, rings and finds of many cities.

use std::collections::BTreeSet;
use std::sync::Mutex;

use glam::DVec2;

use super::*;
use crate::math::Vector;
use crate::world::Ring;

fn is_plain(course: &Course) -> bool {
    course.data.name.starts_with("Back Streets")
}

#[test]
fn every_start_is_in_the_open_and_faces_something_to_hook() {
    for_a_hundred_seeds(|city| {
        for course in courses_of(city) {
            let (world, ball) = (&course.world, course.start + DVec3::Y * 0.5);
            let name = format!("{} in {:?}", course.data.name, city.id);
            let floor = world.nearest_surface(ball, 0.51, Layers::SOLID);
            assert!(floor.is_some_and(|it| it.normal == DVec3::Y && it.distance > 0.499), "{name}");
            let ahead =
                Ray { origin: ball + DVec3::Y * 2.0, direction: course.data.heading, length: 20.0 };
            assert!(world.sweep(ahead, 1.5, Layers::MASSIVE).is_none(), "{name} is blocked");

            let look =
                Ray { origin: ball + DVec3::Y * 0.5, direction: course.first_look, length: 120.0 };
            let is_seen =
                |point: &DVec3| look.at(point.distance(look.origin)).distance(*point) < 1.0;
            let is_near = |line: &crate::world::Line| line.point(0.5).distance(ball) < 60.0;
            let has_anchor = world.hold_along(look).is_some()
                || course.data.grapple_points.iter().any(is_seen)
                || course.data.lines.iter().any(is_near);
            // The dive starts above every roof, and begins with a fall.
            assert!(city.id.blocks < 4 || has_anchor || course.data.name == "The Dive", "{name}");
        }
    });
}

#[test]
fn every_city_has_24_courses_of_eight_clear_rings_a_daily_and_thirty_finds() {
    for_a_hundred_seeds(|city| {
        assert_eq!((courses_of(city).count(), city.finds.len()), (24, 30));
        for course in courses_of(city).chain([city.course(Slot::Daily.first_fit())]) {
            let name = format!("{} in {:?}", course.data.name, city.id);
            assert_eq!(course.data.rings.len(), 8, "{name}");
            assert_eq!(
                (course.data.check_limits(), course.data.faults_in(city)),
                (Ok(()), vec![]),
                "{name}"
            );
            for Ring { center, radius, .. } in course.data.rings.iter().copied() {
                // A ring may stand in the water.
                let is_water = |it: &crate::math::Hit| (center.y - it.distance + 9.0).abs() < 1e-6;
                let surface = city.world.nearest_surface(center, radius, Layers::SOLID);
                assert!(surface.is_none_or(|it| is_water(&it)), "{name} is blocked at {center}");
            }
        }
        let is_clear =
            |&find: &DVec3| city.world.nearest_surface(find, 1.0, Layers::SOLID).is_none();
        assert!(city.finds.iter().all(is_clear));
    });
}

#[test]
fn in_every_city_many_rings_are_tilted_and_face_off_the_grid_and_no_shape_is_shared() {
    let (shapes, shares) = (Mutex::new(BTreeSet::new()), Mutex::new(Vec::new()));
    for_a_hundred_seeds(|city| {
        let normals: Vec<DVec3> =
            courses_of(city).flat_map(|it| it.data.rings.clone()).map(|it| it.normal).collect();
        let share =
            |test: fn(&DVec3) -> bool| normals.iter().filter(|it| test(it)).count() as f64 / 192.0;
        // These are the sines of 20° and of 10°. A flat ring does not count as off the grid.
        let tilted = share(|normal| normal.y.abs() > 0.342);
        let off_grid = share(|normal| {
            normal.level().normalize_or_zero().abs().with_y(1.0).min_element() > 0.174
        });
        assert!(tilted >= 0.15 && off_grid >= 0.4, "{tilted} and {off_grid} in {:?}", city.id);
        shares.lock().unwrap().push(DVec2::new(tilted, off_grid));

        // The distances between rings do not change when a course is moved, turned or mirrored.
        for course in courses_of(city).filter(|_| city.id.blocks >= 4) {
            let rings = &course.data.rings;
            let pairs = rings
                .iter()
                .flat_map(|one| rings.iter().map(|other| one.center.distance(other.center)));
            let shape: Vec<u32> = pairs.map(|metres| (metres / 2.0) as u32).collect();
            let is_new = shapes.lock().unwrap().insert(shape);
            assert!(is_new, "{} in {:?}", course.data.name, city.id);
        }
    });
    println!(
        "the least shares, tilted and off the grid: {:.2}",
        shares.lock().unwrap().iter().copied().fold(DVec2::ONE, DVec2::min)
    );
}

#[test]
fn a_city_of_the_default_size_has_every_set_piece_and_a_small_one_has_plainer_courses() {
    (0..12).into_par_iter().for_each(|seed| {
        let city = City::newest(seed, DEFAULT_BLOCKS);
        assert_eq!(courses_of(&city).find(|it| is_plain(it)).map(|it| it.id), None, "seed {seed}");
    });
    let harbour = City::newest(DEFAULT_SEED, 5).numbered(7);
    assert!(
        harbour.data.name == "Back Streets 8"
            && harbour.data.description.contains("Crane to Crane")
    );
}

#[test]
fn in_the_default_city_each_ring_and_each_turn_sign_is_in_sight_of_the_one_before() {
    let city = City::newest(DEFAULT_SEED, DEFAULT_BLOCKS);
    for course in courses_of(&city).skip(1) {
        let route: Vec<DVec3> = course.route().collect();
        let hidden =
            route.array_windows().find(|&&[from, to]| city.world.obstacle(from, to).is_some());
        assert_eq!(hidden, None, "{}", course.data.name);
    }
}

#[test]
fn a_course_is_the_same_whichever_others_were_fitted_first_and_each_fit_differs() {
    let [forwards, backwards] = [(); 2].map(|()| City::newest(3, DEFAULT_BLOCKS));
    let reversed: Vec<_> = (0..24).rev().map(|index| backwards.numbered(index)).collect();
    assert!(
        courses_of(&forwards).zip(reversed.iter().rev()).all(|(one, other)| one.data == other.data)
    );
    for index in [0, 9, 14] {
        let fit =
            |fit| forwards.course(CourseId { slot: Slot::Numbered(index), fit }).data.identity();
        assert_eq!(BTreeSet::from_iter((0..MAX_FITS).map(fit)).len(), MAX_FITS as usize);
    }
}

#[test]
fn no_ring_is_beside_the_one_before_it_in_a_small_city() {
    let cities = (0..40).map(|seed| City::newest(seed, 1 + seed as u32 % 4));
    cities.chain([City::newest(DEFAULT_SEED, 1)]).par_bridge().for_each(|city| {
        for course in courses_of(&city).filter(|it| is_plain(it) || it.id.slot == Slot::Numbered(0))
        {
            let is_apart = |[one, next]: &[Ring; 2]| one.center.distance(next.center) > 40.0;
            assert!(
                course.data.rings.array_windows().all(is_apart),
                "{:?}: {}",
                city.id,
                course.data.name
            );
        }
    });
}
