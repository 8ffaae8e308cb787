//! The assets folder: where it is, and which files in it count.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::files;

/// Deeper than any download unpacks, and an end to any loop of links.
const DEEPEST: u32 = 4;

/// A folder of skies and scans. The default holds nothing.
#[derive(Clone, Default)]
pub struct Folder {
    root: Option<PathBuf>,
}

/// What a scan dresses, which is also the name of its folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Facade,
    Road,
    Pavement,
    Roof,
    Metal,
}

impl Role {
    pub const ALL: [Self; 5] = [Self::Facade, Self::Road, Self::Pavement, Self::Roof, Self::Metal];

    pub fn name(self) -> &'static str {
        ["facade", "road", "pavement", "roof", "metal"][self as usize]
    }
}

impl Folder {
    pub fn open(root: &Path) -> Result<Self> {
        fs::read_dir(root).map_err(|error| files::describe(root, &error))?;
        Ok(Self { root: Some(root.to_owned()) })
    }

    /// `given`, else `./assets` if it lists the default scans, else `assets` in the user's data.
    pub fn locate(given: Option<&Path>) -> Result<Self> {
        if let Some(root) = given {
            return Self::open(root);
        }
        let here = Some(PathBuf::from("assets")).filter(|root| root.join("scans.toml").is_file());
        Ok(Self { root: here.or_else(|| Some(files::data_folder()?.join("assets"))) })
    }

    /// Whether it has nothing in any of the folders that the game reads.
    pub fn is_empty(&self) -> bool {
        self.skies().is_empty()
            && Role::ALL.iter().all(|role| self.files_in(role.name()).is_empty())
    }

    pub fn skies(&self) -> Vec<PathBuf> {
        let mut files = self.files_in("sky");
        files.retain(|path| has_extension(path, &["hdr", "exr"]));
        files
    }

    /// The sky that is called `name`, with or without its extension.
    pub fn sky(&self, name: &Path) -> Option<PathBuf> {
        self.skies()
            .into_iter()
            .find(|file| [file.file_stem(), file.file_name()].contains(&Some(name.as_os_str())))
    }

    /// Every file under the folder `name`, whatever its case, in order.
    pub fn files_in(&self, name: &str) -> Vec<PathBuf> {
        let folders = self.root.iter().flat_map(|root| entries(root));
        let matching =
            folders.filter(|path| path.file_name().is_some_and(|it| it.eq_ignore_ascii_case(name)));
        matching.flat_map(|folder| files_under(&folder)).collect()
    }
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|it| extensions.iter().any(|known| it.eq_ignore_ascii_case(known)))
}

pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    files_within(folder, DEEPEST)
}

/// The files in `folder`, and in the folders `depth` below it.
pub fn files_within(folder: &Path, depth: u32) -> Vec<PathBuf> {
    let within = |path: PathBuf| match path.is_dir() {
        true if depth > 0 => files_within(&path, depth - 1),
        true => Vec::new(),
        false => vec![path],
    };
    entries(folder).into_iter().flat_map(within).collect()
}

/// What is in `folder`, less the litter of file managers and archivers.
fn entries(folder: &Path) -> Vec<PathBuf> {
    let is_litter = |name: &str| name.starts_with('.') || name == "__MACOSX";
    let all = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = all
        .filter(|entry| !is_litter(&entry.file_name().to_string_lossy()))
        .map(|entry| entry.path())
        .collect();
    paths.sort();
    paths
}
