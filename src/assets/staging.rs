//! Moves new files into an assets folder without losing those that are in their way.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use tempfile::TempDir;

use crate::files;

/// A temporary folder in `root`, from which a rename is atomic. The game does not read it, because
/// it is hidden.
pub fn staging_folder(root: &Path) -> Result<TempDir> {
    TempDir::with_prefix_in(".installing-", root)
        .map_err(|error| files::describe_io_error(root, &error))
}

/// A new path under `.replaced`, for what an install of `name` would overwrite.
pub fn replaced_path(root: &Path, name: &str) -> PathBuf {
    let stamp = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
    root.join(".replaced").join(format!("{name}-{stamp}"))
}

/// Moves the file or folder `staged` to `destination`. Whatever is there first moves to `replaced`.
pub fn move_into_place(staged: &Path, destination: &Path, replaced: &Path) -> Result<()> {
    if destination.exists() {
        files::move_path(destination, replaced)?;
    }
    files::move_path(staged, destination)
}
