//! Keeps an assets folder baked. Each time it is asked, it delivers only the parts that have changed.

use std::collections::HashSet;
use std::hash::Hash;
use std::path::Path;

use anyhow::Result;

use super::bakery::Bakery;
use super::cache::Key;
use super::folder::Folder;
use super::inventory::Inventory;
use super::look_file::LookFile;
use super::problem::Problem;
use super::prop::{self, Prop};
use super::sky::{self, Sky};
use super::surfaces::{Bake, Surfaces};
use crate::files;

pub struct Library {
    pub inventory: Inventory,
    pub direction: LookFile,
    folder: Folder,
    bake: Bake,
    bakery: Bakery,
    /// Of what was last delivered.
    sky_key: Option<Key>,
    surfaces_key: Option<Key>,
    props_key: Option<Key>,
    told: HashSet<String>,
}

#[derive(Default)]
pub struct Delivery {
    pub sky: Option<Sky>,
    pub surfaces: Option<Surfaces>,
    pub props: Option<Vec<Prop>>,
    /// Those that the last delivery did not have.
    pub problems: Vec<Problem>,
    /// How many things had to be baked for it.
    pub baked: usize,
}

impl Library {
    pub fn new(folder: Folder, bake: Bake, cache: Option<&Path>) -> Self {
        Self {
            inventory: Inventory::default(),
            direction: LookFile::default(),
            bakery: Bakery::caching_in(cache),
            sky_key: None,
            surfaces_key: None,
            props_key: None,
            told: HashSet::new(),
            folder,
            bake,
        }
    }

    /// The first delivery is whole. It fails only if the sky that is `wanted` cannot be had.
    pub fn refresh(&mut self, wanted: Option<&Path>) -> Result<Delivery> {
        self.take_stock();
        let sky = self.sky(wanted)?;
        Ok(Delivery { sky, ..self.deliver() })
    }

    /// The same for whoever draws nothing, and so needs no sky.
    pub fn refresh_without_sky(&mut self) -> Delivery {
        self.take_stock();
        self.deliver()
    }

    fn deliver(&mut self) -> Delivery {
        let (surfaces, props) = (self.surfaces(), self.props());
        let mut problems = std::mem::take(&mut self.bakery.problems);
        let all = problems.iter().map(|problem| problem.message.clone()).collect();
        problems.retain(|problem| !self.told.contains(&problem.message));
        self.told = all;
        Delivery {
            sky: None,
            surfaces,
            props,
            problems,
            baked: std::mem::take(&mut self.bakery.baked),
        }
    }

    fn sky(&mut self, wanted: Option<&Path>) -> Result<Option<Sky>> {
        let (files, is_first) = (sky::candidates(&self.inventory, wanted), self.sky_key.is_none());
        if !is_new(&mut self.sky_key, files.iter().map(|file| (file, sky::key(file, 0).ok()))) {
            return Ok(None);
        }
        let sky = match sky::choose(&self.inventory, wanted, 4 * self.bake.size, &mut self.bakery) {
            Err(error) if is_first => return Err(error),
            sky => sky.map(Some),
        };
        let sky =
            Problem::or_default(sky, wanted.unwrap_or(Path::new("")), &mut self.bakery.problems);
        Ok(self.if_whole(sky))
    }

    fn surfaces(&mut self) -> Option<Surfaces> {
        let scans = &self.inventory.scans;
        let keys = scans.iter().map(|(role, scan)| (role, &scan.color, scan.key().ok()));
        let surfaces = is_new(&mut self.surfaces_key, keys)
            .then(|| Surfaces::bake(scans, self.bake, &mut self.bakery));
        self.if_whole(surfaces)
    }

    fn props(&mut self) -> Option<Vec<Prop>> {
        let files = &self.inventory.props;
        let keys = files.iter().map(|(role, file)| (role, file, prop::key(file).ok()));
        let props = is_new(&mut self.props_key, keys)
            .then(|| prop::load_all(files, self.bake.size, &mut self.bakery));
        self.if_whole(props)
    }

    /// With no old one to stand in for what has broken, the whole part stays as it is on screen.
    fn if_whole<T>(&mut self, part: Option<T>) -> Option<T> {
        let has_lost_one = std::mem::take(&mut self.bakery.has_lost_one);
        part.filter(|_| !has_lost_one)
    }

    fn take_stock(&mut self) {
        let problems = &mut self.bakery.problems;
        problems.clear();
        let mut inventory = Inventory::of_folder(&self.folder, problems);
        for broken in problems.iter().filter(|problem| files::is_zip(&problem.file)) {
            inventory.keep_from(&self.inventory, &broken.file);
        }
        if let Some(direction) = LookFile::read(&self.folder, &inventory, problems) {
            self.direction = direction;
        }
        self.inventory = inventory;
    }
}

/// Whether `sources` are not those that `last` stood for. Now it stands for these.
fn is_new(last: &mut Option<Key>, sources: impl Iterator<Item = impl Hash>) -> bool {
    let key = Key::of(sources.collect::<Vec<_>>());
    last.replace(key) != Some(key)
}
