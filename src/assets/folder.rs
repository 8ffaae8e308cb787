//! Finds the assets folder, and lists the files in it.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::Result;
use walkdir::WalkDir;

use super::problem::Problem;
use super::role::Role;
use crate::files;

pub const LOOK_FILE: &str = "look.toml";
/// The folder of named looks, each of which is a TOML file.
pub const LOOKS_FOLDER: &str = "looks";

/// A folder of skies, scans and props, or a zip of one. The default value has no path, and so no
/// assets.
#[derive(Clone, Default)]
pub struct AssetFolder {
    root: Option<PathBuf>,
}

impl AssetFolder {
    pub fn open(root: &Path) -> Result<Self> {
        if files::is_zip(root) {
            files::list_zip(root)?;
        } else {
            fs::read_dir(root).map_err(|error| files::describe_io_error(root, &error))?;
        }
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
    walk(path, problems).found
}

/// Everything under a path.
#[derive(Default)]
pub struct Walk {
    /// The result of [`files_under`].
    pub found: Vec<PathBuf>,
    /// Each file or whole folder that was passed over, with the reason.
    pub skipped: Vec<(PathBuf, &'static str)>,
}

pub fn walk(path: &Path, problems: &mut Vec<Problem>) -> Walk {
    const HIDDEN: &str = "it is hidden";
    let Walk { mut found, mut skipped } = Walk::default();
    let mut broken_links = Vec::new();
    let entries = WalkDir::new(path).follow_links(true).into_iter().filter_entry(|entry| {
        let reason = match entry.depth() {
            0 => return true,
            _ if files::is_hidden(entry.file_name().as_ref()) => HIDDEN,
            _ if links_to_ancestor(entry.path()) => "it links to a folder that holds it",
            _ => return true,
        };
        skipped.push((entry.path().to_owned(), reason));
        false
    });
    for entry in entries {
        match entry {
            Ok(zip) if files::is_zip(zip.path()) => {
                found.extend(Problem::or_default(files::list_zip(zip.path()), zip.path(), problems))
            }
            Ok(file) if file.file_type().is_file() => found.push(file.into_path()),
            Ok(_) => {}
            Err(error) => {
                broken_links.extend(error.path().filter(|it| it.is_symlink()).map(Path::to_owned));
                problems.extend(walk_problem(&error, path));
            }
        }
    }
    let hidden = found.extract_if(.., |file| file.strip_prefix(path).is_ok_and(files::is_hidden));
    skipped.extend(hidden.map(|file| (file, HIDDEN)));
    skipped
        .extend(broken_links.into_iter().map(|link| (link, "it links to nothing, or in a loop")));
    found.sort();
    Walk { found, skipped }
}

/// Returns the entries of the folder that holds `file`, including `file`.
pub fn siblings(file: &Path) -> Vec<PathBuf> {
    let folder = file.parent().filter(|folder| folder != &Path::new("")).unwrap_or(Path::new("."));
    let all = files::entries(folder).unwrap_or_default();
    all.iter().map(|path| file.with_file_name(path.file_name().unwrap_or_default())).collect()
}

/// Whether `path` is the root of an assets folder or a zip of one, as opposed to a role's or an
/// asset's folder.
pub fn is_an_assets_folder(path: &Path) -> bool {
    let holds_look = |file: &PathBuf| file.strip_prefix(path).is_ok_and(is_look);
    if files::is_zip(path) {
        let is_in_a_role = |file: &PathBuf| {
            let folder = file.strip_prefix(path).ok().and_then(Path::parent);
            folder.and_then(Role::of).is_some()
        };
        let zipped = files::list_zip(path).unwrap_or_default();
        return zipped.iter().any(|file| holds_look(file) || is_in_a_role(file));
    }
    let is_a_role =
        |path: &Path| Role::is_folder_name(files::name_of(path).as_ref()) && path.is_dir();
    let [entries, looks] =
        [path, &path.join(LOOKS_FOLDER)].map(|folder| files::entries(folder).unwrap_or_default());
    entries.iter().chain(&looks).any(holds_look)
        || (entries.iter().any(|entry| is_a_role(entry)) && !is_a_role(path))
}

/// Whether the path `relative`, from an assets folder's root, is that of a look.
pub fn is_look(relative: &Path) -> bool {
    relative.as_os_str().eq_ignore_ascii_case(LOOK_FILE)
        || (relative.parent() == Some(LOOKS_FOLDER.as_ref())
            && files::has_extension(relative, &["toml"]))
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
