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
    #[serde(alias = "license")]
    pub licence: String,
    /// A scan's width (m).
    pub size: Option<f64>,
}

impl Credit {
    pub const FILE: &str = "credit.toml";

    /// The authors, the source and the licence, as far as they are given.
    pub fn line(&self) -> String {
        let mut parts = vec![self.authors.join(", "), self.source.clone(), self.licence.clone()];
        parts.retain(|part| !part.is_empty());
        match parts.is_empty() {
            true => format!("its {} has none of `authors`, `source` and `licence`", Self::FILE),
            false => parts.join("; "),
        }
    }

    /// Returns the credit file in the same folder as `file`, if there is one.
    pub fn beside(file: &Path) -> Option<PathBuf> {
        Some(file.with_file_name(Self::FILE)).filter(|credit| files::is_file(credit))
    }
}

#[test]
fn either_spelling_of_licence_is_read_and_an_empty_credit_names_its_keys() {
    let line = |text: &str| toml::from_str::<Credit>(text).unwrap().line();
    assert_eq!(line("authors = ['Ana', 'Bo']\nlicense = 'CC0'"), "Ana, Bo; CC0");
    assert!(line("author = 'Ana'").contains("`authors`"));
}
