//! Plays one script of key presses, clicks and mouse motion at several frame rates.
//!
//! Each event arrives on a half second, which is the start of a frame at every rate. The buttons must
//! then change on the same ticks. The aim comes from the camera, which moves once a frame, so it may
//! differ slightly, and the paths are compared within a tolerance.

use glam::{DVec2, DVec3};

use super::*;
use crate::sim::{Buttons, TICKS_PER_SECOND};

/// The half second at which each control is pressed, and the one at which it is released.
const SCRIPT: [(&str, u32, u32); 7] = [
    ("KeyW", 1, 12),
    ("MouseLeft", 2, 6),
    ("KeyA", 4, 5),
    ("ShiftLeft", 4, 5),
    ("MouseRight", 7, 10),
    ("KeyE", 8, 9),
    // A click that comes and goes between two frames.
    ("Space", 11, 11),
];
const HALF_SECONDS: u32 = 13;
/// The mouse moves by these counts during the first half second.
const MOUSE_MOTION: DVec2 = DVec2::new(30.0, -20.0);

struct Outcome {
    /// The buttons and the direction held in each tick.
    controls: Vec<(Buttons, DVec2)>,
    /// The ball's position after each half second.
    path: Vec<DVec3>,
}

/// `stall` is a half second whose first half is one long frame.
fn play(frames_a_second: u32, stall: Option<u32>) -> Outcome {
    let player = &mut Player::new(Opening::Play(Some(0)));
    // The script starts half a tick in, so that no event falls on the very edge of a tick.
    player.advance(Duration::from_secs_f64(0.5 / f64::from(TICKS_PER_SECOND)));
    let frames = frames_a_second / 2;
    for now in 0..HALF_SECONDS {
        SCRIPT.iter().filter(|step| step.1 == now).for_each(|step| player.set(step.0, true));
        SCRIPT.iter().filter(|step| step.2 == now).for_each(|step| player.set(step.0, false));
        let mut seconds = 0.5;
        if stall == Some(now) {
            player.advance(Duration::from_millis(250));
            seconds = 0.25;
        }
        for _ in 0..frames {
            if now == 0 {
                player.move_mouse(MOUSE_MOTION / f64::from(frames));
            }
            player.advance(Duration::from_secs_f64(seconds / f64::from(frames)));
        }
    }

    let session = &player.context.session;
    let state_at = |tick| session.recorder.state_at(tick, &session.world, &session.tuning);
    assert_eq!(state_at(session.state.tick), session.state, "the recording does not replay");
    let ticks = 1..=session.state.tick;
    let commands = ticks.clone().map(|tick| state_at(tick).command);
    let samples = ticks.filter(|tick| tick.is_multiple_of(TICKS_PER_SECOND / 2));
    Outcome {
        controls: commands
            .map(|it| (it.buttons, DVec2::new(it.movement().x, it.movement().z)))
            .collect(),
        path: samples.map(|tick| state_at(tick).ball.position).collect(),
    }
}

#[test]
fn the_same_input_events_give_the_same_controls_and_path_at_any_frame_rate() {
    let expected = play(120, None);
    assert_eq!(expected.controls.len() as u32, (HALF_SECONDS - 1) * TICKS_PER_SECOND / 2);
    assert!(expected.path[0].distance(*expected.path.last().unwrap()) > 80.0, "it went nowhere");
    for (rate, stall) in [(30, None), (60, None), (144, None), (500, None), (60, Some(3))] {
        let outcome = play(rate, stall);
        assert!(outcome.controls == expected.controls, "other controls at {rate} frames a second");
        let gaps = outcome.path.iter().zip(&expected.path).map(|(a, b)| a.distance(*b));
        let widest = gaps.fold(0.0, f64::max);
        println!("{rate} frames a second, stall {stall:?}: at most {widest:.3} m apart");
        assert!(widest < 0.5, "{widest} m apart at {rate} frames a second");
    }
}
