//! Keeps the look that is being edited and its file in step, whichever of them was changed, and keeps
//! the history for undo.
//!
//! An edit changes the picture directly, and is saved soon after. The file watcher sees that save,
//! but `is_own_write` tells it to reload nothing.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use crate::assets::look::{Edit, LookContents};
use crate::assets::{AssetFolder, Look};
use crate::game::GameEvent;
use crate::game::feedback::Feedback;

/// Edits are saved once there has been none for this long.
const SAVE_DELAY: Duration = Duration::from_millis(400);
/// Edits of the same keys that follow each other within this time are undone together.
const UNDO_GAP: Duration = Duration::from_millis(800);

#[derive(Default)]
pub struct LookSync {
    /// What the file holds, as far as is known, with `unsaved` applied.
    look: Look,
    unsaved: Vec<Edit>,
    /// A save that failed is not tried again until the next edit, or until the file changes.
    is_save_due: bool,
    /// The text of the last save.
    last_write: Option<String>,
    /// Each entry holds the edits that take one step back, or forward again.
    undo: Vec<Vec<Edit>>,
    redo: Vec<Vec<Edit>>,
    /// The keys of the last edit, if the next may join its step.
    last_keys: Vec<Vec<String>>,
    idle_time: Duration,
    shows_districts: bool,
    /// Set when the scene no longer matches [`Self::shown`].
    has_changed: bool,
}

impl LookSync {
    pub fn new(folder: &AssetFolder) -> Self {
        Self {
            look: Look::empty_at(Look::locate(folder, None).unwrap_or_default()),
            ..Self::default()
        }
    }

    pub fn current(&self) -> &Look {
        &self.look
    }

    pub fn shown(&self) -> LookContents {
        let contents = &self.look.contents;
        if self.shows_districts { contents.showing_districts() } else { contents.clone() }
    }

    pub fn shows_districts(&self) -> bool {
        self.shows_districts
    }

    pub fn show_districts(&mut self, are_shown: bool) {
        self.has_changed |= std::mem::replace(&mut self.shows_districts, are_shown) != are_shown;
    }

    /// Returns true once after each change that the scene must be built again for.
    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }

    pub fn edit(&mut self, edits: Vec<Edit>) -> Result<()> {
        let keys: Vec<_> = edits.iter().map(|edit| edit.path.clone()).collect();
        let continues = keys == self.last_keys && self.idle_time < UNDO_GAP;
        let text_before = self.look.text().to_owned();
        let inverse = self.apply(edits)?;
        if self.look.text() != text_before {
            self.undo.extend((!continues).then_some(inverse));
            (self.last_keys, self.redo) = (keys, Vec::new());
        }
        Ok(())
    }

    /// Whether there is a step to undo, and whether there is one to redo.
    pub fn history(&self) -> [bool; 2] {
        [&self.undo, &self.redo].map(|steps| !steps.is_empty())
    }

    pub fn undo(&mut self) -> Result<()> {
        let redo = self.undo.pop().map(|edits| self.apply(edits)).transpose()?;
        self.redo.extend(redo);
        self.last_keys.clear();
        Ok(())
    }

    pub fn redo(&mut self) -> Result<()> {
        let undo = self.redo.pop().map(|edits| self.apply(edits)).transpose()?;
        self.undo.extend(undo);
        Ok(())
    }

    /// Takes the look that a reload has read, and built the scene from. It is ignored while the file
    /// still holds the studio's last save, because that reload may have begun before it.
    pub fn follow_file(&mut self, read: Look) {
        let built = read.contents.clone();
        if read.path != self.look.path {
            *self = Self { look: read, shows_districts: self.shows_districts, ..Self::default() };
        } else if !self.is_own_write(&read.path) {
            (self.last_write, self.is_save_due) = (None, !self.unsaved.is_empty());
            self.look = read.edited(&self.unsaved).map_or(read, |(look, _)| look);
        }
        self.has_changed |= self.shown() != built;
    }

    /// Whether `path` is the look's file, and holds exactly what the studio last saved.
    pub fn is_own_write(&self, path: &Path) -> bool {
        self.last_write.as_ref().is_some_and(|text| {
            path.file_name() == self.look.path.file_name()
                && std::fs::read(path).is_ok_and(|now| now == text.as_bytes())
        })
    }

    pub fn save_when_idle(&mut self, elapsed: Duration, feedback: &mut Feedback) {
        self.idle_time += elapsed;
        if self.idle_time > SAVE_DELAY {
            self.save(feedback);
        }
    }

    pub fn save(&mut self, feedback: &mut Feedback) {
        if !std::mem::take(&mut self.is_save_due) {
            return;
        }
        match Look::save_edits(&self.look.path, &self.unsaved) {
            Ok(saved) => {
                feedback
                    .events
                    .log(GameEvent::LookSaved { file: saved.path.to_string_lossy().into() });
                (self.last_write, self.unsaved) = (Some(saved.text().into()), Vec::new());
                self.set(saved);
            }
            Err(error) => feedback.warn(error.context("this change was not saved")),
        }
    }

    /// Applies `edits`, and returns those that undo them.
    fn apply(&mut self, edits: Vec<Edit>) -> Result<Vec<Edit>> {
        let (look, inverse) = self.look.edited(&edits)?;
        self.set(look);
        self.unsaved.extend(edits);
        (self.idle_time, self.is_save_due) = (Duration::ZERO, true);
        Ok(inverse)
    }

    fn set(&mut self, look: Look) {
        self.has_changed |= look.contents != self.look.contents;
        self.look = look;
    }
}
