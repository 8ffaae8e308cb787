//! Remembers the seed of the city that the player was last in, so that the game can open there.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::files;

pub struct LastCity(Option<PathBuf>);

impl LastCity {
    pub fn within(data_folder: Option<&Path>) -> Self {
        Self(data_folder.map(|folder| folder.join("last-city.txt")))
    }

    /// `None` if no city has been remembered.
    pub fn read(&self) -> Result<Option<u64>> {
        let read = |path: &PathBuf| {
            let cause = || format!("{}: this should hold just a city's number", path.display());
            files::read_text(path)?.trim().parse().with_context(cause)
        };
        self.0.as_ref().filter(|path| path.exists()).map(read).transpose()
    }

    pub fn write(&self, seed: u64) -> Result<()> {
        let path = files::require_home(self.0.as_ref())?;
        path.parent().map_or(Ok(()), files::make_folder)?;
        files::write_atomically_without_sync(path, format!("{seed}\n").as_bytes())
    }
}
