//! Tests of the profiler, and helpers that work widgets through egui's own input.

use egui::accesskit::Role;
use egui::{Event, PointerButton};

use super::*;
use crate::frame::Effect;

/// The label and rectangle of each widget of a kind, from the top of the screen down.
pub fn widgets(player: &mut Player, role: Role) -> Vec<(String, Rect)> {
    player.egui.enable_accesskit();
    // A window takes a few passes to find its size.
    let tree =
        (0..4).map(|_| player.run_egui(Vec::new())).last().unwrap().accesskit_update.unwrap();
    let widget = |(_, node): &(_, egui::accesskit::Node)| {
        let bounds = node.bounds().filter(|_| node.role() == role)?;
        let [min, max] =
            [(bounds.x0, bounds.y0), (bounds.x1, bounds.y1)].map(|(x, y)| pos2(x as f32, y as f32));
        Some((node.label().unwrap_or_default().to_owned(), Rect::from_min_max(min, max)))
    };
    let mut widgets: Vec<_> = tree.nodes.iter().filter_map(widget).collect();
    widgets.sort_by(|a, b| a.1.top().total_cmp(&b.1.top()));
    widgets
}

pub fn drag(player: &mut Player, from: Pos2, to: Pos2) {
    let button = |pos, pressed| Event::PointerButton {
        pos,
        pressed,
        button: PointerButton::Primary,
        modifiers: Default::default(),
    };
    for event in
        [Event::PointerMoved(from), button(from, true), Event::PointerMoved(to), button(to, false)]
    {
        player.run_egui(vec![event]);
    }
}

#[test]
fn a_click_flips_a_switch_of_the_profiler() {
    let player = &mut Player::new(Opening::Play(None));
    player.tap("Escape F3");
    let switches = widgets(player, Role::CheckBox);
    let (_, rect) = switches.iter().find(|(label, _)| label == Effect::Scenery.name()).unwrap();
    drag(player, rect.center(), rect.center());
    assert!(!player.context.profile.scene.effects.has(Effect::Scenery));
    player.tap("F7");
    assert!(player.context.profile.scene.effects.has(Effect::Scenery));
}

#[test]
fn a_frozen_frame_holds_the_game_and_its_culling_camera_can_be_flown_round() {
    let player = &mut Player::new(Opening::Title);
    player.wait(0.5);
    player.tap("F3 F8");
    player.wait(0.1);
    let (frame, hash) = (player.frame(), player.context.session.state.hash());
    player.tap("Enter KeyW");
    player.wait(1.0);
    assert_eq!(
        (player.frame().seconds, player.context.session.state.hash()),
        (frame.seconds, hash)
    );

    let boxes = widgets(player, Role::CheckBox);
    let (_, rect) = boxes.iter().find(|(label, _)| label.starts_with("Fly")).unwrap();
    drag(player, rect.center(), rect.center());
    let start = player.frame().eye.position;
    player.set("KeyW", true);
    player.wait(1.0);
    assert!(player.frame().eye.position.distance(start) > 20.0);
    assert_eq!(player.profiler.inspection().culling_eye.unwrap().position, frame.eye.position);

    player.tap("Escape");
    player.wait(0.5);
    assert!(
        player.profiler.inspection().culling_eye.is_none()
            && player.frame().seconds > frame.seconds
    );
}

#[test]
fn every_effect_but_the_scenery_has_a_row_and_measuring_one_freezes_the_frame() {
    let player = &mut Player::new(Opening::Play(None));
    player.tap("Escape F3");
    let click = |player: &mut Player, start: &str| {
        let buttons = widgets(player, Role::Button);
        let (_, rect) = buttons.iter().find(|(label, _)| label.starts_with(start)).expect(start);
        drag(player, rect.center(), rect.center());
    };
    click(player, "Effects");
    let rows = widgets(player, Role::Button);
    for &effect in <Effect as strum::VariantArray>::VARIANTS {
        let has_row = rows.iter().any(|(label, _)| label.split(' ').next() == Some(effect.name()));
        assert_eq!(has_row, effect != Effect::Scenery, "{effect:?}");
    }
    click(player, "fog");
    player.wait(0.1);
    assert!(player.profiler.is_frozen());
}

#[test]
fn a_switch_clears_the_history() {
    let player = &mut Player::new(Opening::Play(None));
    player.tap("F3");
    (0..50).for_each(|_| player.profiler.frame_stats.note_frame(FRAME));
    player.tap("F7");
    (0..5).for_each(|_| player.profiler.frame_stats.note_frame(2 * FRAME));
    let frames = player.profiler.frame_stats.readings().frames;
    assert!(frames.len() == 3 && frames.iter().all(|&time| time > 30.0));
}
