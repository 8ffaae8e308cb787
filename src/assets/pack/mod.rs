//! Packs a look into one zip with the assets that it uses, and installs such a zip.

mod install;
mod usage;

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
pub use install::DroppedLook;
pub use usage::UsedAssets;
use zip::write::SimpleFileOptions;

use super::folder::{AssetFolder, LOOK_FILE, files_under};
use super::look::{Edit, Look};
use crate::files;

const CREDITS_FILE: &str = "CREDITS.txt";

impl UsedAssets {
    /// Returns a zip that is an assets folder, with `look` as its `look.toml`, called `name`.
    pub fn pack(&self, folder: &AssetFolder, look: &Look, name: &str) -> Result<Vec<u8>> {
        // With `only`, the look stays the same when it is installed among other assets.
        let names = self.assets.iter().map(|it| it.name.as_str());
        let only = toml_edit::Value::from_iter(names.filter(|name| look.contents.admits(name)));
        let (look, _) =
            look.edited(&[Edit::set(&[], "name", name), Edit::set(&[], "only", only)])?;

        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        let mut add = |name: &str, bytes: &[u8]| -> Result<()> {
            zip.start_file(name, SimpleFileOptions::default())
                .with_context(|| format!("{name}: two files would have this name in the zip"))?;
            Ok(zip.write_all(bytes)?)
        };
        add(LOOK_FILE, look.text().as_bytes())?;
        add(CREDITS_FILE, self.credits().as_bytes())?;
        let root = folder.root().unwrap_or(Path::new(""));
        for file in self.files_and_licences(root) {
            add(&entry_name(&file, root)?, &files::read_asset(&file)?)?;
        }
        Ok(zip.finish()?.into_inner())
    }

    /// The assets' files, and each licence that lies in or above one of their folders.
    fn files_and_licences(&self, root: &Path) -> Vec<PathBuf> {
        let mut used: Vec<PathBuf> = self.assets.iter().flat_map(|it| it.files.clone()).collect();
        let covers_one = |file: &PathBuf| {
            is_licence(file)
                && file.parent().is_some_and(|folder| used.iter().any(|it| it.starts_with(folder)))
        };
        let licences: Vec<_> =
            files_under(root, &mut Vec::new()).into_iter().filter(covers_one).collect();
        used.extend(licences);
        used.sort();
        used.dedup();
        used
    }
}

fn is_licence(file: &Path) -> bool {
    files::name_of(file).to_lowercase().starts_with("licen")
}

/// The path of `file` under `root`, with forward slashes. A zip on the way becomes a folder.
fn entry_name(file: &Path, root: &Path) -> Result<String> {
    let relative = file.strip_prefix(root).with_context(|| {
        format!("{}: it is outside the assets folder, and cannot be packed", file.display())
    })?;
    let parts =
        relative.iter().map(Path::new).map(|part| match files::has_extension(part, &["zip"]) {
            true => files::stem_of(part),
            false => files::name_of(part),
        });
    Ok(parts.collect::<Vec<_>>().join("/"))
}
