//! The message at the foot of the screen. Each stays for as long as it takes to read, or until the
//! next one replaces it.

use std::time::Duration;

use crate::ui;

const BASE_TIME: Duration = Duration::from_secs(2);
const TIME_PER_LETTER: Duration = Duration::from_millis(60);

#[derive(Default)]
pub struct Notices {
    text: String,
    time_left: Duration,
}

impl Notices {
    pub fn show(&mut self, text: impl Into<String>) {
        self.text = text.into();
        self.time_left = BASE_TIME + TIME_PER_LETTER * self.text.len() as u32;
    }

    pub fn advance(&mut self, elapsed: Duration) {
        self.time_left = self.time_left.saturating_sub(elapsed);
    }

    /// The message that is on screen.
    pub fn text(&self) -> Option<&str> {
        (!self.time_left.is_zero()).then_some(&self.text)
    }

    pub fn paint(&self, painter: &egui::Painter) {
        if let Some(text) = self.text() {
            ui::paint_notice(painter, text);
        }
    }
}
