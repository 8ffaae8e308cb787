//! Tests of free roam: the map, the starts of the courses, and the best style score.

use super::*;
use crate::sim::State;

#[test]
fn the_map_sets_a_waypoint_and_a_course_starts_from_where_it_stands() {
    let (second, locked) = (CITY.numbered(1), CITY.numbered(20));
    let player = &mut Player::new(Opening::Play(None));
    player.tap("KeyM");
    let map = player.menu().unwrap().page.map.unwrap();
    assert!(
        map.places.len() == 15 && map.starts.contains(&(2, second.start)) && map.starts.len() <= 6
    );
    player.choose("2  Flatiron", "Enter");
    assert!(player.wants_cursor() && player.hud().goal == Some(second.start));

    for (course, started) in [(locked, None), (second, Some(2))] {
        player.open(Opening::Play(None));
        let session = &mut player.context.session;
        session.jump_to(State::resuming(
            course.start + glam::DVec3::Y * 8.0,
            glam::DVec3::X,
            0,
            &session.world,
            &session.tuning,
        ));
        player.wait(0.2);
        player.tap("KeyT");
        assert_eq!(player.course_number(), started);
    }
}

#[test]
fn a_chain_is_kept_as_the_citys_best_while_it_grows_and_a_landing_ends_it() {
    let player = &mut Player::new(Opening::Play(None));
    player.context.profile.settings.controls = crate::settings::Preset::Trackpad;
    player.context.session.camera.face(glam::DVec3::X);
    player.set("KeyW", true);
    while player.hud().style.unwrap().points < 200 {
        assert!(player.context.session.state.seconds() < 20.0);
        player.follow_the_circle("KeyJ");
    }
    let best = |player: &Player, seed| {
        player.context.progress.career.get().best_style(CityId { seed, ..CITY.id })
    };
    assert!(player.hud().style.unwrap().is_best && best(player, 35) >= 200);
    player.set("KeyJ", false);
    player.wait(8.0);
    assert!(
        best(player, 35) >= 200 && best(player, 36) == 0 && player.hud().style.unwrap().points == 0
    );
}
