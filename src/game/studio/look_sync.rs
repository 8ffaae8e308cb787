//! Keeps the studio's sliders and `look.toml` in step, whichever of them was changed.
//!
//! A slider changes the picture directly, and is saved soon after. The file watcher sees that save,
//! but `is_own_write` tells it to reload nothing.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::assets::{AssetFolder, LookFile, LookParamSpec, LookParams};
use crate::game::GameEvent;
use crate::game::feedback::Feedback;

/// The sliders are saved once they have been left alone for this long.
const SAVE_DELAY: Duration = Duration::from_millis(400);

#[derive(Default)]
pub struct LookSync {
    /// The values that the picture is drawn with.
    pub params: LookParams,
    /// The values that `look.toml` holds, as far as is known.
    saved: LookParams,
    /// The path and contents of the last save.
    last_write: Option<(PathBuf, Vec<u8>)>,
    idle_time: Duration,
}

impl LookSync {
    pub fn set(&mut self, slider: &LookParamSpec, value: f32) {
        slider.set(&mut self.params, value);
        self.idle_time = Duration::ZERO;
    }

    /// Takes the values that a reload has read. They are ignored while the file still holds the
    /// studio's last save, because that reload may have begun before it.
    pub fn follow_file(&mut self, params: LookParams) {
        if self.last_write.as_ref().is_some_and(|(path, _)| self.is_own_write(path)) {
            return;
        }
        self.last_write = None;
        if params != self.saved {
            (self.params, self.saved) = (params, params);
        }
    }

    /// Whether `path` is the look file, and holds exactly what the studio last saved.
    pub fn is_own_write(&self, path: &Path) -> bool {
        self.last_write.as_ref().is_some_and(|(written, contents)| {
            path.file_name() == written.file_name()
                && std::fs::read(path).is_ok_and(|now| now == *contents)
        })
    }

    pub fn save_when_idle(
        &mut self,
        elapsed: Duration,
        folder: &AssetFolder,
        feedback: &mut Feedback,
    ) {
        self.idle_time += elapsed;
        if self.idle_time > SAVE_DELAY {
            self.save(folder, feedback);
        }
    }

    pub fn save(&mut self, folder: &AssetFolder, feedback: &mut Feedback) {
        if self.saved == self.params {
            return;
        }
        match LookFile::save_params(folder, self.saved, self.params) {
            Ok(path) => {
                feedback.events.log(GameEvent::LookSaved { file: path.to_string_lossy().into() });
                self.last_write = std::fs::read(&path).ok().map(|contents| (path, contents));
            }
            Err(error) => feedback.warn(error.context("this change was not saved")),
        }
        self.saved = self.params;
    }
}
