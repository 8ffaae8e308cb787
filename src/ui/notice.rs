//! Paints a message in a band across the foot of the screen, where it hides no row of a menu.

use egui::{Align2, Id, LayerId, Order, Painter, Rect, vec2};

use super::style;
use super::text::{Font, wrapped};

/// Returns the band.
pub fn paint_notice(painter: &Painter, text: &str) -> Rect {
    // The band has its own layer, so that no tool window covers it.
    let painter =
        &painter.clone().with_layer_id(LayerId::new(Order::Foreground, Id::unique("notice")));
    let screen = painter.clip_rect();
    let lines = wrapped(painter, text, Font::Body(13.0), style::WHITE, screen.width() - 24.0);
    let rect = Align2::CENTER_BOTTOM
        .anchor_size(screen.center_bottom() - vec2(0.0, 4.0), lines.size().max(vec2(0.0, 24.0)));
    let band = screen.with_min_y(rect.top() - 6.0);
    painter.rect_filled(band, 0.0, style::INK);
    painter.hline(band.x_range(), band.top(), (2.0, style::ORANGE));
    painter.galley(rect.min, lines, style::WHITE);
    band
}
