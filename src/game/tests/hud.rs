//! Tests of the HUD: the split, the arrow to the next ring, and the room for a notice.

use glam::DVec2;

use super::*;
use crate::audio::Cue;
use crate::ui::Split;

/// Takes the third ring, against a best run and a ghost that are this much slower there (ms).
/// Returns the split, the rival's name, and whether the cue for being ahead was played.
fn third_split(best: i32, ghost: Option<i32>) -> (Split, String, bool) {
    let shifted = |name: &str, by: i32| {
        let mut run = Run::clone(&FIRST_RUN);
        run.header.name = name.into();
        run.header.splits.iter_mut().for_each(|split| *split = split.strict_add_signed(by));
        run
    };
    let player = &mut Player::taking_over(f64::from(FIRST_RUN.header.splits[2]) / 1000.0 - 0.05);
    let progress = &mut player.context.progress;
    progress.board.add(
        Default::default(),
        shifted("Me", best).header,
        crate::records::Proof::Holds,
    );
    progress.challengers.extend(ghost.map(|by| shifted("Ada", by).into()));
    player.wait(0.2);
    let (split, name) = player.hud().split.unwrap();
    (split, name.into(), player.context.feedback.cues.as_slice().contains(&Cue::AheadAtSplit))
}

#[test]
fn the_split_compares_with_the_ghost_that_is_raced_and_otherwise_with_the_best() {
    let (split, name, has_cue) = third_split(700, Some(-400));
    assert!(!split.is_ahead() && !has_cue && name == "Ada", "{split:?}");
    let (split, name, has_cue) = third_split(700, None);
    assert!(split.is_ahead() && has_cue && name == "your best", "{split:?}");
}

#[test]
fn no_prompt_or_other_plate_covers_the_arrow_in_any_direction() {
    let player = &mut Player::new(Opening::Play(Some(0)));
    let mut arrows = 0;
    for size in [egui::vec2(640.0, 360.0), egui::vec2(1067.0, 600.0)] {
        for step in 0..240 {
            let look = DVec2::new(0.37 * f64::from(step), f64::from(step % 15 - 7) / 5.0);
            player.context.session.camera.look_along(look);
            player.context.session.update_camera(1.0, 0.1);
            let mut hud = player.hud();
            hud.prompt = Some("Press [Space] while hooked to climb. ".repeat(3));
            let screen = Rect::from_min_size(Pos2::ZERO, size);
            let input = RawInput { screen_rect: Some(screen), ..RawInput::default() };
            let mut output = player.egui.run_ui(input, |ui| {
                let (marker, plates) = hud.paint(ui.painter());
                if let Some(arrow) = marker.filter(|it| it.is_arrow()).map(|it| it.rect()) {
                    assert!(screen.contains_rect(arrow));
                    assert!(plates.iter().all(|plate| !plate.intersects(arrow)), "{arrow:?}");
                    arrows += 1;
                }
            });
            output.textures_delta.clear();
        }
    }
    assert!(arrows > 300);
}

#[test]
fn a_notice_covers_no_plate() {
    let player = &mut Player::new(Opening::Play(Some(0)));
    player.context.feedback.notices.show("Saved");
    let hud = player.hud();
    let screen = Rect::from_min_size(Pos2::ZERO, egui::vec2(640.0, 360.0));
    let input = RawInput { screen_rect: Some(screen), ..RawInput::default() };
    let mut output = player.egui.run_ui(input, |ui| {
        let (band, (_, plates)) =
            (crate::ui::paint_notice(ui.painter(), "Saved"), hud.paint(ui.painter()));
        assert!(plates.iter().all(|plate| !plate.intersects(band)), "{plates:?}");
    });
    output.textures_delta.clear();
}
