//! Finds the assets folder, and lists the files in it.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::Result;
use walkdir::{DirEntry, WalkDir};

use super::problem::Problem;
use super::role::Role;
use crate::files;

pub const LOOK_FILE: &str = "look.toml";

/// A folder of skies, scans and props. The default value has no path, and so no assets.
#[derive(Clone, Default)]
pub struct AssetFolder {
    root: Option<PathBuf>,
}

impl AssetFolder {
    pub fn open(root: &Path) -> Result<Self> {
        fs::read_dir(root).map_err(|error| files::describe_io_error(root, &error))?;
        Ok(Self::at(root))
    }

    /// Unlike [`Self::open`], this accepts a folder that does not exist yet.
    pub fn at(root: &Path) -> Self {
        Self { root: Some(root.to_owned()) }
    }

    /// Returns `given`, or else `./assets` if that has a `scans.toml`, or else `assets` in the
    /// user's data folder.
    pub fn locate(given: Option<&Path>) -> Result<Self> {
        if let Some(root) = given {
            return Self::open(root);
        }
        let here = Some(PathBuf::from("assets")).filter(|root| root.join("scans.toml").is_file());
        Ok(Self { root: here.or_else(|| Some(files::data_folder()?.join("assets"))) })
    }

    /// Creates the folder if it is missing, and returns its path.
    pub fn ensure_exists(&self) -> Result<&Path> {
        let root = files::require_home(self.root())?;
        files::make_folder(root).map(|()| root)
    }

    pub fn root(&self) -> Option<&Path> {
        self.root.as_deref()
    }
}

/// Returns every file under `path`, sorted, with the files inside zips and without hidden ones. If
/// `path` is a plain file, it is the only result.
pub fn files_under(path: &Path, problems: &mut Vec<Problem>) -> Vec<PathBuf> {
    let is_wanted = |entry: &DirEntry| {
        entry.depth() == 0
            || !(files::is_hidden(entry.file_name().as_ref()) || links_to_ancestor(entry.path()))
    };
    let mut found = Vec::new();
    for entry in WalkDir::new(path).follow_links(true).into_iter().filter_entry(is_wanted) {
        match entry {
            Ok(zip) if files::is_zip(zip.path()) => {
                found.extend(Problem::or_default(files::list_zip(zip.path()), zip.path(), problems))
            }
            Ok(file) if file.file_type().is_file() => found.push(file.into_path()),
            Ok(_) => {}
            Err(error) => problems.extend(walk_problem(&error, path)),
        }
    }
    found.retain(|file| !file.strip_prefix(path).is_ok_and(files::is_hidden));
    found.sort();
    found
}

/// Returns the entries of the folder that holds `file`, including `file`.
pub fn siblings(file: &Path) -> Vec<PathBuf> {
    let folder = file.parent().filter(|folder| folder != &Path::new("")).unwrap_or(Path::new("."));
    let all = files::entries(folder).unwrap_or_default();
    all.iter().map(|path| file.with_file_name(path.file_name().unwrap_or_default())).collect()
}

/// Whether `path` is the root of an assets folder, as opposed to a role's or an asset's folder.
pub fn is_an_assets_folder(path: &Path) -> bool {
    let is_a_role =
        |path: &Path| Role::is_folder_name(files::name_of(path).as_ref()) && path.is_dir();
    let entries = files::entries(path).unwrap_or_default();
    entries.iter().any(|entry| files::name_of(entry).eq_ignore_ascii_case(LOOK_FILE))
        || (entries.iter().any(|entry| is_a_role(entry)) && !is_a_role(path))
}

/// A loop of links, a dangling link and a folder that has not been made yet are not problems.
fn walk_problem(error: &walkdir::Error, root: &Path) -> Option<Problem> {
    let cause = error.io_error().filter(|cause| cause.kind() != ErrorKind::NotFound)?;
    let path = error.path().unwrap_or(root);
    Some(Problem::error(path, &files::describe_io_error(path, cause)))
}

/// Whether `path` links to a folder that contains it. walkdir stops such a loop only inside the
/// walk's root, and would follow a link to a folder above the root.
fn links_to_ancestor(path: &Path) -> bool {
    let contains_link = |target: PathBuf| {
        let mut ancestors = path.ancestors().skip(1).flat_map(Path::canonicalize);
        ancestors.any(|folder| folder.starts_with(&target))
    };
    path.is_symlink() && path.canonicalize().is_ok_and(contains_link)
}
