//! Tests of the ghosts, the best segments, the player's name and exporting a run.

use super::*;
use crate::game::menu::Screen;
use crate::records::Proof;
use crate::settings::MedalGhosts;

fn named(name: &str) -> Arc<Run> {
    let mut run = Run::clone(&FIRST_RUN);
    run.header.name = name.into();
    run.into()
}

#[test]
fn several_ghosts_fly_at_once_under_their_names_and_a_medals_finishes_in_its_time() {
    let player = &mut Player::new(Opening::racing(named("Ada")));
    player.open(Opening::racing(named("Bo")));
    player.time_first_course([40.0, 50.0, 90.0]);
    player.wait(0.1);
    let names = |player: &mut Player| {
        Vec::from_iter(player.play_mode().attempt.ghosts.iter().map(|it| it.name.clone()))
    };
    assert_eq!(names(player), ["Bo", "Ada", "Bronze"]);
    player.context.profile.settings.medal_ghosts = MedalGhosts::All;
    player.tap("KeyR Space");
    assert_eq!(names(player), ["Bo", "Ada", "Bronze", "Silver", "Gold", "Ace"]);
    player.wait(2.5);
    assert!(
        ["Bo", "Ada", "Gold"].iter().all(|&name| player
            .hud()
            .tags
            .iter()
            .any(|tag| tag.name == name))
    );

    let last_ring = CITY.numbered(0).data.rings[7];
    for (ghost, seconds) in player.play_mode().attempt.ghosts[2..].iter().zip([90.0, 50.0, 40.0]) {
        let [before, after] = [-0.2, 0.2].map(|it| ghost.pose(seconds + it).ball.position);
        assert!(
            last_ring.crossing(before, after).is_some()
                && f64::from(ghost.splits[7]) == seconds * 1000.0
        );
    }
    player.open(Opening::Play(Some(1)));
    assert_eq!(names(player), [""; 0]);
}

#[test]
fn the_best_segments_come_from_any_standard_run() {
    let mut board = crate::records::Board::new(CITY.id.edition, []);
    for (splits, proof) in
        [([10, 30, 35], Proof::Holds), ([14, 26, 36], Proof::Holds), ([1, 2, 3], Proof::Fails)]
    {
        let header = crate::records::Header { splits: splits.into(), ..FIRST_RUN.header.clone() };
        board.add(PathBuf::new(), header, proof);
    }
    assert_eq!(board.best_segments(&CITY.numbered(0)), [10, 12, 5]);
}

#[test]
fn a_typed_name_is_kept_and_is_on_the_run_that_is_exported() {
    let player = &mut Player::taking_over(FIRST_RUN.header.seconds() - 0.2);
    player.show(Screen::Settings);
    player.choose("Your name", "Enter");
    let enter = egui::Event::Key {
        key: egui::Key::Enter,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Default::default(),
    };
    for events in [vec![], vec![], vec![egui::Event::Text("Zoë <b>".into())], vec![enter], vec![]]
    {
        player.run_egui(events);
    }
    player.tap("Escape");
    player.wait(0.5);
    player.choose("Export", "Enter");
    let path = player.notice().strip_prefix("Saved ").unwrap();
    assert!(
        Path::new(path).starts_with(player.home.path().join("exports"))
            && path.contains("Grand Avenue")
    );
    assert_eq!(Run::read(path.as_ref()).unwrap().header.name, "Zoë <b>");
    assert_eq!(Player::in_home(player.home.clone(), Opening::Title).settings().name, "Zoë <b>");
}

#[test]
fn the_viewer_shows_the_inputs_and_each_camera_keeps_the_ball_in_sight() {
    let player = &mut Player::watching(&FIRST_RUN);
    for camera in ["orbit", "trackside"] {
        player.tap("KeyC KeyR");
        let (mut hidden, frames) = (0, 60 * 30);
        for _ in 0..frames {
            player.advance(FRAME);
            let (session, frame) = (&player.context.session, player.frame());
            let (eye, ball) = (frame.eye.position.as_dvec3(), session.ball().position);
            assert!(frame.eye.project(ball.as_vec3(), 1.0).truncate().length() < 0.1);
            assert!(
                session.world.nearest_surface(eye, 0.1, crate::world::Layers::MASSIVE).is_none()
            );
            assert_eq!(player.viewer().command(), session.state.command);
            hidden += usize::from(session.world.obstacle(eye, ball).is_some());
        }
        assert!(hidden * 50 <= frames, "{camera}: hidden in {hidden} frames");
    }
}

#[test]
fn runs_of_another_city_that_are_dropped_together_are_all_raced() {
    let player = &mut Player::new(Opening::Title);
    for name in ["course01", "practice"] {
        player.open_file(&sample(&format!("samples/v1/runs/1-16/{name}.run")));
    }
    let [Request::Travel(Destination { opening: Opening::Race(runs), .. })] =
        &player.context.requests[..]
    else {
        panic!("not one journey")
    };
    assert_eq!(runs.len(), 2);
}
