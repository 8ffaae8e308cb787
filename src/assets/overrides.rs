//! Finds and reads an asset's override file: an optional `.toml` that replaces the game's guesses.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::de::DeserializeOwned;

use super::naming::asset_name;
use super::role::Role;
use crate::files::{self, TomlFile};

/// How many folders are searched above an asset that is in no role's folder.
const MAX_LOOSE_DEPTH: usize = 4;

pub fn of_sky(file: &Path) -> Option<PathBuf> {
    find(file, &asset_name(file), &[Role::Sky])
}

pub fn of_prop(file: &Path) -> Option<PathBuf> {
    find(file, &asset_name(file), &Role::PROPS)
}

/// Finds the override file of the asset `name`, whose main file is `file`.
///
/// The override file is named after the asset, or else after `file` or a folder or zip that holds
/// it. It may be beside any of those, up to the role's folder.
pub fn find(file: &Path, name: &str, roles: &[Role]) -> Option<PathBuf> {
    let depth = Role::enclosing(file, roles)
        .map_or(MAX_LOOSE_DEPTH, |(_, folder)| file.iter().count() - folder.iter().count());
    let places = || file.ancestors().take(depth).filter(|place| place.file_name().is_some());
    let stem_of = |place: &Path| {
        if place == file || files::is_zip(place) {
            files::stem_of(place)
        } else {
            files::name_of(place)
        }
    };
    let candidates = [name.to_owned()]
        .into_iter()
        .chain(places().map(stem_of))
        .flat_map(|stem| places().map(move |place| place.with_file_name(format!("{stem}.toml"))));
    files::first_file(candidates, file)
}

/// Parses the file at `path`, or returns the defaults if there is no file.
pub fn read<T: Default + DeserializeOwned>(path: Option<PathBuf>) -> Result<T> {
    path.map_or(Ok(T::default()), |path| TomlFile::read(&path)?.parse())
}
