//! The assets folder: where it is, what its folders are for, and which files in it count.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ValueEnum;

use super::Problem;
use crate::files;

/// Deeper than any download unpacks, and an end to any loop of links.
const DEEPEST: u32 = 5;

/// A folder of skies, scans and props. The default holds nothing.
#[derive(Clone, Default)]
pub struct Folder {
    root: Option<PathBuf>,
}

/// What an asset is for, which is also the folder that it goes in.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, ValueEnum, serde::Deserialize,
)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Sky,
    Facade,
    Road,
    Pavement,
    Roof,
    Metal,
    RoofProp,
    StreetProp,
}

impl Role {
    pub const SCANS: [Self; 5] =
        [Self::Facade, Self::Road, Self::Pavement, Self::Roof, Self::Metal];
    pub const PROPS: [Self; 2] = [Self::RoofProp, Self::StreetProp];

    pub fn folder(self) -> &'static str {
        match self {
            Self::Sky => "sky",
            Self::Facade => "facade",
            Self::Road => "road",
            Self::Pavement => "pavement",
            Self::Roof => "roof",
            Self::Metal => "metal",
            Self::RoofProp => "props/roof",
            Self::StreetProp => "props/street",
        }
    }

    /// The role whose folder `relative` starts with, whatever its case.
    pub fn of(relative: &Path) -> Option<Self> {
        let lower = PathBuf::from(relative.as_os_str().to_ascii_lowercase());
        Self::value_variants().iter().copied().find(|role| lower.starts_with(role.folder()))
    }
}

impl Folder {
    pub fn open(root: &Path) -> Result<Self> {
        fs::read_dir(root).map_err(|error| files::describe(root, &error))?;
        Ok(Self::at(root))
    }

    /// It need not exist yet.
    pub fn at(root: &Path) -> Self {
        Self { root: Some(root.to_owned()) }
    }

    /// `given`, else `./assets` if it lists the default scans, else `assets` in the user's data.
    pub fn locate(given: Option<&Path>) -> Result<Self> {
        if let Some(root) = given {
            return Self::open(root);
        }
        let here = Some(PathBuf::from("assets")).filter(|root| root.join("scans.toml").is_file());
        Ok(Self { root: here.or_else(|| Some(files::data_folder()?.join("assets"))) })
    }

    /// Its path, to write in. It is made if it is not there.
    pub fn made(&self) -> Result<&Path> {
        let root = files::at_home(self.root())?;
        files::make_folder(root).map(|()| root)
    }

    pub fn root(&self) -> Option<&Path> {
        self.root.as_deref()
    }
}

/// Every file in `path` and in its folders and zips, in order. A plain file is all that is in itself.
pub fn files_under(path: &Path, problems: &mut Vec<Problem>) -> Vec<PathBuf> {
    let mut found = Vec::new();
    walk(path, DEEPEST, &mut found, problems);
    found.retain(|file| !file.strip_prefix(path).is_ok_and(files::is_litter));
    found.sort();
    found
}

/// What lies directly in the folder that `file` is in.
pub fn siblings(file: &Path) -> Vec<PathBuf> {
    let folder = file.parent().filter(|folder| folder != &Path::new("")).unwrap_or(Path::new("."));
    let all = files::entries(folder).unwrap_or_default();
    all.iter().map(|path| file.with_file_name(path.file_name().unwrap_or_default())).collect()
}

/// Whether `path` is a whole assets folder, and not one asset's.
pub fn is_an_assets_folder(path: &Path) -> bool {
    let is_telling = |entry: &PathBuf| {
        let name = entry.file_name().unwrap_or_default().to_ascii_lowercase();
        let is_a_role =
            Role::value_variants().iter().any(|role| Path::new(role.folder()).starts_with(&name));
        name == super::direction::FILE || (is_a_role && entry.is_dir())
    };
    files::entries(path).unwrap_or_default().iter().any(is_telling)
}

fn walk(path: &Path, depth: u32, found: &mut Vec<PathBuf>, problems: &mut Vec<Problem>) {
    if files::is_zip(path) {
        found.extend(Problem::or_default(files::list_zip(path), path, problems));
    } else if path.is_file() {
        found.push(path.to_owned());
    } else if depth > 0 {
        for inner in Problem::or_default(files::entries(path), path, problems) {
            walk(&inner, depth - 1, found, problems);
        }
    }
}
