//! Reads a tuning file, and reads it again whenever it is saved.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Deserialize;

use crate::files::{TomlFile, Watch};
use crate::sim::TuningOverrides;

/// Reads the overrides in the file at `path`. With no path there are no overrides.
pub fn load_tuning(path: Option<&Path>) -> Result<TuningOverrides> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct UnderHeading {
        tuning: TuningOverrides,
    }
    let Some(path) = path else { return Ok(TuningOverrides::default()) };
    let file = TomlFile::read(path)?;
    // The keys may have been pasted from a scenario together with their `[tuning]` heading.
    if file.parse::<toml::Table>()?.contains_key("tuning") {
        Ok(file.parse::<UnderHeading>()?.tuning)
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

    /// Returns the new tuning, or the error in it, once after each save of the file.
    pub fn poll(&mut self) -> Option<Result<TuningOverrides>> {
        self.watch.has_changed().then(|| load_tuning(Some(&self.path)))
    }
}
