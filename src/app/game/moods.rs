//! Keeps the studio's sliders and `look.toml` in step, whichever of them was changed.

use std::time::Duration;

use serde_json::json;

use super::Herald;
use crate::assets::{Dial, Direction, Folder, Mood};

/// A slider that has been left alone for this long is saved.
const SETTLING: Duration = Duration::from_millis(400);

#[derive(Default)]
pub struct Moods {
    pub drawn: Mood,
    saved: Mood,
    /// As the file last had it.
    read: Mood,
    untouched: Duration,
}

impl Moods {
    pub fn turn(&mut self, dial: &Dial, value: f32) {
        dial.set(&mut self.drawn, value);
        self.untouched = Duration::ZERO;
    }

    /// What the file says takes over only when that is news, and not an echo of the sliders.
    pub fn follow_file(&mut self, mood: Mood) {
        if mood != self.read && mood != self.saved {
            (self.drawn, self.saved) = (mood, mood);
        }
        self.read = mood;
    }

    pub fn settle(&mut self, elapsed: Duration, folder: &Folder, herald: &mut Herald) {
        self.untouched += elapsed;
        if self.untouched > SETTLING {
            self.save(folder, herald);
        }
    }

    pub fn save(&mut self, folder: &Folder, herald: &mut Herald) {
        if self.saved == self.drawn {
            return;
        }
        match Direction::save_mood(folder, self.saved, self.drawn) {
            Ok(path) => {
                herald.report(json!({"event": "look_saved", "file": path.to_string_lossy()}))
            }
            Err(error) => herald.warn(error.context("this change was not saved")),
        }
        self.saved = self.drawn;
    }
}
