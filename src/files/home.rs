//! Where the game keeps a user's files.

use std::path::PathBuf;

use directories::ProjectDirs;

/// `GRAPNEL_HOME` if that is set, else the platform's usual place.
pub fn data_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("GRAPNEL_HOME").filter(|home| !home.is_empty());
    chosen
        .map(PathBuf::from)
        .or_else(|| Some(ProjectDirs::from("", "", "Grapnel")?.data_dir().to_owned()))
}
