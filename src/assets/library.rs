//! Keeps an assets folder baked. Each time it is asked, it delivers only the parts that have changed.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;

use super::bakery::Bakery;
use super::cache::Key;
use super::{Bake, Direction, Folder, Inventory, Problem, Prop, Sky, Surfaces, prop, sky};
use crate::files;

pub struct Library {
    pub inventory: Inventory,
    pub direction: Direction,
    folder: Folder,
    bake: Bake,
    bakery: Bakery,
    /// Of the sky, the surfaces and the props that were last delivered.
    delivered: [Option<Key>; 3],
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
            direction: Direction::default(),
            bakery: Bakery::caching_in(cache),
            delivered: [None; 3],
            told: HashSet::new(),
            folder,
            bake,
        }
    }

    /// The first delivery is whole. It fails only if the sky that is `wanted` cannot be had.
    pub fn refresh(&mut self, wanted: Option<&Path>) -> Result<Delivery> {
        self.take_stock();
        let Self { inventory, bake, bakery, delivered, .. } = self;
        let keys = [
            Key::of(
                sky::candidates(inventory, wanted)
                    .iter()
                    .map(|file| (file, sky::key(file, 0).ok()))
                    .collect::<Vec<_>>(),
            ),
            Key::of(
                inventory
                    .scans
                    .iter()
                    .map(|(role, scan)| (role, &scan.color, scan.key().ok()))
                    .collect::<Vec<_>>(),
            ),
            Key::of(
                inventory
                    .props
                    .iter()
                    .map(|(role, file)| (role, file, prop::key(file).ok()))
                    .collect::<Vec<_>>(),
            ),
        ];
        let is_stale = |part: usize| delivered[part] != Some(keys[part]);
        let sky = match is_stale(0)
            .then(|| sky::choose(inventory, wanted, 4 * bake.size, bakery))
            .transpose()
        {
            Err(error) if delivered[0].is_none() => return Err(error),
            sky => Problem::or_default(sky, wanted.unwrap_or(Path::new("")), &mut bakery.problems),
        };
        // With no old one to stand in for what has broken, the whole part stays as it is on screen.
        let is_whole = |bakery: &mut Bakery| !std::mem::take(&mut bakery.has_lost_one);
        let sky = is_whole(bakery).then_some(sky).flatten();
        let surfaces = is_stale(1).then(|| Surfaces::bake(&inventory.scans, *bake, bakery));
        let surfaces = surfaces.filter(|_| is_whole(bakery));
        let props = is_stale(2).then(|| prop::load_all(&inventory.props, bake.size, bakery));
        let props = props.filter(|_| is_whole(bakery));
        *delivered = keys.map(Some);

        let mut problems = std::mem::take(&mut bakery.problems);
        let told = std::mem::replace(
            &mut self.told,
            problems.iter().map(|problem| problem.message.clone()).collect(),
        );
        problems.retain(|problem| !told.contains(&problem.message));
        Ok(Delivery { sky, surfaces, props, problems, baked: std::mem::take(&mut bakery.baked) })
    }

    fn take_stock(&mut self) {
        let problems = &mut self.bakery.problems;
        problems.clear();
        let mut inventory = Inventory::of_folder(&self.folder, problems);
        for broken in problems.iter().filter(|problem| files::is_zip(&problem.file)) {
            inventory.keep_from(&self.inventory, &broken.file);
        }
        if let Some(direction) = Direction::read(&self.folder, &inventory, problems) {
            self.direction = direction;
        }
        self.inventory = inventory;
    }
}
