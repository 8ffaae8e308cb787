//! Downloads assets from Poly Haven. Knows no window or terminal.
//!
//! An asset is moved into its folder only once every file of it has passed its checksum. A file
//! that is in the way may be an artist's edit, so it is moved to `.replaced`.

mod client;
mod plan;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use client::{Client, Unreachable};
use plan::{Download, DownloadPlan};
use serde::Deserialize;

use super::credit::Credit;
use super::folder::AssetFolder;
use super::role::Role;
use super::staging::{move_into_place, replaced_path};
use crate::files::{self, TomlFile};

pub const POLY_HAVEN: &str = "https://api.polyhaven.com";
pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);

pub struct Fetcher {
    client: Client,
    folder: AssetFolder,
}

/// The default downloads, as `scans.toml` lists them.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DefaultSet {
    /// The approximate total size, which the title screen shows.
    #[serde(default)]
    pub megabytes: u32,
    #[serde(default)]
    assets: std::collections::BTreeMap<Role, Vec<String>>,
}

/// An asset's id and its role. A role of `None` is guessed.
pub type AssetRequest<'a> = (&'a str, Option<Role>);

/// The progress of a list of requests: the current request's index and id, and its bytes so far and
/// in total.
pub struct DownloadProgress<'a> {
    pub index: usize,
    pub id: &'a str,
    pub done: u64,
    pub total: u64,
}

pub struct Fetched {
    pub credit: Credit,
    pub folder: PathBuf,
    /// The bytes that were missing. Zero if the asset was already complete.
    pub bytes: u64,
}

impl DefaultSet {
    /// Reads `scans.toml` from `folder`, or else uses the copy that is built into the game.
    pub fn of(folder: &AssetFolder) -> Result<Self> {
        match folder.root().map(|root| root.join("scans.toml")).filter(|path| path.exists()) {
            Some(path) => TomlFile::read(&path)?.parse(),
            None => TomlFile::from_bytes(
                "scans.toml".as_ref(),
                include_bytes!("../../../assets/scans.toml"),
            )
            .parse(),
        }
    }

    pub fn requests(&self) -> Vec<AssetRequest<'_>> {
        self.ids().map(|(id, role)| (id, Some(role))).collect()
    }

    pub fn role_of(&self, id: &str) -> Option<Role> {
        self.ids().find(|&(listed, _)| listed == id).map(|(_, role)| role)
    }

    fn ids(&self) -> impl Iterator<Item = (&str, Role)> {
        self.assets.iter().flat_map(|(&role, ids)| ids.iter().map(move |id| (id.as_str(), role)))
    }

    pub fn is_all_in(&self, folder: &AssetFolder) -> bool {
        self.ids().all(|(id, role)| {
            folder.root().is_some_and(|root| root.join(role.folder()).join(id).is_dir())
        })
    }
}

impl Fetcher {
    /// A request fails if the server is silent for `timeout`.
    pub fn new(api: &str, timeout: Duration, folder: AssetFolder) -> Self {
        Self { client: Client::new(api, timeout), folder }
    }

    /// Fetches each request in turn. A failure does not stop the rest, unless the server is
    /// unreachable.
    pub fn fetch_each<'a>(
        &self,
        requests: &[AssetRequest<'a>],
        progress: &dyn Fn(DownloadProgress),
    ) -> impl Iterator<Item = (&'a str, Result<Fetched>)> {
        let mut is_reachable = true;
        requests.iter().enumerate().map_while(move |(index, &(id, role))| {
            if !is_reachable {
                return None;
            }
            let report =
                |done: u64, total: u64| progress(DownloadProgress { index, id, done, total });
            report(0, 0);
            let fetched = self.fetch(id, role, &report).context(id.escape_debug().to_string());
            is_reachable = !fetched.as_ref().is_err_and(|error| error.is::<Unreachable>());
            Some((id, fetched))
        })
    }

    /// `progress` receives the bytes downloaded so far, and the total.
    fn fetch(&self, id: &str, role: Option<Role>, progress: &dyn Fn(u64, u64)) -> Result<Fetched> {
        let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "_-".contains(letter);
        ensure!(
            (1..=50).contains(&id.len()) && id.chars().all(is_allowed),
            "an id is letters, digits, `_` and `-`; copy it from the end of the asset's address"
        );
        let plan = DownloadPlan::new(
            id,
            role,
            &self.client.get_json(&format!("info/{id}"))?,
            &self.client.get_json(&format!("files/{id}"))?,
        )?;

        let root = self.folder.ensure_exists()?;
        // Files are staged in a hidden folder, which the game does not read. Those that have
        // arrived stay there after a failure, so that the next attempt resumes.
        let (staging, destination) =
            (root.join(".fetching").join(id), root.join(plan.role.folder()).join(id));
        let missing: Vec<&Download> =
            plan.downloads.iter().filter(|download| !download.is_intact_in(&destination)).collect();
        let (total, mut done) = (missing.iter().map(|download| download.size).sum(), 0);
        for download in &missing {
            if !download.is_intact_in(&staging) {
                write_with_folders(
                    &staging.join(&download.path),
                    &self.client.download(download, &|bytes| progress(done + bytes, total))?,
                )?;
            }
            done += download.size;
        }

        let credit = toml::to_string(&plan.credit)?;
        write_with_folders(&staging.join(Credit::FILE), credit.as_bytes())?;
        if destination.exists() {
            // The files are moved one by one, because the folder may hold an artist's overrides.
            let mut paths: Vec<&Path> = missing.iter().map(|it| it.path.as_path()).collect();
            if !files::read_text(&destination.join(Credit::FILE)).is_ok_and(|old| old == credit) {
                paths.push(Path::new(Credit::FILE));
            }
            let replaced = replaced_path(root, id);
            for path in paths {
                move_into_place(
                    &staging.join(path),
                    &destination.join(path),
                    &replaced.join(path),
                )?;
            }
        } else {
            files::move_path(&staging, &destination)?;
        }
        // Failing to tidy up is harmless, because the staging folder is hidden.
        let _ = std::fs::remove_dir_all(&staging);
        let _ = std::fs::remove_dir(root.join(".fetching"));
        Ok(Fetched { credit: plan.credit, folder: destination, bytes: total })
    }
}

fn write_with_folders(path: &Path, bytes: &[u8]) -> Result<()> {
    path.parent().map_or(Ok(()), files::make_folder)?;
    files::write_atomically(path, bytes)
}

#[test]
fn the_first_versions_list_of_downloads_opens_with_every_role() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/v1/assets");
    assert_eq!(DefaultSet::of(&AssetFolder::at(folder.as_ref())).unwrap().requests().len(), 8);
}
