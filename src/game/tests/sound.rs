//! Tests of what the game asks the synthesiser for.

use super::*;
use crate::audio::{Cue, Layer, MixState, Theme};

/// The mix state at each tick, while the autopilot's run of course 1 is watched.
pub fn of_first_run() -> Vec<MixState> {
    let player = &mut Player::watching(&FIRST_RUN);
    let tick = |_| {
        player.context.feedback.cues.clear();
        player.advance(Duration::from_secs_f64(crate::sim::DT));
        player.mix_state()
    };
    (1..FIRST_RUN.commands.len()).map(tick).collect()
}

#[test]
fn the_title_and_each_cup_have_their_own_theme_and_a_pause_leaves_only_the_harmony() {
    let player = &mut Player::new(Opening::Title);
    assert_eq!(player.mix_state().theme, Theme::Title);
    let themes = [5, 6, 12, 23].map(|course| {
        player.open(Opening::Play(Some(course)));
        player.mix_state().theme
    });
    assert_eq!(themes, Theme::CUPS);

    let player = &mut Player::taking_over(10.0);
    assert!(player.mix_state().top_layer >= Layer::Drums);
    player.tap("Escape");
    assert_eq!(player.mix_state().top_layer, Layer::Harmony);
}

#[test]
fn a_lamp_post_is_heard_once_on_the_side_that_it_passes() {
    use crate::math::{Aabb, Shape};
    use crate::world::{Layer, Solid, World};
    use glam::DVec3;

    for side in [-1.0, 1.0] {
        let player = &mut Player::new(Opening::Play(None));
        let session = &mut player.context.session;
        let foot = DVec3::new(20.0, 0.0, 2.0 * side);
        let shape = Shape::Box(Aabb::spanning(foot, foot + DVec3::new(0.2, 30.0, 0.2)));
        session.world = World::new(vec![Solid { shape, layer: Layer::Clutter }]);
        session.jump_to(crate::sim::State::new(DVec3::Y * 28.0, DVec3::X * 40.0, &session.world));
        session.camera.face(DVec3::X);
        player.wait(1.0);
        let cues = player.context.feedback.cues.as_slice();
        assert!(matches!(cues, &[Cue::PassBy { pan, .. }] if pan * side as f32 > 0.9), "{cues:?}");
    }
}
