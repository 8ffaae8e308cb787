//! Reads a tuning file, and reads it again whenever it is saved.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Deserialize;

use crate::files::{TomlFile, Watch};
use crate::sim::TuningOverrides;

/// The keys that the file at `path` names, or none if there is no file.
pub fn load_tuning(path: Option<&Path>) -> Result<TuningOverrides> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Headed {
        tuning: TuningOverrides,
    }
    let Some(path) = path else { return Ok(TuningOverrides::default()) };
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
    pub fn poll(&mut self) -> Option<Result<TuningOverrides>> {
        self.watch.has_changed().then(|| load_tuning(Some(&self.path)))
    }
}
