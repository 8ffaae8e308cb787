//! A name that floats above something in the picture, such as a ghost.

use egui::{Align2, Painter, Rect, vec2};
use glam::DVec3;

use super::style;
use super::text::{self, Font};
use crate::frame::Eye;

pub struct NameTag {
    pub name: String,
    pub position: DVec3,
    pub color: [u8; 3],
}

/// Paints the tags that are on the screen. One that would cover another moves above it.
pub fn paint_all(painter: &Painter, eye: &Eye, tags: &[NameTag]) {
    let (screen, font) = (painter.clip_rect(), Font::Bold(11.0));
    let mut taken: Vec<Rect> = Vec::new();
    for tag in tags {
        let (point, is_in_front) = style::on_screen(screen, eye, tag.position + DVec3::Y * 0.8);
        if !is_in_front || !screen.contains(point) {
            continue;
        }
        let size = vec2(text::width_of(painter, &tag.name, font) + 16.0, 20.0);
        let mut rect = Align2::CENTER_BOTTOM.anchor_size(point - vec2(0.0, 8.0), size);
        while taken.iter().any(|other| other.intersects(rect)) {
            rect = rect.translate(vec2(0.0, -3.0));
        }
        let color = style::rgb(tag.color);
        text::caption(
            &style::faded(painter, 0.85),
            rect.center(),
            Align2::CENTER_CENTER,
            &tag.name,
            font,
            color,
        );
        taken.push(rect);
    }
}
