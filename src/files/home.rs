//! Where the game keeps a user's files: all under `GRAPNEL_HOME` if that is set, else in the
//! platform's usual places.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use directories::{ProjectDirs, UserDirs};

pub fn data_folder() -> Option<PathBuf> {
    folder(None, ProjectDirs::data_dir)
}

pub fn cache_folder() -> Option<PathBuf> {
    folder(Some("cache"), ProjectDirs::cache_dir)
}

/// The folder for files that the user will want to find and send: Downloads, or else their home.
pub fn export_folder() -> Option<PathBuf> {
    let usual =
        || UserDirs::new().map(|user| user.download_dir().unwrap_or(user.home_dir()).into());
    custom_home().map(|home| home.join("exports")).or_else(usual)
}

/// Unwraps a location that was derived from [`data_folder`], or explains why there is none.
pub fn require_home<T>(place: Option<T>) -> Result<T> {
    place.context("there is no home folder to save in; set GRAPNEL_HOME")
}

fn folder(subfolder: Option<&str>, platform_folder: fn(&ProjectDirs) -> &Path) -> Option<PathBuf> {
    match custom_home() {
        Some(home) => Some(subfolder.map(|name| home.join(name)).unwrap_or(home)),
        None => Some(platform_folder(&ProjectDirs::from("", "", "Grapnel")?).to_owned()),
    }
}

fn custom_home() -> Option<PathBuf> {
    std::env::var_os("GRAPNEL_HOME").filter(|home| !home.is_empty()).map(PathBuf::from)
}
