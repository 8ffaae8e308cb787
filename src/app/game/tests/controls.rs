use glam::{DVec2, DVec3};

use super::*;
use crate::math::Vector;
use crate::records::{self, Class, Verdict};
use crate::sim::Button;

fn held_over(ticks: usize, player: &mut Player, button: Button) -> Vec<bool> {
    let Game { input, profile, .. } = &mut player.game;
    (0..ticks)
        .map(|_| input.take_command(DVec3::X, DVec3::X, false, &profile.settings).holds(button))
        .collect()
}

#[test]
fn a_click_or_a_notch_between_two_ticks_acts_once() {
    let player = &mut Player::new(Opening::Play(None));
    player.tap("MouseLeft MouseLeft");
    assert_eq!(held_over(5, player, Button::Left), [true, false, true, false, false]);
    player.scroll(1.0);
    assert_eq!(
        held_over(40, player, Button::ReelIn),
        (0..40).map(|tick| tick < 18).collect::<Vec<_>>()
    );
}

#[test]
fn a_hook_holds_until_both_of_its_controls_are_let_go() {
    let player = &mut Player::new(Opening::Play(None));
    player.set("KeyJ", true);
    player.tap("MouseLeft");
    assert_eq!(held_over(3, player, Button::Left), [true; 3]);
}

#[test]
fn a_toggled_hook_holds_from_one_press_to_the_next() {
    let player = &mut Player::new(Opening::Play(None));
    player.profile.settings.toggle_hooks = true;
    for hooked in [true, false] {
        player.tap("MouseLeft");
        player.wait(0.5);
        assert_eq!(player.session.state.is_hooked(), hooked);
    }
}

#[test]
fn a_pause_keeps_the_rope_until_its_button_is_next_let_go() {
    let player = &mut Player::new(Opening::Play(None));
    player.set("MouseLeft", true);
    player.wait(0.5);
    player.tap("Escape");
    player.set("MouseLeft", false);
    for (control, hooked) in [("Escape", true), ("MouseLeft", false)] {
        player.tap(control);
        player.wait(0.1);
        assert_eq!(player.session.state.is_hooked(), hooked);
    }
}

#[test]
fn one_motion_gives_one_turn_at_any_rate_of_events() {
    let turn = |events: u32, invert: bool| {
        let player = &mut Player::new(Opening::Play(None));
        player.profile.settings.invert_y = invert;
        let before = player.session.camera.look();
        (0..events)
            .for_each(|_| player.move_mouse(DVec2::new(400.0, 100.0) / f64::from(events), true));
        player.advance(FRAME);
        (player.session.camera.look() - before).map(f64::to_degrees)
    };
    for (events, invert, expected) in
        [(2, false, [40.0, -10.0]), (133, false, [40.0, -10.0]), (2, true, [40.0, 10.0])]
    {
        assert!(turn(events, invert).distance(expected.into()) < 1e-6);
    }
}

#[test]
fn with_raw_input_off_only_the_cursors_own_motion_turns_the_view() {
    let player = &mut Player::new(Opening::Play(None));
    player.profile.settings.raw_mouse = false;
    let before = player.session.camera.look();
    player.move_mouse(DVec2::splat(30_000.0), true);
    player.move_mouse(DVec2::X * 50.0, false);
    player.advance(FRAME);
    assert!(
        (player.session.camera.look() - before).map(f64::to_degrees).distance(DVec2::X * 5.0)
            < 1e-6
    );
}

#[test]
fn a_pad_works_when_it_comes_pauses_when_it_goes_and_reads_zero_as_it_centres() {
    let player = &mut Player::new(Opening::Play(None));
    [0, 1].into_iter().for_each(|stick| player.tilt(stick, 1, 0.12));
    let look = player.session.camera.look();
    player.wait(0.5);
    assert!(!player.session.state.race.has_started() && player.session.camera.look() == look);

    player.tilt(0, 1, 1.0);
    player.set("PadRightTrigger", true);
    player.wait(1.0);
    assert!(
        player.session.state.is_hooked() && player.session.state.command.holds(Button::AutoAim)
    );
    player.interrupt();
    let paused_at = player.session.state.clone();
    player.wait(1.0);
    assert!(player.selected() == "Paused/Resume" && player.session.state == paused_at);
    player.tap("Escape");
    player.wait(0.1);
    assert!(!player.session.state.command.acts());
}

#[test]
fn the_lessons_wait_for_the_player_and_name_their_own_keys() {
    let player = &mut Player::new(Opening::Play(Some(0)));
    player.profile.settings.bindings.bind(crate::settings::Action::LeftHook, Control::KeyG);
    player.wait(30.0);
    assert_eq!(player.prompt().unwrap(), "Hold [G] to hook the wall, and swing");
    player.set("KeyG", true);
    player.wait(1.5);
    assert_eq!(player.prompt().unwrap(), "Let go of [G] as you rise");
    player.set("KeyG", false);
    player.wait(0.1);
    assert!(player.prompt().unwrap().contains("[G] or [Right Mouse]"));
}

/// It holds the stick towards the next turn or ring, swings when it is low and lets go when it is high.
#[test]
fn one_button_and_a_direction_finish_the_first_course() {
    let player = &mut Player::new(Opening::Play(Some(0)));
    player.profile.settings.one_button = true;
    let (course, mut turned, mut holding) = (&CITY.courses[0], usize::MAX, false);
    while !player.session.state.race.finished {
        let state = player.session.state.clone();
        let (ball, next) = (state.ball, state.race.rings);
        let ring = course.rings[next];
        assert!(state.seconds() < 150.0, "stuck before ring {next} at {}", ball.position);
        // After running wide of a corner, it lets go and makes for that corner again.
        let is_stalled = ball.velocity.length() < 3.0 && state.is_hooked() && state.seconds() > 3.0;
        if is_stalled && CITY.world.obstacle(ball.position, ring.center).is_some() {
            turned = usize::MAX;
        }
        let corner = course.corners[next].first().filter(|_| turned != next);
        if corner.is_some_and(|corner| {
            (corner - ball.position).level().length() < 8.0 + 0.3 * ball.velocity.length()
        }) {
            turned = next;
        }
        let way = (*corner.unwrap_or(&ring.center) - ball.position).level().normalize();
        let heading = player.session.camera.heading();
        player.tilt(0, 0, way.dot(heading.cross(DVec3::Y)));
        player.tilt(0, 1, way.dot(heading));

        let is_past = state.ropes().any(|rope| {
            (rope.anchor - ball.position).normalize().dot(way) < -0.35 || rope.length < 15.0
        });
        let apex = ball.position.y + ball.velocity.y * ball.velocity.y.abs() / 40.0;
        let wanted = !is_past
            && !is_stalled
            && if holding {
                apex < ring.center.y + 3.0 || ball.velocity.y < 0.0
            } else {
                apex < ring.center.y + 6.0
            };
        if std::mem::replace(&mut holding, wanted) != wanted {
            player.set("PadLeftTrigger", wanted);
        }
        player.advance(FRAME);
    }
    let run = Run::read(&player.career.board.best(0).unwrap().path).unwrap();
    println!("{} s", run.header.seconds());
    assert_eq!(
        (records::verify(&run, &CITY), run.header.class(), player.selected().as_str()),
        (Verdict::Holds, Class::Standard, "Finished/Go again")
    );
}
