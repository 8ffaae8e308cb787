//! `credit.toml`, which a download leaves beside its files to record their authors and real size.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::files;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Credit {
    pub name: String,
    pub authors: Vec<String>,
    pub source: String,
    pub licence: String,
    /// A scan's width (m).
    pub size: Option<f64>,
}

impl Credit {
    pub const FILE: &str = "credit.toml";

    /// Returns the credit file in the same folder as `file`, if there is one.
    pub fn beside(file: &Path) -> Option<PathBuf> {
        Some(file.with_file_name(Self::FILE)).filter(|credit| files::is_file(credit))
    }
}
