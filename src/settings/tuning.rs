//! Reads a tuning file, and reads it again whenever it is saved.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use serde::Deserialize;

use crate::files::TomlFile;
use crate::sim::Tuning;

/// Editors save in several steps, and one of them is often an empty file.
const QUIET: Duration = Duration::from_millis(120);

/// The defaults, under whatever `path` overrides.
pub fn load_tuning(path: Option<&Path>) -> Result<Tuning> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Headed {
        tuning: Tuning,
    }
    let Some(path) = path else { return Ok(Tuning::default()) };
    let file = TomlFile::read(path)?;
    // The table may be pasted from a scenario, heading and all.
    if file.parse::<toml::Table>()?.contains_key("tuning") {
        Ok(file.parse::<Headed>()?.tuning)
    } else {
        file.parse()
    }
}

pub struct WatchedTuning {
    path: PathBuf,
    changes: Receiver<Instant>,
    changed_at: Option<Instant>,
    _watcher: RecommendedWatcher,
}

impl WatchedTuning {
    pub fn new(path: &Path) -> Result<Self> {
        let watch = || -> Result<Self> {
            let real = path.canonicalize()?;
            let (sender, changes) = channel();
            let name = real.file_name().map(ToOwned::to_owned);
            let mut watcher =
                notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
                    let ours = |path: &PathBuf| path.file_name() == name.as_deref();
                    if event
                        .is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(ours))
                    {
                        // Nobody is listening only when the game is closing.
                        let _ = sender.send(Instant::now());
                    }
                })?;
            // The folder, since many editors save by replacing the file.
            watcher.watch(real.parent().unwrap_or(&real), RecursiveMode::NonRecursive)?;
            Ok(Self { path: path.to_owned(), changes, changed_at: None, _watcher: watcher })
        };
        watch().with_context(|| format!("{}: cannot watch it for changes", path.display()))
    }

    /// The new tuning, or what is wrong with it, once after each save.
    pub fn poll(&mut self) -> Option<Result<Tuning>> {
        self.changed_at = self.changes.try_iter().last().or(self.changed_at);
        self.changed_at.take_if(|at| at.elapsed() >= QUIET).map(|_| load_tuning(Some(&self.path)))
    }
}
