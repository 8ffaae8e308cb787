//! Reads a tuning file, and reads it again whenever it is saved.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Deserialize;

use crate::files::{TomlFile, Watch};
use crate::sim::Tuning;

/// The defaults, under whatever `path` overrides.
pub fn load_tuning(path: Option<&Path>) -> Result<Tuning> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Headed {
        tuning: Tuning,
    }
    let Some(path) = path else { return Ok(Tuning::default()) };
    let file = TomlFile::read(path)?;
    // The table may be pasted from a scenario, heading and all.
    if file.parse::<toml::Table>()?.contains_key("tuning") {
        Ok(file.parse::<Headed>()?.tuning)
    } else {
        file.parse()
    }
}

pub struct WatchedTuning {
    path: PathBuf,
    watch: Watch,
}

impl WatchedTuning {
    pub fn new(path: &Path) -> Result<Self> {
        Ok(Self { path: path.to_owned(), watch: Watch::new(path)? })
    }

    /// The new tuning, or what is wrong with it, once after each save.
    pub fn poll(&mut self) -> Option<Result<Tuning>> {
        self.watch.has_changed().then(|| load_tuning(Some(&self.path)))
    }
}
