//! Tests of the keys, the mouse and the pad during play.

use glam::{DVec2, DVec3};

use super::*;
use crate::records::{self, Class, Verdict};
use crate::sim::Button;
use crate::tests::gameplay;

/// Whether `button` is held in each of the next `ticks` commands.
fn held_over(ticks: usize, player: &mut Player, button: Button) -> Vec<bool> {
    let settings = player.settings().clone();
    let input = &mut player.play_mode().input;
    (0..ticks)
        .map(|_| input.take_command(DVec3::X, DVec3::X, false, &settings).holds(button))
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
    player.context.profile.settings.toggle_hooks = true;
    for hooked in [true, false] {
        player.tap("MouseLeft");
        player.wait(0.5);
        assert_eq!(player.context.session.state.is_hooked(), hooked);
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
        assert_eq!(player.context.session.state.is_hooked(), hooked);
    }
}

#[test]
fn one_motion_gives_one_turn_at_any_rate_of_events() {
    let turn = |events: u32, invert: bool| {
        let player = &mut Player::new(Opening::Play(None));
        player.context.profile.settings.invert_y = invert;
        let before = player.context.session.camera.look();
        (0..events).for_each(|_| player.move_mouse(DVec2::new(400.0, 100.0) / f64::from(events)));
        player.advance(FRAME);
        (player.context.session.camera.look() - before).map(f64::to_degrees)
    };
    for (events, invert, expected) in
        [(2, false, [40.0, -10.0]), (133, false, [40.0, -10.0]), (2, true, [40.0, 10.0])]
    {
        assert!(turn(events, invert).distance(expected.into()) < 1e-6);
    }
}

#[test]
fn a_pad_works_when_it_comes_pauses_when_it_goes_and_reads_zero_as_it_centres() {
    let player = &mut Player::new(Opening::Play(None));
    [0, 1].into_iter().for_each(|stick| player.tilt(stick, 1, 0.12));
    let look = player.context.session.camera.look();
    player.wait(0.5);
    assert!(
        !player.context.session.state.race.has_started()
            && player.context.session.camera.look() == look
    );

    player.tilt(0, 1, 1.0);
    player.set("PadRightTrigger", true);
    player.wait(1.0);
    assert!(
        player.context.session.state.is_hooked()
            && player.context.session.state.command.holds(Button::AutoAim)
    );
    player.interrupt();
    let paused_at = player.context.session.state.clone();
    player.wait(1.0);
    assert!(player.selected() == "Paused/Resume" && player.context.session.state == paused_at);
    player.tap("Escape");
    player.wait(0.1);
    assert!(!player.context.session.state.command.acts());
}

#[test]
fn one_button_or_two_triggers_earn_bronze_on_the_first_three_courses() {
    for (course, one_button) in (0..3).flat_map(|course| [(course, true), (course, false)]) {
        let player = &mut Player::new(Opening::Play(Some(course)));
        player.context.profile.settings.one_button = one_button;
        let bronze = gameplay::medals(course)[2];
        player.fly_with_a_pad(bronze);
        let run =
            Run::read(&player.context.progress.board.best(CITY.numbered(course).id).unwrap().path)
                .unwrap();
        println!(
            "{}, one button {one_button}: {} s; bronze {bronze} s",
            course + 1,
            run.header.seconds()
        );
        assert_eq!(
            (records::verify(&run, &CITY), run.header.class(), player.selected().as_str()),
            (Verdict::Holds, Class::Standard, "Finished/Go again")
        );
    }
}
