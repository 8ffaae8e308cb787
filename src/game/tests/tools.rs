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
