//! A run does not depend on the frame rate, or on the scenery.

use std::time::Duration;

use glam::{DVec2, DVec3};

use super::session;
use crate::frame::Effect;
use crate::play::Clock;
use crate::sim::{Button, Buttons, Command};

const TICKS: u32 = 1800;

/// Swings down the avenue from alternate hooks.
fn script(tick: u32) -> Command {
    let hook = [Button::Left, Button::Right][(tick / 230 % 2) as usize];
    let buttons =
        Buttons::from_iter([Button::AutoAim].into_iter().chain((tick % 230 < 190).then_some(hook)));
    Command::new(buttons, DVec3::X, DVec2::X)
}

/// The hash and the clock at the end, and the frames that it took.
fn play(frames_a_second: f64, off: &[Effect]) -> ((u64, f64), u32) {
    let (mut session, mut clock, mut frames) = (session(off), Clock::default(), 0);
    while session.state.tick < TICKS {
        frames += 1;
        let step = clock.advance(
            Duration::from_secs_f64(if frames == 100 { 0.25 } else { 1.0 / frames_a_second }),
            1.0,
        );
        for _ in 0..step.ticks.min(TICKS - session.state.tick) {
            session.tick(script(session.state.tick));
        }
        session.update_camera(step.blend, step.seconds);
    }
    assert!(session.state.ball.position.distance(session.start.start) > 200.0, "it went nowhere");
    ((session.state.hash(), session.state.race.seconds), frames)
}

#[test]
fn the_same_commands_give_the_same_run_at_any_frame_rate() {
    let (expected, _) = play(120.0, &[]);
    for rate in [30.0, 60.0, 144.0, 500.0] {
        let (outcome, frames) = play(rate, &[]);
        assert_eq!(outcome, expected);
        assert!(
            (f64::from(frames - 1) / rate + 0.25 - 15.0).abs() < 1.5 / rate,
            "the stall cost game time at {rate}"
        );
    }
}

#[test]
fn a_long_stall_starts_no_spiral() {
    let mut clock = Clock::default();
    assert_eq!(
        [60.0, 0.0].map(|seconds| clock.advance(Duration::from_secs_f64(seconds), 1.0).ticks),
        [30, 0]
    );
}

#[test]
fn turning_the_scenery_off_leaves_the_run_as_it_was() {
    assert_eq!(play(60.0, &[Effect::Scenery]), play(60.0, &[]));
}
