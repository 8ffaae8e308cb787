//! Installs a packed look, or any other assets folder that has a `look.toml`, among the user's assets.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::CREDITS_FILE;
use crate::assets::folder::{AssetFolder, LOOK_FILE, files_under};
use crate::assets::look::Look;
use crate::assets::role::Role;
use crate::assets::staging::{move_into_place, replaced_path, staging_folder};
use crate::files;

pub struct DroppedLook {
    source: PathBuf,
    pub look: Look,
}

impl DroppedLook {
    /// Returns `None` if `path` is not a zip or a folder with a `look.toml`.
    pub fn of(path: &Path) -> Result<Option<Self>> {
        let file = Some(path.join(LOOK_FILE)).filter(|file| files::is_file(file));
        file.map(|file| Ok(Self { source: path.to_owned(), look: Look::read(&file)? })).transpose()
    }

    /// Copies the assets into `folder`, and then the look. Returns the look's name there. A file that
    /// is in the way, and differs, is moved to `.replaced`.
    pub fn install(&self, folder: &AssetFolder) -> Result<String> {
        let root = folder.ensure_exists()?;
        let look = Look::path_for(root, &self.look.name_or_stem_of(&self.source));

        let mut problems = Vec::new();
        let mut copies = Vec::new();
        for file in files_under(&self.source, &mut problems) {
            let relative = file.strip_prefix(&self.source)?;
            if Role::of(relative).is_some() || super::is_licence(relative) {
                let destination = root.join(super::entry_name(&file, &self.source)?);
                copies.push((file, destination));
            } else if relative == Path::new(CREDITS_FILE) {
                copies.push((file, look.with_extension("txt")));
            }
        }
        copies.push((self.source.join(LOOK_FILE), look.clone()));
        if let Some(problem) = problems.pop() {
            anyhow::bail!(problem.message);
        }
        copy_all(&copies, root)
            .with_context(|| format!("{} was not installed", self.source.display()))?;
        Ok(files::stem_of(&look))
    }
}

/// Copies each source to its destination. Every file is read and written to a hidden folder
/// before any is moved into place, so a damaged zip or a full disk changes nothing.
fn copy_all(copies: &[(PathBuf, PathBuf)], root: &Path) -> Result<()> {
    let staging = staging_folder(root)?;
    let mut staged = Vec::new();
    for (index, (source, destination)) in copies.iter().enumerate() {
        let bytes = files::read_asset(source)?;
        if !files::read_asset(destination).is_ok_and(|present| present == bytes) {
            let path = staging.path().join(index.to_string());
            files::write_atomically(&path, &bytes)?;
            staged.push((path, destination));
        }
    }
    let replaced = replaced_path(root, "look");
    for (path, destination) in staged {
        move_into_place(&path, destination, &replaced.join(destination.strip_prefix(root)?))?;
    }
    Ok(())
}
