//! A message that stays for as long as it takes to read.

use std::time::Duration;

use egui::{Align2, Painter, vec2};

use super::style;

#[derive(Default)]
pub struct Notice {
    text: String,
    left: Duration,
}

impl Notice {
    pub fn new(text: impl Into<String>) -> Self {
        let text = text.into();
        Self { left: Duration::from_millis(2000 + 60 * text.len() as u64), text }
    }

    pub fn age(&mut self, by: Duration) {
        self.left = self.left.saturating_sub(by);
    }

    pub fn text(&self) -> Option<&str> {
        (!self.left.is_zero()).then_some(&self.text)
    }

    pub fn paint(&self, painter: &Painter) {
        if let Some(text) = self.text() {
            // Across the foot of the screen, where it hides no row of a menu.
            let screen = painter.clip_rect();
            let lines = style::wrapped(painter, text, 14.0, style::WHITE, screen.width() - 24.0);
            let rect = Align2::CENTER_BOTTOM.anchor_size(
                screen.center_bottom() - vec2(0.0, 4.0),
                lines.size().max(vec2(0.0, 24.0)),
            );
            let band = screen.with_min_y(rect.top() - 6.0);
            painter.rect_filled(band, 0.0, style::INK);
            painter.hline(band.x_range(), band.top(), (2.0, style::ORANGE));
            style::bold(painter, rect.min, lines);
        }
    }
}
