//! Saves on other threads, because syncing a file to disk would stall a swing.

use std::thread::{self, JoinHandle};

use anyhow::Result;

use crate::game::feedback::Feedback;

#[derive(Default)]
pub struct BackgroundSaves(Vec<JoinHandle<Result<()>>>);

impl BackgroundSaves {
    pub fn start(&mut self, save: impl FnOnce() -> Result<()> + Send + 'static) {
        self.0.push(thread::spawn(save));
    }

    /// Warns of any save that has failed.
    pub fn poll(&mut self, feedback: &mut Feedback) {
        for save in self.0.extract_if(.., |save| save.is_finished()) {
            if let Ok(Err(error)) = save.join() {
                feedback.warn(error);
            }
        }
    }
}

impl Drop for BackgroundSaves {
    /// Waits for the saves in progress, so that quitting just after one has started loses nothing.
    fn drop(&mut self) {
        for save in self.0.drain(..) {
            let _ = save.join();
        }
    }
}
