//! Bakes an assets folder, and on each refresh returns only what has changed.

use std::collections::HashSet;
use std::hash::Hash;
use std::path::Path;

use anyhow::Result;

use super::baker::Baker;
use super::cache::CacheKey;
use super::folder::AssetFolder;
use super::inventory::Inventory;
use super::look_file::LookFile;
use super::problem::Problem;
use super::prop::{self, Prop};
use super::sky::{self, Sky};
use super::surfaces::{BakeSettings, Surfaces};
use crate::files;

pub struct Library {
    pub inventory: Inventory,
    pub look_file: LookFile,
    folder: AssetFolder,
    bake: BakeSettings,
    baker: Baker,
    /// These three keys hash the sources of the sky, surfaces and props that were last returned.
    sky_key: Option<CacheKey>,
    surfaces_key: Option<CacheKey>,
    props_key: Option<CacheKey>,
    /// The messages of the problems that the last refresh found.
    reported: HashSet<String>,
}

/// The result of a refresh. A field is `None` if those assets have not changed.
#[derive(Default)]
pub struct ChangedAssets {
    pub sky: Option<Sky>,
    pub surfaces: Option<Surfaces>,
    pub props: Option<Vec<Prop>>,
    /// The problems that the previous refresh did not have.
    pub problems: Vec<Problem>,
    /// The number of assets that were not in the cache.
    pub baked: usize,
}

impl Library {
    pub fn new(folder: AssetFolder, bake: BakeSettings, cache: Option<&Path>) -> Self {
        Self {
            inventory: Inventory::default(),
            look_file: LookFile::default(),
            baker: Baker::caching_in(cache),
            sky_key: None,
            surfaces_key: None,
            props_key: None,
            reported: HashSet::new(),
            folder,
            bake,
        }
    }

    /// The first call returns every asset, and later calls return only what changed. Only the first
    /// call can fail, and only if the `wanted` sky cannot be loaded.
    pub fn refresh(&mut self, wanted: Option<&Path>) -> Result<ChangedAssets> {
        self.rescan();
        let sky = self.sky(wanted)?;
        Ok(ChangedAssets { sky, ..self.changes_except_sky() })
    }

    /// Like [`Self::refresh`], for a caller that draws nothing and so needs no sky.
    pub fn refresh_without_sky(&mut self) -> ChangedAssets {
        self.rescan();
        self.changes_except_sky()
    }

    fn changes_except_sky(&mut self) -> ChangedAssets {
        let (surfaces, props) = (self.surfaces(), self.props());
        let mut problems = std::mem::take(&mut self.baker.problems);
        let all = problems.iter().map(|problem| problem.message.clone()).collect();
        problems.retain(|problem| !self.reported.contains(&problem.message));
        self.reported = all;
        ChangedAssets {
            sky: None,
            surfaces,
            props,
            problems,
            baked: std::mem::take(&mut self.baker.baked),
        }
    }

    fn sky(&mut self, wanted: Option<&Path>) -> Result<Option<Sky>> {
        let (files, is_first) = (sky::candidates(&self.inventory, wanted), self.sky_key.is_none());
        if !has_changed(&mut self.sky_key, files.iter().map(|file| (file, sky::key(file, 0).ok())))
        {
            return Ok(None);
        }
        let sky = match sky::choose(&self.inventory, wanted, 4 * self.bake.size, &mut self.baker) {
            Err(error) if is_first => return Err(error),
            sky => sky.map(Some),
        };
        let sky =
            Problem::or_default(sky, wanted.unwrap_or(Path::new("")), &mut self.baker.problems);
        Ok(self.unless_incomplete(sky))
    }

    fn surfaces(&mut self) -> Option<Surfaces> {
        let scans = &self.inventory.scans;
        let keys = scans.iter().map(|(role, scan)| (role, &scan.color, scan.key().ok()));
        let surfaces = has_changed(&mut self.surfaces_key, keys)
            .then(|| Surfaces::bake(scans, self.bake, &mut self.baker));
        self.unless_incomplete(surfaces)
    }

    fn props(&mut self) -> Option<Vec<Prop>> {
        let files = &self.inventory.props;
        let keys = files.iter().map(|(role, file)| (role, file, prop::key(file).ok()));
        let props = has_changed(&mut self.props_key, keys)
            .then(|| prop::load_all(files, self.bake.size, &mut self.baker));
        self.unless_incomplete(props)
    }

    /// Returns `None` if a broken file has no earlier version to stand in for it, so that the
    /// caller keeps the complete set that it already has.
    fn unless_incomplete<T>(&mut self, assets: Option<T>) -> Option<T> {
        let has_no_fallback = std::mem::take(&mut self.baker.has_no_fallback);
        assets.filter(|_| !has_no_fallback)
    }

    /// Lists the folder and reads `look.toml` again. A `look.toml` with a mistake changes nothing.
    fn rescan(&mut self) {
        let problems = &mut self.baker.problems;
        problems.clear();
        let mut inventory = Inventory::of_folder(&self.folder, problems);
        for broken in problems.iter().filter(|problem| files::is_zip(&problem.file)) {
            inventory.keep_from(&self.inventory, &broken.file);
        }
        if let Some(look_file) = LookFile::read(&self.folder, &inventory, problems) {
            self.look_file = look_file;
        }
        self.inventory = inventory;
    }
}

/// Returns true if `sources` changed since the last call, and records their hash in `last`.
fn has_changed(last: &mut Option<CacheKey>, sources: impl Iterator<Item = impl Hash>) -> bool {
    let key = CacheKey::of(sources.collect::<Vec<_>>());
    last.replace(key) != Some(key)
}
