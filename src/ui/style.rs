//! The interface's colours and strokes. Everything has a dark ground, so it reads against any sky.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, vec2};

use crate::frame::Eye;

pub const WHITE: Color32 = Color32::from_rgb(250, 247, 240);
pub const GREY: Color32 = Color32::from_rgb(176, 180, 188);
pub const ORANGE: Color32 = Color32::from_rgb(255, 160, 48);
pub const BLUE: Color32 = Color32::from_rgb(84, 196, 255);
pub const YELLOW: Color32 = Color32::from_rgb(255, 224, 64);
pub const INK: Color32 = Color32::from_rgb(14, 17, 26);
pub const PLATE: Color32 = Color32::from_rgba_premultiplied(9, 11, 17, 170);

pub fn plate(painter: &Painter, rect: Rect) {
    painter.rect_filled(rect, 7.0, PLATE);
}

pub fn words(painter: &Painter, at: Pos2, align: Align2, text: &str, size: f32, color: Color32) {
    // The one proportional face is thin. Twice, a little apart, it has some weight.
    for shift in [0.0, size / 30.0] {
        painter.text(at + vec2(shift, 0.0), align, text, FontId::proportional(size), color);
    }
}

/// In figures of one width, so that a running number holds still.
pub fn figures(painter: &Painter, at: Pos2, align: Align2, text: &str, size: f32, color: Color32) {
    painter.text(at, align, text, FontId::monospace(size), color);
}

/// `text` on a plate of its own, wrapped to the screen.
pub fn caption(painter: &Painter, at: Pos2, align: Align2, text: &str, size: f32, color: Color32) {
    let lines = painter.layout(
        text.into(),
        FontId::proportional(size),
        color,
        painter.clip_rect().width() - 120.0,
    );
    let rect = align.anchor_size(at, lines.size());
    plate(painter, rect.expand2(vec2(0.7, 0.35) * size));
    for shift in [0.0, size / 30.0] {
        painter.galley(rect.min + vec2(shift, 0.0), lines.clone(), color);
    }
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

/// Minutes, seconds and milliseconds.
pub fn time(seconds: f64) -> String {
    let milliseconds = (seconds * 1000.0).round() as u64;
    format!("{}:{:02}.{:03}", milliseconds / 60_000, milliseconds / 1000 % 60, milliseconds % 1000)
}
