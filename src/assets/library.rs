//! Bakes an assets folder, and on each refresh returns only what has changed.

use std::collections::HashSet;
use std::hash::Hash;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::baker::Baker;
use super::cache::CacheKey;
use super::folder::AssetFolder;
use super::inventory::Inventory;
use super::look::{Look, LookContents};
use super::problem::Problem;
use super::prop::{self, Prop};
use super::sky::{self, Sky};
use super::surfaces::{self, BakeSettings, Surfaces};
use crate::files;

pub struct Library {
    pub inventory: Inventory,
    pub look: Look,
    /// Whether the look's file has a mistake, so that `look` is an earlier version.
    pub is_look_stale: bool,
    pub look_names: Vec<String>,
    folder: AssetFolder,
    bake: BakeSettings,
    baker: Baker,
    /// These three keys hash the sources of the sky, surfaces and props that were last returned.
    sky_key: Option<CacheKey>,
    surfaces_key: Option<CacheKey>,
    props_key: Option<CacheKey>,
    last_wanted_sky: Option<PathBuf>,
    /// The messages of the problems that the last refresh found.
    reported: HashSet<String>,
}

/// The look and the sky that the player has asked for.
#[derive(Clone, Default, PartialEq)]
pub struct Selection {
    /// The name of a look. With `None`, it is the one in `look.toml`.
    pub look: Option<String>,
    /// The name or the file of a sky, which is used in place of the look's.
    pub sky: Option<PathBuf>,
    /// The sky that is used if the look has none. With `None`, it is the first in the folder.
    pub course_sky: Option<PathBuf>,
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
            look: Look::default(),
            is_look_stale: false,
            look_names: Vec::new(),
            baker: Baker::caching_in(cache),
            sky_key: None,
            surfaces_key: None,
            props_key: None,
            last_wanted_sky: None,
            reported: HashSet::new(),
            folder,
            bake,
        }
    }

    /// The first call returns every asset, and later calls return only what changed. Only the first
    /// call can fail, and only if the selected sky cannot be loaded.
    pub fn refresh(&mut self, selection: &Selection) -> Result<ChangedAssets> {
        self.rescan(selection);
        let sky = self.sky(self.wanted_sky(selection).as_deref())?;
        let (surfaces, props) = (self.surfaces(), self.props());
        let mut problems = std::mem::take(&mut self.baker.problems);
        let all = problems.iter().map(|problem| problem.message.clone()).collect();
        problems.retain(|problem| !self.reported.contains(&problem.message));
        self.reported = all;
        let baked = std::mem::take(&mut self.baker.baked);
        Ok(ChangedAssets { sky, surfaces, props, problems, baked })
    }

    /// Takes the contents of a look that is being edited. No file is read, unless the sky changes.
    pub fn set_look(&mut self, look: LookContents, selection: &Selection) -> Result<ChangedAssets> {
        self.look.contents = look;
        let wanted = self.wanted_sky(selection);
        let sky = if wanted == self.last_wanted_sky { None } else { self.sky(wanted.as_deref())? };
        let mut problems = std::mem::take(&mut self.baker.problems);
        problems.extend(self.look.problems(&self.inventory));
        problems.retain(|problem| self.reported.insert(problem.message.clone()));
        let baked = std::mem::take(&mut self.baker.baked);
        Ok(ChangedAssets { sky, problems, baked, ..ChangedAssets::default() })
    }

    /// The name or the file of the sky to draw. With `None`, it is the first in the folder that loads.
    pub fn wanted_sky(&self, selection: &Selection) -> Option<PathBuf> {
        let (look, names) = (&self.look.contents, sky::names(&self.inventory));
        // A look may only name a sky, so that one from a stranger cannot read other files.
        let of_look = look.sky.as_ref().filter(|name| names.contains(name));
        let own = &names[..self.inventory.skies.len().min(names.len())];
        let admitted = names.iter().find(|name| look.admits(name) || !own.contains(name));
        let chosen = selection.sky.clone().or(of_look.map(PathBuf::from));
        let default = admitted.filter(|_| look.only.is_some()).map(PathBuf::from);
        chosen.or(selection.course_sky.clone()).or(default)
    }

    fn sky(&mut self, wanted: Option<&Path>) -> Result<Option<Sky>> {
        self.last_wanted_sky = wanted.map(Path::to_owned);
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
        let (scans, look) = (&self.inventory.scans, &self.look.contents);
        let scans = &surfaces::scans_that_fit(scans, look, &mut self.baker.problems);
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

    /// Lists the folder and reads the look again. If the look has a mistake, its last good version
    /// stays. If it no longer exists, `look.toml` takes its place.
    fn rescan(&mut self, selection: &Selection) {
        let problems = &mut self.baker.problems;
        problems.clear();
        let mut inventory = Inventory::of_folder(&self.folder, problems);
        for broken in problems.iter().filter(|problem| files::is_zip(&problem.file)) {
            inventory.keep_from(&self.inventory, &broken.file);
        }
        let path = Look::locate(&self.folder, selection.look.as_deref()).or_else(|error| {
            problems.push(Problem::error(self.folder.root().unwrap_or(Path::new("")), &error));
            Look::locate(&self.folder, None)
        });
        let path = path.unwrap_or_default();
        let read = Problem::or_default(Look::read(&path).map(Some), &path, problems);
        self.is_look_stale = read.is_none() && self.look.path == path;
        if !self.is_look_stale {
            self.look = read.unwrap_or_else(|| Look::empty_at(path));
        }
        problems.extend(self.look.problems(&inventory));
        self.look_names = Look::names_in(&self.folder);
        self.inventory = inventory;
    }
}

/// Returns true if `sources` changed since the last call, and records their hash in `last`.
fn has_changed(last: &mut Option<CacheKey>, sources: impl Iterator<Item = impl Hash>) -> bool {
    let key = CacheKey::of(sources.collect::<Vec<_>>());
    last.replace(key) != Some(key)
}
