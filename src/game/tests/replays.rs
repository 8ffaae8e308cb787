//! Tests of watching a run, seeking in it and taking it over.

use super::*;
use crate::records::{self, Verdict};

#[test]
fn the_viewer_pauses_scrubs_changes_speed_and_frees_its_camera() {
    let player = &mut Player::watching(&FIRST_RUN);
    let is_at = |player: &Player, seconds: f64| {
        player.context.session.ball().position.distance(FIRST_RUN.track.at(seconds).ball.position)
            < 0.1
    };
    player.wait(3.0);
    assert!(is_at(player, 3.0));
    player.tap("ArrowUp");
    player.wait(1.0);
    player.tap("Space ArrowLeft ArrowLeft ArrowLeft");
    player.wait(1.0);
    assert!(is_at(player, 3.5));
    let eye = player.frame().eye.position;
    player.tap("KeyF");
    player.set("KeyW", true);
    player.wait(1.0);
    assert!(is_at(player, 3.5) && (player.frame().eye.position.distance(eye) - 30.0).abs() < 0.1);
}

#[test]
fn a_run_that_is_taken_over_and_rewound_is_labelled_and_verifies() {
    let player = &mut Player::taking_over(FIRST_RUN.header.seconds() - 0.15);
    let taken_at = player.context.session.state.clone();
    player.wait(0.05);
    player.set("KeyZ", true);
    while player.context.session.state.tick > taken_at.tick {
        player.advance(Duration::from_secs_f64(1.0 / 120.0));
    }
    assert_eq!(player.context.session.state, taken_at);
    player.set("KeyZ", false);
    player.wait(1.0);
    let run = Run::read(&player.context.progress.board.entries(FIRST_COURSE)[0].path).unwrap();
    assert_eq!(
        (records::verify(&run, &CITY), run.header.labels()),
        (Verdict::Holds, vec!["taken over", "rewind"])
    );
    assert!(player.context.progress.board.best(FIRST_COURSE).is_none());
}

#[test]
fn a_run_taken_over_under_other_assists_outlasts_a_change_of_any_other_setting() {
    let player = &mut Player::watching(&FIRST_RUN);
    player.context.profile.settings.aim_assist.0 = 50;
    player.wait(1.0);
    player.tap("KeyZ F11");
    assert!(!player.play_mode().attempt.tuning_changed);
    player.context.profile.settings.aim_assist.0 = 40;
    player.apply_settings();
    assert!(player.play_mode().attempt.tuning_changed);
}

#[test]
fn a_run_of_edition_1_is_taken_over_and_saved_in_edition_1() {
    let run = Arc::new(Run::read(&sample("samples/edition1/every-button.run")).unwrap());
    let (city, home) = (Arc::new(City::generate(run.header.city())), tempfile::tempdir().unwrap());
    let player = &mut Player::in_city(city.clone(), home.into(), Opening::Watch(run.clone()));
    player.wait_for_verdicts();
    player.seek(run.length() - 0.05);
    player.tap("KeyZ Enter");
    player.wait(0.5);
    let entry = &player.context.progress.board.entries(FIRST_COURSE)[0];
    let saved = Run::read(&entry.path).unwrap();
    assert_eq!(
        (entry.class(), saved.header.edition, records::verify(&saved, &city)),
        (records::Class::Practice, 1, Verdict::Holds)
    );
}

#[test]
fn a_takeover_that_is_asked_for_before_the_verdict_happens_when_that_arrives() {
    let player = &mut Player::new(Opening::Watch(FIRST_RUN.clone()));
    player.seek(10.0);
    player.tap("KeyZ");
    player.wait_for_verdicts();
    assert_eq!(player.selected(), "Paused/Resume");
    assert!(matches!(player.mode, Mode::Play(_)) && player.context.session.state.tick == 1200);
}

#[test]
fn a_seek_anywhere_in_an_hours_run_shows_at_once_and_plays_one_tick() {
    let run = Arc::new(Run::read(&sample("cases/hour.run")).unwrap());
    let (city, home) = (Arc::new(City::generate(run.header.city())), tempfile::tempdir().unwrap());
    let player = &mut Player::in_city(city, home.into(), Opening::Watch(run.clone()));
    let check_seek = |player: &mut Player, seconds: f64| {
        let (Mode::Replay(replay), mut ticks) = (&mut player.game.mode, 0) else { panic!() };
        replay.viewer.seek_with(seconds, &mut player.game.context.session, 1.0, |_| ticks += 1);
        let eye = player.frame().eye.position.as_dvec3();
        assert!(
            ticks <= 1 && eye.distance(run.track.at(seconds).ball.position) < 15.0,
            "{seconds}"
        );
    };
    // No verdict is taken in until the game next advances, so these seeks show the ghost.
    for seconds in [run.length() - 2.0, 1800.0] {
        check_seek(player, seconds);
    }
    assert_eq!(player.viewer().verdict(), None);

    player.wait_for_verdicts();
    for seconds in [run.length() - 2.0, 7.0, 2500.0, 1234.5] {
        check_seek(player, seconds);
        let ball = player.context.session.ball().position;
        assert!(ball.distance(run.track.at(seconds).ball.position) < 0.1);
    }
}
