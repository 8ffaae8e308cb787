//! Downloads from Poly Haven. An asset reaches its folder only once every file of it is whole.

mod client;
mod order;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use client::{Client, Unreachable};
use order::{Download, Order};
use serde::Deserialize;

use super::credit::Credit;
use super::folder::Folder;
use super::role::Role;
use crate::files::{self, TomlFile};

pub const POLY_HAVEN: &str = "https://api.polyhaven.com";
pub const PATIENCE: Duration = Duration::from_secs(30);

pub struct Fetcher {
    client: Client,
    folder: Folder,
}

/// The downloads that are offered: `scans.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DefaultSet {
    /// About how much it comes to.
    #[serde(default)]
    pub megabytes: u32,
    #[serde(default)]
    assets: std::collections::BTreeMap<Role, Vec<String>>,
}

/// An id, and what it is for. With no role, one is guessed.
pub type Wish<'a> = (&'a str, Option<Role>);

/// How far a list of wishes has got: which one it is at, and that one's bytes.
pub struct Headway<'a> {
    pub index: usize,
    pub id: &'a str,
    pub done: u64,
    pub total: u64,
}

pub struct Fetched {
    pub credit: Credit,
    pub folder: PathBuf,
    /// Zero if it was all there already.
    pub bytes: u64,
}

impl DefaultSet {
    /// The one in `folder`, or else the game's own.
    pub fn of(folder: &Folder) -> Result<Self> {
        match folder.root().map(|root| root.join("scans.toml")).filter(|path| path.exists()) {
            Some(path) => TomlFile::read(&path)?.parse(),
            None => TomlFile::from_bytes(
                "scans.toml".as_ref(),
                include_bytes!("../../../assets/scans.toml"),
            )
            .parse(),
        }
    }

    pub fn wishes(&self) -> Vec<Wish<'_>> {
        self.ids().map(|(id, role)| (id, Some(role))).collect()
    }

    pub fn role_of(&self, id: &str) -> Option<Role> {
        self.ids().find(|&(listed, _)| listed == id).map(|(_, role)| role)
    }

    fn ids(&self) -> impl Iterator<Item = (&str, Role)> {
        self.assets.iter().flat_map(|(&role, ids)| ids.iter().map(move |id| (id.as_str(), role)))
    }

    pub fn is_all_in(&self, folder: &Folder) -> bool {
        self.ids().all(|(id, role)| {
            folder.root().is_some_and(|root| root.join(role.folder()).join(id).is_dir())
        })
    }
}

impl Fetcher {
    /// It gives up on a server that is silent for `patience`.
    pub fn new(api: &str, patience: Duration, folder: Folder) -> Self {
        Self { client: Client::new(api, patience), folder }
    }

    /// Each wish in turn. One that fails does not stop the rest, unless the server is out of reach.
    pub fn fetch_each<'a>(
        &self,
        wishes: &[Wish<'a>],
        progress: &dyn Fn(Headway),
    ) -> impl Iterator<Item = (&'a str, Result<Fetched>)> {
        let mut is_in_reach = true;
        wishes.iter().enumerate().map_while(move |(index, &(id, role))| {
            if !is_in_reach {
                return None;
            }
            let tell = |done: u64, total: u64| progress(Headway { index, id, done, total });
            tell(0, 0);
            let fetched = self.fetch(id, role, &tell).context(id.escape_debug().to_string());
            is_in_reach = !fetched.as_ref().is_err_and(|error| error.is::<Unreachable>());
            Some((id, fetched))
        })
    }

    /// `progress` is told the bytes that have come, and their total.
    fn fetch(&self, id: &str, role: Option<Role>, progress: &dyn Fn(u64, u64)) -> Result<Fetched> {
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "_-".contains(letter);
        anyhow::ensure!(
            (1..=50).contains(&id.len()) && id.chars().all(is_plain),
            "an id is letters, digits, `_` and `-`; copy it from the end of the asset's address"
        );
        let order = Order::new(
            id,
            role,
            &self.client.get_json(&format!("info/{id}"))?,
            &self.client.get_json(&format!("files/{id}"))?,
        )?;

        let root = self.folder.made()?;
        // The game reads no hidden folder, and what is whole in this one is kept for the next try.
        let (draft, home) =
            (root.join(".fetching").join(id), root.join(order.role.folder()).join(id));
        let lacking: Vec<&Download> =
            order.downloads.iter().filter(|download| !download.is_whole_in(&home)).collect();
        let (total, mut done) = (lacking.iter().map(|download| download.size).sum(), 0);
        for download in &lacking {
            if !download.is_whole_in(&draft) {
                write(
                    &draft.join(&download.path),
                    &self.client.download(download, &|bytes| progress(done + bytes, total))?,
                )?;
            }
            done += download.size;
        }

        write(
            &draft.join(Credit::FILE),
            toml::to_string(&order.credit).map_err(|error| anyhow!("{error}"))?.as_bytes(),
        )?;
        if home.exists() {
            // File by file, since an artist's overrides may be in there.
            let mut paths = lacking
                .iter()
                .map(|download| download.path.as_path())
                .chain([Path::new(Credit::FILE)]);
            paths.try_for_each(|path| files::relocate(&draft.join(path), &home.join(path)))?;
        } else {
            files::relocate(&draft, &home)?;
        }
        // Whatever is left is hidden, and harmless.
        let _ = std::fs::remove_dir_all(&draft);
        let _ = std::fs::remove_dir(root.join(".fetching"));
        Ok(Fetched { credit: order.credit, folder: home, bytes: total })
    }
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    path.parent().map_or(Ok(()), files::make_folder)?;
    files::write_atomically(path, bytes)
}

#[test]
fn the_first_versions_list_of_downloads_opens_with_every_role() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/v1/assets");
    assert_eq!(DefaultSet::of(&Folder::at(folder.as_ref())).unwrap().wishes().len(), 8);
}
