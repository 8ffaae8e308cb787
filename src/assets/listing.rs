//! The list of files in the report of `assets check`: what was made of each, or why it was not used.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::folder::{self, Walk};
use super::inventory::Inventory;
use super::panoramas::is_copy_of_any;
use super::problem::Problem;
use super::role::Role;
use super::scan::ScanFiles;
use super::{decode, prop};
use crate::files::{has_extension, name_of};

#[derive(Clone)]
pub enum Verdict {
    /// What was made of the file.
    Used(String),
    /// Why the file was not used.
    Unused(String),
}

/// A verdict for each file, in the order of their paths.
#[derive(Default)]
pub struct Listing(pub BTreeMap<PathBuf, Verdict>);

impl Listing {
    /// Records one use of `file`. A file may have several.
    pub fn used(&mut self, file: &Path, purpose: impl Into<String>) {
        let purpose = purpose.into();
        match self.0.get_mut(file) {
            Some(Verdict::Used(known)) if known.split("; ").any(|it| it == purpose) => {}
            Some(Verdict::Used(known)) => *known = format!("{known}; {purpose}"),
            _ => drop(self.0.insert(file.to_owned(), Verdict::Used(purpose))),
        }
    }

    /// Records why `file` is not used, unless it already has a verdict.
    pub fn unused(&mut self, file: &Path, reason: impl Into<String>) {
        self.0.entry(file.to_owned()).or_insert_with(|| Verdict::Unused(reason.into()));
    }

    /// Gives a verdict to everything under `path` that has none. `problems` are those found there.
    pub fn complete(
        &mut self,
        path: &Path,
        is_root: bool,
        inventory: &Inventory,
        problems: &[Problem],
    ) {
        let Walk { found, skipped } = folder::walk(path, &mut Vec::new());
        for problem in problems {
            self.unused(&problem.file, problem.cause());
        }
        for (file, reason) in skipped {
            self.unused(&file, reason);
        }
        for file in found {
            self.0.entry(file).or_insert_with_key(|file| {
                let relative = file.strip_prefix(path).ok().filter(|_| is_root);
                match relative.and_then(purpose_at_root) {
                    Some(purpose) => Verdict::Used(purpose.into()),
                    None => Verdict::Unused(why_unused(file, relative, inventory)),
                }
            });
        }
    }
}

fn purpose_at_root(relative: &Path) -> Option<&'static str> {
    match relative.to_str() {
        _ if folder::is_look(relative) => Some("a look"),
        _ if is_toml_saved_as_text(relative) => None,
        Some(name) if relative.starts_with(folder::LOOKS_FOLDER) && name.ends_with(".txt") => {
            Some("the credits of a look")
        }
        Some("CREDITS.txt") => Some("the credits of the assets"),
        Some("scans.toml") => Some("the set that `assets fetch` downloads"),
        _ => None,
    }
}

fn is_toml_saved_as_text(file: &Path) -> bool {
    name_of(file).to_lowercase().ends_with(".toml.txt")
}

/// `relative` is the file's path from the root of its assets folder, if it is in one.
fn why_unused(file: &Path, relative: Option<&Path>, inventory: &Inventory) -> String {
    let role = relative.and_then(Role::of);
    let is_among_models = role.map_or_else(
        || inventory.props.iter().filter_map(|(_, it)| it.parent()).any(|it| file.starts_with(it)),
        |role| Role::PROPS.contains(&role),
    );
    let is_picture = has_extension(file, decode::EXTENSIONS);
    let is_stray = relative.is_some() && role.is_none();
    if is_toml_saved_as_text(file) {
        "its name ends with .txt, which an editor may have added; end it with .toml"
    } else if is_stray && has_extension(file, &["toml"]) {
        "it is in no folder that the game reads; if it is a look, move it into looks"
    } else if is_stray {
        "it is in no folder that the game reads"
    } else if prop::unsupported_format_error(file).is_some() {
        "only glTF models are read"
    } else if is_among_models && (is_picture || has_extension(file, &["bin"])) {
        "no model that loads refers to it"
    } else if is_copy_of_any(file, &inventory.skies) {
        "it is a low-range copy or a preview of the sky beside it"
    } else if is_picture {
        return ScanFiles::why_unused(file, inventory.scans.iter().map(|(_, scan)| scan));
    } else if has_extension(file, &["toml"]) {
        "it belongs to no asset that is used"
    } else {
        "the game does not read this kind of file"
    }
    .into()
}
