//! Tests of the finish: slow motion, the medal, the results and the replay behind them.

use super::*;
use crate::audio::Cue;
use crate::records::Medal;
use crate::ui::Results;

/// A game in which the player has just flown the autopilot's run of course 1. Gold is half a second
/// faster than that, and Silver a second slower.
fn just_finished() -> Player {
    let mut player = Player::taking_over(FIRST_RUN.header.seconds() - 0.1);
    player.context.session.recorder.practice.clear();
    let (mut ace_run, time) = (Run::clone(&FIRST_RUN), FIRST_RUN.header.milliseconds());
    ace_run.header.splits.iter_mut().for_each(|split| *split -= 900);
    ace_run.header.medals = Some([time - 500, time + 1000, time + 9000]);
    player.context.progress.medal_worker.set_ace_run(ace_run.into());
    while player.menu().is_none() {
        player.advance(FRAME);
    }
    player
}

fn results(player: &Player) -> Results {
    player.menu().unwrap().page.results.unwrap()
}

#[test]
fn a_finish_slows_down_stamps_the_medal_once_and_then_shows_the_replay() {
    let player = &mut just_finished();
    let (last_ring, tick) = (player.frame().eye.position, player.context.session.state.tick);
    assert!(results(player).medal.is_none());
    player.wait(1.0);
    assert!((10..30).contains(&(player.context.session.state.tick - tick)));
    let Results { medal, next_medal, splits, remark, .. } = results(player);
    assert!(matches!(
        (medal, next_medal),
        (Some((Medal::Silver, _)), Some((Medal::Gold, 480..520)))
    ));
    assert_eq!((splits.len(), remark.as_str()), (8, "Your first finish"));

    player.wait(3.0);
    let eye = player.frame().eye.position;
    assert!(eye.as_dvec3().distance(FIRST_RUN.track.at(1.4).ball.position) < 9.0);
    assert!(eye.distance(last_ring) > 500.0 && player.context.session.state.race.finished);
    let cues = player.context.feedback.cues.as_slice().iter();
    assert_eq!(
        cues.filter(|cue| matches!(cue, Cue::Medal(_))).collect::<Vec<_>>(),
        [&Cue::Medal(1)]
    );
}

#[test]
fn one_key_restarts_at_once_in_the_slow_motion_and_in_the_replay() {
    for wait in [0.0, 4.0] {
        let player = &mut just_finished();
        player.wait(wait);
        player.tap("KeyR");
        let (eye, start) = (player.frame().eye.position.as_dvec3(), CITY.numbered(0).start);
        assert!(player.wants_cursor() && eye.distance(start) < 9.0);
        player.tap("Space");
        player.wait(1.0);
        assert!((player.context.session.state.race.seconds - 1.0).abs() < 0.02);
    }
}
