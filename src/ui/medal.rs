//! Draws the medals. They differ in outline, emblem and initial as well as in colour, because some
//! players cannot tell the colours apart.

use std::f32::consts::{FRAC_PI_2, TAU};

use egui::{Align2, Color32, Painter, Pos2, Shape, Stroke, Vec2, vec2};

use super::style::{self, INK, ROPE_COLORS, WHITE};
use super::text::{self, Font};
use crate::records::Medal;

/// How long a medal takes to come down (s).
pub const STAMP_TIME: f32 = 0.18;
/// How long the ripple lasts after that (s).
const RIPPLE_TIME: f32 = 0.55;

pub fn color(medal: Medal) -> Color32 {
    style::rgb(crate::view::ghost_color(Some(medal)))
}

/// Paints a medal that fits in a row of text.
pub fn small(painter: &Painter, center: Pos2, medal: Medal) {
    painter.circle(center, 8.5, color(medal), (1.0, INK));
    text::words(painter, center, Align2::CENTER_CENTER, &medal.name()[..1], Font::Bold(11.0), INK);
}

/// Paints a medal that started to come down `age` seconds ago. A steady one only fades in.
pub fn stamped(
    painter: &Painter,
    center: Pos2,
    radius: f32,
    (medal, age): (Medal, f32),
    is_steady: bool,
) {
    let down = (age / STAMP_TIME).min(1.0);
    let ripple = style::ease_out(age - STAMP_TIME, RIPPLE_TIME);
    if down == 1.0 && ripple < 1.0 && !is_steady {
        let stroke = Stroke::new(7.0 * (1.0 - ripple), color(medal).gamma_multiply(1.0 - ripple));
        for ray in 0..14_u8 {
            let way = Vec2::angled(TAU * f32::from(ray) / 14.0) * radius;
            painter.line_segment(
                [1.1 + ripple, 1.5 + 0.8 * ripple].map(|it| center + way * it),
                stroke,
            );
        }
        painter.circle_stroke(center, radius * (1.0 + 0.7 * ripple), stroke);
    }
    let height = if is_steady { 0.0 } else { 1.0 - down * down };
    large(&style::faded(painter, down), center, radius * (1.0 + 1.6 * height), medal);
}

fn large(painter: &Painter, center: Pos2, radius: f32, medal: Medal) {
    let (metal, at) = (color(medal), |x: f32, y: f32| center + vec2(x, y) * radius);
    let [dark, light] = [metal.lerp_to_gamma(INK, 0.55), metal.lerp_to_gamma(WHITE, 0.55)];
    // The two ribbons are in the colours of the two ropes.
    for (sign, ribbon) in [-1.0, 1.0].into_iter().zip(ROPE_COLORS) {
        let corners = [[0.0, 0.5], [0.5, 0.3], [0.95, 1.2], [0.42, 1.42]];
        let corners = corners.map(|[x, y]| at(sign * x, y)).into();
        painter.add(Shape::convex_polygon(corners, ribbon, (2.0, INK)));
    }
    // A better medal has more points round its edge.
    let points = [0, 8, 12, 20][usize::from(medal.rank())];
    star(painter, center, [1.2 * radius, 0.93 * radius], points, [INK; 2]);
    star(painter, center, [1.14 * radius, 0.88 * radius], points, [light, metal]);
    painter.circle(center, 0.95 * radius, metal, (0.05 * radius, dark));
    painter.circle(center, 0.76 * radius, dark, (0.05 * radius, light));
    match medal {
        Medal::Ace => star(painter, center, [0.7 * radius, 0.22 * radius], 4, [WHITE, metal]),
        Medal::Gold => star(painter, center, [0.64 * radius, 0.27 * radius], 5, [light, metal]),
        Medal::Silver | Medal::Bronze => {
            for index in 0..=medal.rank() {
                let y = 0.36 * (f32::from(index) - f32::from(medal.rank()) / 2.0);
                let chevron = vec![at(-0.4, y + 0.16), at(0.0, y - 0.16), at(0.4, y + 0.16)];
                painter.line(chevron, (0.17 * radius, light));
            }
        }
    }
}

/// Paints a star whose points each have a lit side and a shaded one. `radii` are those of its points
/// and of the notches between them.
fn star(painter: &Painter, center: Pos2, radii: [f32; 2], points: u8, sides: [Color32; 2]) {
    let corner = |index: u8| {
        let angle = TAU * f32::from(index) / f32::from(2 * points) - FRAC_PI_2;
        center + Vec2::angled(angle) * radii[usize::from(index % 2)]
    };
    for index in 0..2 * points {
        let facet = vec![center, corner(index), corner(index + 1)];
        painter.add(Shape::convex_polygon(facet, sides[usize::from(index % 2)], Stroke::NONE));
    }
}
