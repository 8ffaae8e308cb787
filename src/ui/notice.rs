//! A message that stays for as long as it takes to read.

use std::time::Duration;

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
}
