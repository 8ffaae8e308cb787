//! The crosshair. Each hook has one half of it, drawn on the point that the hook would hit.

use egui::{Color32, Painter, Pos2, Vec2, vec2};

use super::style::{self, GREY, WHITE, YELLOW};
use crate::frame::Eye;
use crate::sim::{Aim, Hook, Phase, Side};

pub fn paint(painter: &Painter, center: Pos2, eye: &Eye, hooks: &[Hook; 2], colors: [Color32; 2]) {
    let screen = painter.clip_rect();
    painter.circle(center, 1.6, WHITE, (1.0, style::PLATE));
    for (side, hook) in Side::BOTH.into_iter().zip(hooks) {
        if hook.phase != Phase::Idle {
            continue;
        }
        let aim = hook.armed();
        let seen = aim
            .target()
            .map(|target| style::on_screen(screen, eye, target.point))
            .filter(|&(_, in_front)| in_front);
        let center = seen.map_or(center, |(place, _)| screen.scale_from_center(0.95).clamp(place));
        let (outline, color) = mark(aim, colors[side as usize]);
        let mirror = vec2(side.sign() as f32, 1.0);
        style::outlined(
            painter,
            outline.into_iter().map(|point| center + point * mirror).collect(),
            2.5,
            color,
        );
    }
}

/// The right hook's half; the left is its mirror image. The hook's three states differ in shape as
/// well as in colour: an arc in its rope's colour, an angle and a dash.
fn mark(aim: Aim, rope_color: Color32) -> (Vec<Vec2>, Color32) {
    match aim {
        Aim::Ready(_) => {
            let arc = (-6..=6).map(|step| Vec2::angled(step as f32 * 0.19) * 11.0);
            (arc.collect(), rope_color)
        }
        Aim::Coyote { .. } => (vec![vec2(4.0, -10.0), vec2(14.0, 0.0), vec2(4.0, 10.0)], YELLOW),
        Aim::None => (vec![vec2(7.0, 0.0), vec2(14.0, 0.0)], GREY),
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec3;

    use super::*;
    use crate::sim::Target;

    #[test]
    fn the_three_states_differ_in_shape_and_in_colour() {
        let target = Target::fixed(DVec3::X, DVec3::NEG_X);
        let marks = [Aim::Ready(target), Aim::Coyote { target, age: 0.1 }, Aim::None]
            .map(|aim| mark(aim, style::ROPE_COLORS[0]));
        for (one, other) in [(0, 1), (1, 2), (2, 0)] {
            assert!(marks[one].0.len() != marks[other].0.len() && marks[one].1 != marks[other].1);
        }
    }
}
