//! Keeps the studio's sliders and `look.toml` in step, whichever of them was changed.

use std::time::Duration;

use serde_json::json;

use super::Herald;
use crate::assets::{Dial, Folder, LookFile, LookParams};

/// A slider that has been left alone for this long is saved.
const SETTLING: Duration = Duration::from_millis(400);

#[derive(Default)]
pub struct LookSync {
    pub drawn: LookParams,
    saved: LookParams,
    /// As the file last had it.
    read: LookParams,
    untouched: Duration,
}

impl LookSync {
    pub fn turn(&mut self, dial: &Dial, value: f32) {
        dial.set(&mut self.drawn, value);
        self.untouched = Duration::ZERO;
    }

    /// What the file says takes over only when that is news, and not an echo of the sliders.
    pub fn follow_file(&mut self, look_params: LookParams) {
        if look_params != self.read && look_params != self.saved {
            (self.drawn, self.saved) = (look_params, look_params);
        }
        self.read = look_params;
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
        match LookFile::save_params(folder, self.saved, self.drawn) {
            Ok(path) => {
                herald.report(json!({"event": "look_saved", "file": path.to_string_lossy()}))
            }
            Err(error) => herald.warn(error.context("this change was not saved")),
        }
        self.saved = self.drawn;
    }
}
