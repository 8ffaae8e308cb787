//! Draws the logo: the ball, the game's name, and a rope that swings under it to a grapnel.

use egui::{Align2, Painter, Pos2, Shape, Vec2, vec2};

use super::style::{INK, ORANGE, ROPE_COLORS, WHITE};
use super::text::{self, Font};

/// The logo's width, as a multiple of its letters' size.
pub const WIDTH: f32 = 6.9;

/// `left` is the middle of the logo's left edge, and `size` is that of its letters (points).
pub fn paint(painter: &Painter, left: Pos2, size: f32) {
    let at = |x: f32, y: f32| left + vec2(x, y) * size;
    let (ball, hook) = (at(0.5, 0.08), at(WIDTH - 0.42, 0.12));
    for (color, sag) in ROPE_COLORS.into_iter().zip([0.78, 1.0]).rev() {
        let points = [ball, at(1.2, sag), at(WIDTH - 1.3, sag), hook];
        let stroke = (0.075 * size, color);
        let rope = egui::epaint::CubicBezierShape::from_points_stroke(
            points,
            false,
            egui::Color32::TRANSPARENT,
            stroke,
        );
        painter.add(rope);
    }
    grapnel(painter, hook, size);

    painter.circle(ball, 0.46 * size, ORANGE, (0.05 * size, WHITE));
    painter.circle_filled(at(0.55, 0.04), 0.29 * size, INK);
    painter.circle_filled(at(0.6, 0.0), 0.18 * size, WHITE);
    painter.circle_filled(at(0.64, -0.03), 0.09 * size, INK);

    for (shift, color) in [(0.055, ORANGE), (0.0, WHITE)] {
        let start = at(1.12 + shift, shift - 0.06);
        text::words(painter, start, Align2::LEFT_CENTER, "GRAPNEL", Font::Display(size), color);
    }
}

/// Paints a shank that points up and to the right from `foot`, with a fluke on each side.
fn grapnel(painter: &Painter, foot: Pos2, size: f32) {
    let forward = Vec2::angled(-1.15) * size;
    let at = |across: f32, ahead: f32| foot + forward.rot90() * across + forward * ahead;
    let stroke = (0.085 * size, WHITE);
    painter.line_segment([foot, at(0.0, 0.66)], stroke);
    painter.circle(foot, 0.08 * size, INK, (0.06 * size, WHITE));
    for sign in [-1.0, 1.0] {
        let fluke = [[0.0, 0.62], [0.14, 0.66], [0.26, 0.58], [0.31, 0.42]];
        painter.line(fluke.map(|[x, y]| at(sign * x, y)).into(), stroke);
        let barb = [[0.21, 0.44], [0.41, 0.46], [0.33, 0.22]].map(|[x, y]| at(sign * x, y));
        painter.add(Shape::convex_polygon(barb.into(), WHITE, (0.0, WHITE)));
    }
}
