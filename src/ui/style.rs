//! The interface's colours, and helpers that paint its text and shapes. Everything has a dark
//! background or outline, so that it can be read against any sky.

use std::sync::Arc;

use egui::{Align2, Color32, FontId, Galley, Painter, Pos2, Rect, Shape, Stroke, vec2};

use crate::frame::Eye;
use crate::records::Medal;

pub const WHITE: Color32 = Color32::from_rgb(250, 247, 240);
pub const GREY: Color32 = Color32::from_rgb(190, 194, 202);
pub const ORANGE: Color32 = Color32::from_rgb(255, 160, 48);
pub const BLUE: Color32 = Color32::from_rgb(84, 196, 255);
pub const YELLOW: Color32 = Color32::from_rgb(255, 224, 64);
pub const GREEN: Color32 = Color32::from_rgb(120, 240, 150);
pub const RED: Color32 = Color32::from_rgb(255, 140, 128);
pub const INK: Color32 = Color32::from_rgb(14, 17, 26);
pub const PLATE: Color32 = Color32::from_rgba_premultiplied(11, 13, 20, 200);

pub fn plate(painter: &Painter, rect: Rect) {
    painter.rect_filled(rect, 7.0, PLATE);
}

pub fn slanted(painter: &Painter, rect: Rect, color: Color32) {
    let lean = vec2(rect.height() * 0.14, 0.0);
    let corners = vec![
        rect.left_top() + lean,
        rect.right_top() + lean,
        rect.right_bottom() - lean,
        rect.left_bottom() - lean,
    ];
    painter.add(Shape::convex_polygon(corners, color, Stroke::NONE));
}

pub fn bar(painter: &Painter, rect: Rect, fraction: f32, color: Color32) {
    painter.rect_filled(rect, 2.0, GREY.gamma_multiply(0.3));
    painter.rect_filled(
        rect.with_max_x(rect.left() + rect.width() * fraction.clamp(0.0, 1.0)),
        2.0,
        color,
    );
}

/// Paints a medal with its initial on it, because some players cannot tell the colours apart.
pub fn medal(painter: &Painter, center: Pos2, medal: Medal) {
    let [red, green, blue] = match medal {
        Medal::Ace => [150, 235, 255],
        Medal::Gold => [255, 208, 60],
        Medal::Silver => [208, 214, 224],
        Medal::Bronze => [212, 138, 82],
    };
    painter.circle(center, 8.5, Color32::from_rgb(red, green, blue), (1.0, INK));
    words(painter, center, Align2::CENTER_CENTER, &medal.name()[..1], 12.0, INK);
}

pub fn wrapped(
    painter: &Painter,
    text: &str,
    size: f32,
    color: Color32,
    width: f32,
) -> Arc<Galley> {
    painter.layout(text.into(), FontId::proportional(size), color, width)
}

/// Paints text three times, slightly offset, because egui's default font has no bold weight.
pub fn bold(painter: &Painter, corner: Pos2, text: Arc<Galley>) {
    let weight = text.rows.first().map_or(0.0, |row| row.size.y) / 44.0;
    for shift in [0.0, weight, 2.0 * weight] {
        painter.galley(corner + vec2(shift, 0.0), text.clone(), WHITE);
    }
}

pub fn words(painter: &Painter, at: Pos2, align: Align2, text: &str, size: f32, color: Color32) {
    fitted(painter, at, align, text, size, color, f32::INFINITY);
}

/// Paints one line of at most `width`. Longer text is shrunk a little, and then truncated.
pub fn fitted(
    painter: &Painter,
    at: Pos2,
    align: Align2,
    text: &str,
    size: f32,
    color: Color32,
    width: f32,
) -> Rect {
    let natural = wrapped(painter, text, size, color, f32::INFINITY).size().x;
    let mut job = egui::text::LayoutJob::simple_singleline(
        text.into(),
        FontId::proportional((size * (width / natural).clamp(0.75, 1.0)).floor()),
        color,
    );
    job.wrap = egui::text::TextWrapping::truncate_at_width(width + 2.0);
    let line = painter.layout_job(job);
    let rect = align.anchor_size(at, line.size());
    bold(painter, rect.min, line);
    rect
}

/// Paints monospaced text, so that a number does not jitter as it changes.
pub fn figures(painter: &Painter, at: Pos2, align: Align2, text: &str, size: f32, color: Color32) {
    painter.text(at, align, text, FontId::monospace(size), color);
}

/// Paints `text` on its own dark background, wrapped to the screen's width.
pub fn caption(painter: &Painter, at: Pos2, align: Align2, text: &str, size: f32, color: Color32) {
    let lines = wrapped(painter, text, size, color, painter.clip_rect().width() - 60.0);
    let rect = align.anchor_size(at, lines.size());
    plate(painter, rect.expand2(vec2(0.7, 0.3) * size));
    bold(painter, rect.min, lines);
}

pub fn outlined(painter: &Painter, points: Vec<Pos2>, width: f32, color: Color32) {
    painter.add(Shape::line(points.clone(), Stroke::new(width + 2.5, PLATE)));
    painter.add(Shape::line(points, Stroke::new(width, color)));
}

/// Where `point` is on the screen, and whether it is in front of the eye.
pub fn on_screen(painter: &Painter, eye: &Eye, point: glam::DVec3) -> (Pos2, bool) {
    let screen = painter.clip_rect();
    let place = eye.project(point.as_vec3(), screen.aspect_ratio());
    (screen.center() + vec2(place.x, -place.y) * screen.size() / 2.0, place.z > 0.0)
}
