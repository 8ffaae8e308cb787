//! The loading screen, and the progress line that is shown during a reload.

use egui::{Align2, Painter, Rect, vec2};

use super::style::{self, GREY, INK, ORANGE};

pub fn paint_loading(painter: &Painter, (fraction, step): (f32, &str)) {
    let screen = painter.clip_rect();
    painter.rect_filled(screen, 0.0, INK);
    style::words(painter, screen.center(), Align2::CENTER_BOTTOM, "GRAPNEL", 64.0, ORANGE);
    style::bar(
        painter,
        Rect::from_center_size(screen.center() + vec2(0.0, 14.0), vec2(280.0, 5.0)),
        fraction,
        ORANGE,
    );
    style::words(painter, screen.center() + vec2(0.0, 30.0), Align2::CENTER_TOP, step, 17.0, GREY);
}

/// Paints a thin progress bar along the top of the screen, over a game that goes on meanwhile.
pub fn paint_progress_line(painter: &Painter, fraction: f32) {
    style::bar(painter, painter.clip_rect().with_max_y(4.0), fraction, ORANGE);
}
