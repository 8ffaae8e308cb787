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
            style::caption(
                painter,
                painter.clip_rect().center_bottom() - vec2(0.0, 100.0),
                Align2::CENTER_BOTTOM,
                text,
                15.0,
                style::WHITE,
            );
        }
    }
}
