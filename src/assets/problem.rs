//! A warning or an error about an asset's file, worded for an artist.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::Serialize;

#[derive(Debug)]
pub struct Problem {
    pub file: PathBuf,
    pub severity: Severity,
    /// The whole message, which already includes the file's path.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    /// The file is used, with a default or a guess.
    Warning,
    /// The file cannot be used.
    Error,
}

impl Problem {
    pub fn warning(file: &Path, cause: impl fmt::Display) -> Self {
        let message = format!("{}: {cause}", file.display());
        Self { file: file.to_owned(), severity: Severity::Warning, message }
    }

    /// Unwraps `result`. An error is added to `problems`, and the default value is returned.
    pub fn or_default<T: Default>(
        result: anyhow::Result<T>,
        file: &Path,
        problems: &mut Vec<Self>,
    ) -> T {
        result.map_err(|error| problems.push(Self::error(file, &error))).unwrap_or_default()
    }

    /// The message, without the file's path if it starts with that.
    pub fn cause(&self) -> &str {
        let rest = self.message.strip_prefix(&self.file.display().to_string());
        rest.map_or(&self.message, |rest| rest.trim_start_matches([':', ',', ' ']))
    }

    pub fn error(file: &Path, error: &anyhow::Error) -> Self {
        Self { file: file.to_owned(), severity: Severity::Error, message: format!("{error:#}") }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let label = if self.severity == Severity::Error { "error" } else { "warning" };
        write!(formatter, "{label}: {}", self.message)
    }
}
