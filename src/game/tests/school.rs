//! Tests of the school, and of a new player's whole first hour.

use super::*;
use crate::records::Medal;
use crate::school::{Drill, SCHOOL_CITY};
use crate::settings::{Action, BallStyle};

fn in_drill(drill: Drill) -> Player {
    Player::new(Opening::Drill(Lesson { drill, home: SCHOOL_CITY, is_introduction: false }))
}

/// Does as the prompts say with the key `hook`, until the drill is passed.
fn swing_and_fling(player: &mut Player, hook: &str) {
    player.set("KeyW", true);
    for _ in 0..60 * 30 {
        player.follow_the_circle(hook);
        if player.menu().is_some() {
            return [hook, "KeyW"].into_iter().for_each(|key| player.set(key, false));
        }
    }
    panic!("{} was not passed", player.hud().heading);
}

#[test]
fn a_new_player_goes_through_school_to_a_medal_the_coach_and_a_reward_and_keeps_it_all() {
    let player = &mut Player::new(Opening::Title);
    player.choose("Play with a trackpad", "Enter");
    for row in ["Next drill", "Next drill", "First race"] {
        swing_and_fling(player, "KeyJ");
        assert_eq!(player.selected(), format!("Well done/{row}"));
        player.tap("Enter");
    }
    assert!(player.course_number() == Some(1) && player.prompt().is_none());

    player.time_first_course([35.0, 36.0, 90.0]);
    player.fly_with_a_pad(90.0);
    player.wait_until(|game| !game.context.tips().is_empty());
    assert!(player.notice().contains("Scout ball"), "{}", player.notice());
    let (tip, run) =
        (player.context.tips()[0].clone(), player.play_mode().attempt.finished.clone().unwrap());
    (0..2).for_each(|axis| player.tilt(0, axis, 0.0));
    player.tap("KeyT");
    player.wait(2.0);
    let state = &player.context.session.state;
    assert!(state.seconds() < tip.seconds && player.prompt().unwrap().starts_with(&tip.text));
    assert!(state.ball.position.distance(run.track.at(state.seconds()).ball.position) < 0.1);
    player.tap("PadLeftTrigger");
    player.fly_with_a_pad(120.0);
    assert_eq!(player.selected(), "Practised/Practise again");
    assert_eq!(player.context.progress.board.entries(FIRST_COURSE).len(), 1);
    player.tap("KeyR");
    assert!(player.play_mode().is_waiting());

    player.open(Opening::Title);
    player.choose("Locker", "Enter");
    player.choose("Champion ball", "Enter");
    assert_eq!(player.settings().ball, BallStyle::Classic);
    player.choose("Scout ball", "Enter");

    // The new game has no medal times, so the medal can only come from the progress file.
    let home = player.home.clone();
    *player = Player::new(Opening::Title);
    let again = Player::in_home(home, Opening::Title);
    let career = again.context.progress.career.get();
    assert_eq!(
        (career.medal(CITY.id.edition, 0), again.settings().ball),
        (Some(Medal::Bronze), BallStyle::Scout)
    );
    assert!(
        Drill::ALL
            .iter()
            .all(|&it| career.has_passed(it.key()) == (it as usize <= Drill::Chain as usize))
    );
    assert_eq!(again.menu().unwrap().page.card(0).heading, "1 of 96 medals");
}

#[test]
fn with_a_mouse_the_first_view_is_on_the_ghosts_anchor_and_the_prompts_name_the_players_keys() {
    let player = &mut in_drill(Drill::Fling);
    player.context.profile.settings.bindings.bind(Action::LeftHook, Control::KeyG);
    player.wait(2.0);
    let start = player.context.session.state.ball.position;
    assert!(
        player.hud().state.is_hooked() && player.hud().state.ball.position.distance(start) > 10.0
    );
    player.wait(30.0);
    assert_eq!(player.prompt().unwrap(), "Aim high on a wall ahead, and hold [G]");
    assert!(
        player.hud().rings == 0 && player.mode.frame_options(&player.context).ghosts.len() == 1
    );
    player.set("KeyG", true);
    player.wait(0.5);
    assert!(player.prompt().unwrap().starts_with("Let go of [G]"));
    player.set("KeyG", false);
    player.wait(0.1);
    assert!(player.hud().labels[0].starts_with("Too early"));
    player.tap("KeyR");
    swing_and_fling(player, "KeyG");
}

#[test]
fn a_fall_starts_the_drill_again_and_school_can_be_skipped_back_to_the_players_own_city() {
    let player = &mut in_drill(Drill::Swing);
    let start = player.context.session.state.ball.position;
    player.tap("Space");
    while !player.prompt().unwrap().starts_with("You landed") {
        assert!(player.context.session.state.seconds() < 5.0);
        player.advance(FRAME);
    }
    player.wait(1.5);
    assert!(player.context.session.state.ball.position == start);

    let city = Arc::new(City::newest(7, 1));
    let player =
        &mut Player::in_city(city.clone(), tempfile::tempdir().unwrap().into(), Opening::Title);
    player.tap("Enter");
    let Some(Request::Travel(school)) = player.context.requests.pop() else { panic!("no journey") };
    let player = &mut Player::in_home(player.home.clone(), school.opening);
    player.tap("Escape");
    player.choose("Skip school", "Enter");
    let Some(Request::Travel(back)) = player.context.requests.pop() else { panic!("no journey") };
    assert!(back.city == city.id && matches!(back.opening, Opening::Play(Some(0))));
}

#[test]
fn a_drill_has_every_assist_and_both_hooks_whatever_the_settings() {
    let player = &mut in_drill(Drill::TwoHooks);
    let settings = &mut player.context.profile.settings;
    (settings.one_button, settings.swing_assist.0) = (true, 0);
    player.apply_settings();
    player.tap("KeyR");
    ["KeyJ", "KeyK"].into_iter().for_each(|key| player.set(key, true));
    player.wait(0.5);
    let Session { state, tuning, .. } = &player.context.session;
    assert!(state.ropes().count() == 2 && *tuning == Default::default());
}
