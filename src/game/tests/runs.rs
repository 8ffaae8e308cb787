use glam::DVec3;

use super::*;
use crate::city::CityId;
use crate::edition::Edition;
use crate::frame::Model;
use crate::records::{self, Store, Verdict};
use crate::sim::State;
use crate::tests::gameplay::FIRST_RUN;

fn hoops(player: &Player) -> usize {
    player.frame().movers.iter().filter(|item| item.model == Model::Ring).count()
}

/// Takes the autopilot's run over `seconds` into it.
fn taking_over(seconds: f64) -> Player {
    let mut player = Player::new(Opening::Watch(FIRST_RUN.clone()));
    let Game { viewer, session, .. } = &mut player.game;
    viewer.as_mut().unwrap().seek(seconds, session, 0.0);
    player.tap("KeyZ Enter");
    player
}

#[test]
fn the_viewer_pauses_scrubs_changes_speed_and_frees_its_camera() {
    let player = &mut Player::new(Opening::Watch(FIRST_RUN.clone()));
    let is_at = |player: &Player, seconds: f64| {
        player.session.ball().position.distance(FIRST_RUN.track.at(seconds).ball.position) < 0.1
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
    let player = &mut taking_over(FIRST_RUN.header.seconds() - 0.15);
    let taken_at = player.session.state.clone();
    player.wait(0.05);
    player.set("KeyZ", true);
    while player.session.state.tick > taken_at.tick {
        player.advance(Duration::from_secs_f64(1.0 / 120.0));
    }
    assert_eq!(player.session.state, taken_at);
    player.set("KeyZ", false);
    player.wait(1.0);
    let run = Run::read(&player.progress.board.ranking(0).next().unwrap().2.path).unwrap();
    assert_eq!(
        (records::verify(&run, &CITY), run.header.labels()),
        (Verdict::Holds, vec!["taken over", "rewind"])
    );
    assert!(player.progress.board.best(0).is_none());
}

#[test]
fn one_button_goes_back_to_the_last_ring_to_hover_with_the_clock_running() {
    let crossed = f64::from(FIRST_RUN.header.splits[1]) / 1000.0;
    let player = &mut taking_over(crossed + 0.5);
    player.wait(0.5);
    player.tap("KeyF");
    player.advance(Duration::from_secs_f64(1.0 / 120.0));
    let (state, then) = (&player.session.state, FIRST_RUN.track.at(crossed).ball);
    assert!(
        state.ball.position.distance(then.position) < 1.5 && state.ball.velocity == DVec3::ZERO
    );
    assert!(player.session.camera.heading().dot(CITY.courses[0].rings[1].normal) > 0.999);
    assert!(state.race.rings == 2 && state.race.seconds > crossed + 1.0);
}

#[test]
fn the_clock_starts_at_the_first_input_and_slow_motion_is_labelled() {
    let player = &mut Player::new(Opening::Play(Some(0)));
    player.profile.settings.game_speed.0 = 50;
    player.wait(3.0);
    player.tap("Space");
    player.wait(1.0);
    assert!((player.session.state.race.seconds - 0.5).abs() < 0.02);
    assert_eq!(player.session.recorder.practice, [records::Practice::SlowMotion]);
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
    // Two rings, and the ghost's three hoops.
    assert_eq!((player.session.course, hoops(player)), (Some(0), 5));

    player.open(Opening::Watch(Arc::new(run.clone())));
    player.wait(5.0);
    assert!(
        player.frame().eye.position.as_dvec3().distance(run.track.at(5.0).ball.position) < 9.0
            && hoops(player) == 5
    );
    player.tap("KeyZ");
    assert!(player.viewer.is_some());

    run.header.seed = 9;
    run.write(&path).unwrap();
    player.open_file(&path);
    assert!(matches!(
        player.requests[..],
        [Request::Travel(Destination { city: CityId { seed: 9, .. }, .. })]
    ));
}

#[test]
fn the_title_and_a_dropped_run_each_lead_to_the_other_edition() {
    let (player, first) =
        (&mut Player::new(Opening::Title), CityId { edition: Edition::First, ..CITY.id });
    player.tap("Enter Escape");
    player.open(Opening::Title);
    player.tap("ArrowDown ArrowDown ArrowDown ArrowDown");
    assert_eq!(player.selected(), "GRAPNEL/Edition");
    player.tap("ArrowLeft");
    player.open_file(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/edition1/corners.run"),
    );
    let is_there = |request: &Request| matches!(request, Request::Travel(to) if to.city == first);
    assert!(player.requests.len() == 2 && player.requests.iter().all(is_there));
}

#[test]
fn a_run_of_edition_1_is_taken_over_and_saved_in_edition_1() {
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/edition1/every-button.run");
    let (run, home) = (Arc::new(Run::read(&path).unwrap()), tempfile::tempdir().unwrap());
    let folders = Folders { data: Some(home.path().into()), cache: None };
    let city = Arc::new(City::generate(run.header.city()));
    let mut game =
        Game::new(city.clone(), Profile::load(Launch::default(), folders).0, Opening::Play(None));
    game.progress.medal_worker = MedalWorker::idle();
    game.open(Opening::Watch(run.clone()));
    game.viewer.as_mut().unwrap().seek(run.length() - 0.05, &mut game.session, 0.0);
    let player = &mut Player { game, home: home.into() };
    player.tap("KeyZ Enter");
    player.wait(0.5);
    let (class, _, entry) = player.progress.board.ranking(0).next().unwrap();
    let saved = Run::read(&entry.path).unwrap();
    assert_eq!(
        (class, saved.header.edition, records::verify(&saved, &city)),
        (records::Class::Practice, 1, Verdict::Holds)
    );
}

#[test]
fn a_run_that_cannot_be_saved_is_told_of_and_can_still_be_watched() {
    let player = &mut taking_over(FIRST_RUN.header.seconds() - 0.15);
    std::fs::write(player.home.path().join("runs"), "in the way").unwrap();
    player.wait(0.5);
    assert!(
        player.herald.notice.text().is_some_and(|text| text.contains("not saved"))
            && player.attempt.finished.is_some()
    );
}

#[test]
fn a_run_taken_over_under_other_assists_outlasts_a_change_of_any_other_setting() {
    let player = &mut Player::new(Opening::Watch(FIRST_RUN.clone()));
    player.profile.settings.aim_assist.0 = 50;
    player.wait(1.0);
    player.tap("KeyZ F11");
    assert!(player.viewer.is_none() && !player.attempt.retuned);
    player.profile.settings.aim_assist.0 = 40;
    player.apply_settings();
    assert!(player.attempt.retuned);
}

#[test]
fn a_tuning_file_that_has_gone_is_only_a_warning() {
    let launch = Launch { tuning_file: Some("gone/feel.toml".into()), ..Launch::default() };
    let game =
        Game::new(CITY.clone(), Profile::load(launch, Folders::default()).0, Opening::Play(None));
    assert!(game.herald.notice.text().is_some_and(|text| text.contains("gone")));
}

#[test]
fn a_find_is_remembered() {
    let player = &mut Player::new(Opening::Play(None));
    player.tap("Space");
    player.wait(0.1);
    let race = player.session.state.race.clone();
    player.session.state = State::new(CITY.finds[7] + DVec3::Y * 0.3, DVec3::ZERO, &CITY.world);
    player.session.state.race = race;
    player.wait(0.2);
    let again = Player::at_home(player.home.clone(), Opening::Play(None));
    assert!(again.progress.unfound().map(|(find, _)| find).eq((0..30).filter(|&find| find != 7)));
    assert_eq!(hoops(&again), 29 * 3);
}

#[test]
fn the_planner_works_beside_play_and_its_run_flies_behind_the_title_and_is_cached() {
    let (player, folder) = (&mut Player::new(Opening::Title), tempfile::tempdir().unwrap());
    let medal_worker =
        || MedalWorker::new(CITY.clone(), Store::within(None, Some(folder.path().into()), CITY.id));
    player.progress.medal_worker = medal_worker();
    player.progress.medal_worker.request(0);
    while player.viewer.is_none() {
        player.advance(FRAME);
        std::thread::sleep(FRAME);
    }
    player.wait(10.0);
    assert!(player.session.state.race.rings > 0 && player.menus.is_on_title());
    assert_eq!(medal_worker().ace_run(0).run().unwrap().commands, FIRST_RUN.commands);
}
