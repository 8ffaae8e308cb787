//! Watches a file or a folder tree, and reports each change once the writing has stopped.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use anyhow::{Context, Result};
use notify_debouncer_mini::notify::{RecommendedWatcher, RecursiveMode};
use notify_debouncer_mini::{
    DebounceEventResult, DebouncedEventBatch, DebouncedEventKind, Debouncer, new_debouncer,
};

use super::names::is_hidden;

/// How long a path must stay unchanged before it is reported. Editors save in several steps, and
/// one of them often leaves an empty file.
const DEBOUNCE: Duration = Duration::from_millis(120);

pub struct Watch {
    /// The watched path, as the caller spelled it.
    path: PathBuf,
    /// The watched path, as the operating system's events spell it.
    canonical_path: PathBuf,
    batches: Receiver<DebounceEventResult>,
    _debouncer: Debouncer<RecommendedWatcher>,
}

impl Watch {
    pub fn new(path: &Path) -> Result<Self> {
        Self::start(path)
            .with_context(|| format!("{}: cannot watch it for changes", path.display()))
    }

    /// Returns true once after each change.
    pub fn has_changed(&mut self) -> bool {
        !self.take_changed_paths().is_empty()
    }

    /// Returns the paths that were written, created, renamed or removed since the last call. Each
    /// starts with the path that was given to [`Self::new`].
    ///
    /// Reads and hidden files, such as the temporary file of an atomic write, are left out. If the
    /// operating system has dropped events, the watched path itself is returned.
    pub fn take_changed_paths(&mut self) -> Vec<PathBuf> {
        let mut changed = BTreeSet::new();
        for batch in self.batches.try_iter().flatten() {
            let DebouncedEventBatch::Events(events) = batch else {
                changed.insert(self.path.clone());
                continue;
            };
            // The other kind, `AnyContinuous`, is for a path that is still being written.
            let settled = events.iter().filter(|event| event.kind == DebouncedEventKind::Any);
            let paths: Vec<PathBuf> =
                settled.filter_map(|event| self.path_to_report(&event.path)).collect();
            // Some systems also report a folder whenever a file in it changes.
            let folders: BTreeSet<&Path> = paths.iter().filter_map(|path| path.parent()).collect();
            changed.extend(paths.iter().filter(|path| !folders.contains(path.as_path())).cloned());
        }
        changed.into_iter().collect()
    }

    /// Spells an event's path as the caller would, or returns `None` if it is of no interest.
    fn path_to_report(&self, event_path: &Path) -> Option<PathBuf> {
        let relative = event_path.strip_prefix(&self.canonical_path).ok()?;
        if relative.as_os_str().is_empty() {
            // While the watched folder exists, an event on it is only about its own metadata.
            return (!event_path.is_dir()).then(|| self.path.clone());
        }
        (!is_hidden(relative)).then(|| self.path.join(relative))
    }

    fn start(path: &Path) -> Result<Self> {
        let canonical_path = path.canonicalize()?;
        // A file is watched through its folder, because many editors save by replacing the file.
        let (folder, mode) = match canonical_path.parent().filter(|_| !canonical_path.is_dir()) {
            Some(folder) => (folder, RecursiveMode::NonRecursive),
            None => (canonical_path.as_path(), RecursiveMode::Recursive),
        };
        let (sender, batches) = channel();
        // The debouncer's default event mask leaves out reads.
        let mut debouncer = new_debouncer(DEBOUNCE, sender)?;
        debouncer.watcher().watch(folder, mode)?;
        Ok(Self { path: path.to_owned(), canonical_path, batches, _debouncer: debouncer })
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::files::write_atomically;

    /// Collects changes until `last` is among them, or fails after about half a minute.
    fn changes_until(watch: &mut Watch, last: &Path) -> BTreeSet<PathBuf> {
        let mut changed = BTreeSet::new();
        for _ in 0..3000 {
            changed.extend(watch.take_changed_paths());
            if changed.contains(last) {
                return changed;
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        panic!("{} is not in {changed:?}", last.display());
    }

    #[test]
    fn an_atomic_write_is_reported_as_its_target_alone_and_a_read_is_not_reported() {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir(root.path().join("art")).unwrap();
        let folder = root.path().join("art/../art");
        let [read, saved, last] = ["read", "saved", "last"].map(|name| folder.join(name));
        fs::write(&read, "text").unwrap();

        let mut watch = Watch::new(&folder).unwrap();
        fs::read(&read).unwrap();
        fs::set_permissions(&folder, folder.metadata().unwrap().permissions()).unwrap();
        write_atomically(&saved, b"text").unwrap();
        fs::write(&last, "text").unwrap();
        assert_eq!(changes_until(&mut watch, &last), [saved, last].into());
        assert!(!watch.has_changed());
    }

    #[test]
    fn a_folder_that_is_moved_in_or_out_is_reported() {
        let [root, outside] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let (scan, elsewhere) = (root.path().join("scan"), outside.path().join("scan"));
        fs::create_dir(&elsewhere).unwrap();
        let mut watch = Watch::new(root.path()).unwrap();
        for (from, to) in [(&elsewhere, &scan), (&scan, &elsewhere)] {
            fs::rename(from, to).unwrap();
            assert_eq!(changes_until(&mut watch, &scan).len(), 1);
        }
    }

    #[test]
    fn a_watched_file_is_followed_through_replacements_and_its_neighbours_are_not() {
        let root = tempfile::tempdir().unwrap();
        let file = root.path().join("tuning.toml");
        fs::write(&file, "").unwrap();
        let mut watch = Watch::new(&file).unwrap();
        for text in ["first", "second"] {
            fs::write(root.path().join("neighbour"), text).unwrap();
            write_atomically(&file, text.as_bytes()).unwrap();
            assert_eq!(changes_until(&mut watch, &file).len(), 1);
        }
    }
}
