//! Tests of the player's own runs: the clock, ghosts, finds and saving.

use glam::DVec3;

use super::*;
use crate::edition::Edition;
use crate::records;
use crate::sim::State;

#[test]
fn one_button_goes_back_to_the_last_ring_to_hover_with_the_clock_running() {
    let crossed = f64::from(FIRST_RUN.header.splits[1]) / 1000.0;
    let player = &mut Player::taking_over(crossed + 0.5);
    player.wait(0.5);
    player.tap("KeyF");
    player.advance(Duration::from_secs_f64(1.0 / 120.0));
    let (state, then) = (&player.context.session.state, FIRST_RUN.track.at(crossed).ball);
    assert!(
        state.ball.position.distance(then.position) < 1.5 && state.ball.velocity == DVec3::ZERO
    );
    assert!(
        player.context.session.camera.heading().dot(CITY.numbered(0).data.rings[1].normal) > 0.999
    );
    assert!(state.race.rings == 2 && state.race.seconds > crossed + 1.0);
}

#[test]
fn the_clock_starts_at_the_first_input_and_slow_motion_is_labelled() {
    let player = &mut Player::new(Opening::Play(Some(0)));
    player.context.profile.settings.game_speed.0 = 50;
    player.wait(3.0);
    player.tap("Space");
    player.wait(1.0);
    assert!((player.context.session.state.race.seconds - 0.5).abs() < 0.02);
    assert_eq!(player.context.session.recorder.practice, [records::Practice::SlowMotion]);
}

#[test]
fn a_dropped_run_is_raced_as_a_ghost_even_under_other_rules() {
    let (player, mut run) = (&mut Player::new(Opening::Play(None)), Run::clone(&FIRST_RUN));
    let path = player.home.path().join("friend (1).run");
    run.header.rules += 1;
    run.write(&path).unwrap();
    player.open_file(&path);
    player.tap("Space");
    player.wait(2.0);
    // Two rings, and the three that make the ghost.
    assert_eq!((player.course_number(), player.ring_meshes()), (Some(1), 5));

    player.open(Opening::Watch(Arc::new(run.clone())));
    player.wait(5.0);
    assert!(
        player.frame().eye.position.as_dvec3().distance(run.track.at(5.0).ball.position) < 9.0
            && player.ring_meshes() == 5
    );
    player.tap("KeyZ");
    assert!(player.viewer().is_only_a_ghost());

    run.header.seed = 9;
    run.write(&path).unwrap();
    player.open_file(&path);
    assert!(matches!(
        player.context.requests[..],
        [Request::Travel(Destination { city: CityId { seed: 9, .. }, .. })]
    ));
}

#[test]
fn the_title_and_a_dropped_run_each_lead_to_the_other_edition() {
    let (player, first) =
        (&mut Player::new(Opening::Title), CityId { edition: Edition::First, ..CITY.id });
    player.tap("Enter Escape");
    player.open(Opening::Title);
    player.choose("Edition", "ArrowLeft");
    player.open_file(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/edition1/corners.run"),
    );
    let is_there = |request: &Request| matches!(request, Request::Travel(to) if to.city == first);
    assert!(player.context.requests.len() == 2 && player.context.requests.iter().all(is_there));
}

#[test]
fn a_run_that_cannot_be_saved_is_told_of_and_can_still_be_watched() {
    let player = &mut Player::taking_over(FIRST_RUN.header.seconds() - 0.15);
    std::fs::write(player.home.path().join("runs"), "in the way").unwrap();
    player.wait(0.5);
    assert!(player.notice().contains("not saved") && player.play_mode().attempt.finished.is_some());
}

#[test]
fn the_hud_says_that_changing_an_assist_in_mid_run_stops_rewind_and_saving() {
    let player = &mut Player::new(Opening::Play(Some(0)));
    let labels = |player: &Player| {
        let Mode::Play(play) = &player.mode else { panic!("the game is not in play") };
        play.hud(&player.context).labels.join(", ")
    };
    player.tap("Space");
    player.wait(0.5);
    player.context.profile.settings.aim_assist.0 = 50;
    player.apply_settings();
    assert!(labels(player).contains("restart to rewind or save"), "{}", labels(player));
    player.tap("KeyR");
    assert_eq!(labels(player), "");
}

#[test]
fn a_tuning_file_that_has_gone_is_only_a_warning() {
    let launch = Launch { tuning_file: Some("gone/feel.toml".into()), ..Launch::default() };
    let carryover = Carryover::new(&launch, Folders::default(), CITY.id);
    let game = Game::new(CITY.clone(), carryover, Opening::Play(None));
    assert!(game.context.feedback.notices.text().is_some_and(|text| text.contains("gone")));
}

/// Drops the ball through a find.
fn collect(player: &mut Player, find: usize) {
    player.tap("Space");
    player.wait(0.1);
    let state = &mut player.context.session.state;
    let race = state.race.clone();
    *state = State::new(CITY.finds[find] + DVec3::Y * 0.3, DVec3::ZERO, &CITY.world);
    state.race = race;
    player.wait(0.2);
}

#[test]
fn a_find_is_remembered_even_if_the_player_quits_at_once() {
    let mut player = Player::new(Opening::Play(None));
    collect(&mut player, 7);
    drop(player.game);
    let again = Player::in_home(player.home, Opening::Play(None));
    let remaining = again.context.progress.finds.remaining().map(|(find, _)| find);
    assert!(remaining.eq((0..30).filter(|&find| find != 7)));
    assert_eq!(again.ring_meshes(), 29 * 3);
}

#[cfg(unix)]
#[test]
fn play_goes_on_while_a_find_is_being_written() {
    let player = &mut Player::new(Opening::Play(None));
    // A write to a named pipe blocks until it is read, so the pipe stands for a slow disk.
    let (id, layout) = (CITY.id, CITY.id.edition.layout().finds_version);
    let pipe = player.home.path().join(format!("finds/{}-{}-layout{layout}/7", id.seed, id.blocks));
    std::fs::create_dir_all(pipe.parent().unwrap()).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let (played, has_played) = std::sync::mpsc::channel();
    let (verdict, has_verdict) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        let play_went_on = has_played.recv_timeout(DEADLINE).is_ok();
        std::fs::read(pipe).unwrap();
        verdict.send(play_went_on)
    });
    collect(player, 7);
    assert_eq!(player.context.progress.finds.tally(), "1 of 30 found");
    let _ = played.send(());
    assert_eq!(has_verdict.recv_timeout(DEADLINE), Ok(true));
}

#[test]
fn the_autopilot_plans_beside_play_and_its_run_flies_behind_the_title_and_is_cached() {
    let player = &mut Player::new(Opening::Title);
    let ace_run =
        |game: &Game| game.context.progress.medal_worker.ace_run(FIRST_COURSE.slot).run().cloned();
    player.start_medal_worker();
    player.wait_until(|game| ace_run(game).is_some());
    player.wait(10.0);
    assert!(player.context.session.state.race.rings > 0 && matches!(player.mode, Mode::Title(_)));
    player.start_medal_worker();
    assert_eq!(ace_run(player).unwrap().commands, FIRST_RUN.commands);
}
