//! Tells when a file, or anything in a folder, has changed and come to rest.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

/// Editors save in several steps, and one of them is often an empty file.
const QUIET: Duration = Duration::from_millis(120);

pub struct Watch {
    changes: Receiver<Instant>,
    changed_at: Option<Instant>,
    _watcher: RecommendedWatcher,
}

impl Watch {
    pub fn new(path: &Path) -> Result<Self> {
        Self::start(path)
            .with_context(|| format!("{}: cannot watch it for changes", path.display()))
    }

    /// True once after each change.
    pub fn has_changed(&mut self) -> bool {
        self.changed_at = self.changes.try_iter().last().or(self.changed_at);
        self.changed_at.take_if(|at| at.elapsed() >= QUIET).is_some()
    }

    fn start(path: &Path) -> Result<Self> {
        let real = path.canonicalize()?;
        // For a file it is the folder that is watched, since many editors save by replacing it.
        let (folder, mode) = match real.parent().filter(|_| !real.is_dir()) {
            Some(folder) => (folder.to_owned(), RecursiveMode::NonRecursive),
            None => (real.clone(), RecursiveMode::Recursive),
        };
        let is_ours = move |path: &PathBuf| {
            path.strip_prefix(&real).is_ok_and(|rest| !super::is_litter(rest))
        };
        let (sender, changes) = channel();
        let mut watcher =
            notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
                if event.is_ok_and(|event| {
                    event.need_rescan()
                        || !event.kind.is_access() && event.paths.iter().any(&is_ours)
                }) {
                    // Nobody is listening only when the game is closing.
                    let _ = sender.send(Instant::now());
                }
            })?;
        watcher.watch(&folder, mode)?;
        Ok(Self { changes, changed_at: None, _watcher: watcher })
    }
}
