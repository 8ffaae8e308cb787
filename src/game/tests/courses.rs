//! Tests of choosing a course: the cups, the fly-over, the course's sky, any order, and a refit.

use super::*;
use crate::city::{Course, CourseSky};
use crate::game::menu::Screen;
use crate::records::{Proof, UserCourse};

#[test]
fn the_list_flies_over_the_selected_course_and_playing_it_brings_its_sky() {
    let player = &mut Player::new(Opening::Play(None));
    player.context.profile.settings.all_cups_open = true;
    player.show(Screen::Courses(1));
    player.tap("ArrowUp ArrowUp ArrowUp");
    player.wait(0.1);
    let (course, eye) =
        (CITY.numbered(11), |player: &Player| player.frame().eye.position.as_dvec3());
    let first = eye(player);
    assert!(first.distance(course.data.rings[course.data.highlight].center) < 90.0);
    player.wait(2.0);
    assert!(eye(player).distance(first) > 30.0 && player.context.requests.is_empty());

    player.tap("Enter");
    player.wait(0.1);
    assert!(matches!(player.context.requests[..], [Request::ReloadAssets]));
    assert_eq!(
        player.context.profile.scene_options().selection.course_sky,
        Some(CourseSky::Night.name().into())
    );
    player.context.profile.settings.sky = "noon".into();
    assert_eq!(player.context.profile.scene_options().selection.sky, Some("noon".into()));
}

#[test]
fn rings_count_out_of_order_only_where_any_order_is_allowed() {
    for any_order in [false, true] {
        let mut data = UserCourse::read(&sample("cases/drop.toml")).unwrap().data;
        data.rings.reverse();
        data.any_order = any_order;
        let city = Arc::new(City::generate(data.city));
        let opening = Opening::Custom(UserCourse::new(data).into());
        let player = &mut Player::in_city(city, tempfile::tempdir().unwrap().into(), opening);
        player.set("KeyW", true);
        player.wait(4.0);
        let race = &player.context.session.state.race;
        assert_eq!((race.rings, race.finished), if any_order { (2, true) } else { (1, false) });
    }
}

#[test]
fn once_a_course_has_been_refitted_only_the_new_fit_is_offered() {
    let player = &mut Player::new(Opening::Play(Some(0)));
    let refit = CourseId { fit: 1, ..FIRST_COURSE };
    player.tap("Space");
    player.wait(0.5);
    let mut proof = Run::clone(&FIRST_RUN);
    proof.header.fit = 1;
    player.context.progress.board.add(Default::default(), FIRST_RUN.header.clone(), Proof::Holds);
    player.context.progress.medal_worker.set_ace_run(proof.into());

    // A run that is under way is left alone.
    player.wait(0.5);
    assert_eq!(player.context.session.course_id(), Some(FIRST_COURSE));
    player.tap("KeyR");
    let course: &Course = player.context.session.course.as_ref().unwrap();
    assert!(course.id == refit && course.data.rings != CITY.numbered(0).data.rings);
    assert!(player.context.progress.best(refit).is_none());
}

#[test]
fn the_next_course_is_proven_before_it_is_offered() {
    let city = Arc::new(City::newest(1, 2));
    let player =
        &mut Player::in_city(city, tempfile::tempdir().unwrap().into(), Opening::Play(Some(0)));
    player.start_medal_worker();
    let worker = |game: &Game, course| {
        game.context.progress.medal_worker.ace_run(Slot::Numbered(course)).clone()
    };
    player.wait_until(|game| worker(game, 1).run().is_some());
    assert!(worker(player, 2).run().is_none() && player.course_number() == Some(1));
}
