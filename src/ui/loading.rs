//! The loading screen, and the progress line that is shown during a reload.

use egui::{Align2, Painter, Rect, vec2};

use super::logo;
use super::style::{self, GREY, INK, ORANGE};
use super::text::{self, Font};

pub fn paint_loading(painter: &Painter, fraction: f32, step: &str) {
    const LOGO_SIZE: f32 = 68.0;
    let center = painter.clip_rect().center();
    painter.rect_filled(painter.clip_rect(), 0.0, INK);
    logo::paint(painter, center - vec2(logo::WIDTH / 2.0, 0.7) * LOGO_SIZE, LOGO_SIZE);
    let bar = Rect::from_center_size(center + vec2(0.0, 44.0), vec2(280.0, 5.0));
    style::bar(painter, bar, fraction, ORANGE);
    text::words(
        painter,
        center + vec2(0.0, 58.0),
        Align2::CENTER_TOP,
        step,
        Font::Body(15.0),
        GREY,
    );
}

/// Paints a thin progress bar along the top of the screen, over a game that goes on meanwhile.
pub fn paint_progress_line(painter: &Painter, fraction: f32) {
    style::bar(painter, painter.clip_rect().with_max_y(4.0), fraction, ORANGE);
}
