//! Finds, reads and saves the looks of an assets folder: `look.toml`, and `looks/NAME.toml`.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};

use super::{Edit, Look};
use crate::assets::folder::{AssetFolder, LOOK_FILE, LOOKS_FOLDER, files_under};
use crate::files::{self, TomlFile};

/// The name of the look in `look.toml`, unless that gives another.
const DEFAULT_NAME: &str = "default";
const MAX_NAME_LETTERS: usize = 60;

impl Look {
    pub fn name(&self) -> String {
        let folder = self.path.parent().map(files::name_of).unwrap_or_default();
        if folder == LOOKS_FOLDER {
            return files::stem_of(&self.path);
        }
        self.given_name.clone().unwrap_or(DEFAULT_NAME.into())
    }

    /// The look's name, or if it has none of its own, that of the zip or folder that holds it.
    pub fn name_or_stem_of(&self, holder: &Path) -> String {
        Some(self.name())
            .filter(|name| name != DEFAULT_NAME)
            .unwrap_or_else(|| files::stem_of(holder))
    }

    /// The files of the folder's looks. The first is `look.toml`, which need not exist.
    pub fn files_in(folder: &AssetFolder) -> Vec<PathBuf> {
        let Some(root) = folder.root() else { return Vec::new() };
        let looks = root.join(LOOKS_FOLDER);
        let mut found =
            files_under(if files::is_zip(root) { root } else { &looks }, &mut Vec::new());
        found.retain(|file| file.parent() == Some(&looks) && files::has_extension(file, &["toml"]));
        [vec![root.join(LOOK_FILE)], found].concat()
    }

    /// The names of the folder's looks. The first is that of `look.toml`.
    pub fn names_in(folder: &AssetFolder) -> Vec<String> {
        let first = Self::read_named(folder, None).unwrap_or_default().name();
        let others = Self::files_in(folder).into_iter().skip(1).map(|file| files::stem_of(&file));
        [first].into_iter().chain(others).collect()
    }

    /// The file of the look called `name`, or `look.toml` for `None`.
    pub fn locate(folder: &AssetFolder, name: Option<&str>) -> Result<PathBuf> {
        let mut paths = Self::files_in(folder).into_iter();
        let Some(name) = name else { return Ok(paths.next().unwrap_or_default()) };
        let names = Self::names_in(folder);
        // A file in `looks` wins over a `look.toml` that gives itself the same name.
        let index = names.iter().rposition(|it| it == name).or((name == DEFAULT_NAME).then_some(0));
        index.map(|index| paths.nth(index).unwrap_or_default()).ok_or_else(|| {
            let root = folder.root().unwrap_or(Path::new("")).display();
            anyhow!("{root}: it has no look called {name:?}; it has {}", names.join(", "))
        })
    }

    pub fn read_named(folder: &AssetFolder, name: Option<&str>) -> Result<Self> {
        Self::read(&Self::locate(folder, name)?)
    }

    /// A file that does not exist is an empty look.
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(path, &read_or_empty(path)?)
    }

    /// Applies `edits` to the file at `path` as it is now, so that nothing written there meanwhile is
    /// lost. A file with a mistake is left unchanged. Returns the look that was saved.
    pub fn save_edits(path: &Path, edits: &[Edit]) -> Result<Self> {
        let file = read_or_empty(path)?;
        file.editable_text()?;
        let (look, _) = Self::parse(path, &file)?.edited(edits)?;
        write(path, &look.text).map(|()| look)
    }

    /// Saves a copy of this look under a new name, and returns that name as its file has it.
    pub fn save_copy(&self, folder: &AssetFolder, name: &str) -> Result<String> {
        let path = Self::path_for(files::require_home(folder.root())?, name);
        let name = files::stem_of(&path);
        let is_taken = path.exists() || Self::locate(folder, Some(&name)).is_ok();
        ensure!(!is_taken, "there is a look called {name:?} already; choose another name");
        write(&path, &self.edited(&[Edit::remove(&[], "name")])?.0.text).map(|()| name)
    }

    /// The file for a look called `name`. Letters that a file's name may not have become dashes.
    pub fn path_for(root: &Path, name: &str) -> PathBuf {
        let safe = |it: char| if it.is_alphanumeric() || " _".contains(it) { it } else { '-' };
        let name: String = name.chars().take(MAX_NAME_LETTERS).map(safe).collect();
        let name = Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or("look");
        root.join(LOOKS_FOLDER).join(format!("{name}.toml"))
    }
}

fn read_or_empty(path: &Path) -> Result<TomlFile> {
    let exists = path.exists() || files::is_file(path);
    if exists { TomlFile::read(path) } else { Ok(TomlFile::from_bytes(path, b"")) }
}

fn write(path: &Path, text: &str) -> Result<()> {
    if let Some(zip) = files::enclosing_zip(path) {
        let cause = "a zip cannot be changed; start the game without it, and open it there";
        return Err(anyhow!("{}: {cause}", zip.display()));
    }
    let folder = path.parent().filter(|folder| *folder != Path::new(""));
    files::make_folder(files::require_home(folder)?)?;
    files::write_atomically(path, text.as_bytes())
}
