//! Bakes an asset or takes it from the cache, and falls back on its last sound version.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::cache::{Cache, Key};
use super::problem::Problem;

#[derive(Default)]
pub struct Bakery {
    pub problems: Vec<Problem>,
    /// How many things it has baked, and not found in the cache.
    pub baked: usize,
    /// Something that was sound has broken, and the cache no longer has it as it was.
    pub has_lost_one: bool,
    cache: Cache,
    last_sound: HashMap<PathBuf, Key>,
}

/// What a recipe has to tell an artist, without the file's name: a copy may lie anywhere.
pub type Notes = Vec<String>;

impl Bakery {
    pub fn caching_in(folder: Option<&Path>) -> Self {
        Self { cache: Cache::within(folder), ..Self::default() }
    }

    /// Something that is made in code, and cannot fail.
    pub fn built_in<T: Serialize + DeserializeOwned>(
        &mut self,
        key: Key,
        recipe: impl FnOnce() -> T,
    ) -> T {
        self.cache.get(key).unwrap_or_else(|| self.keep(key, recipe()))
    }

    /// What `recipe` makes of `file`. If it fails now but was sound before, that is a problem, and
    /// the result is what it was then.
    pub fn asset<T: Serialize + DeserializeOwned>(
        &mut self,
        file: &Path,
        key: Result<Key>,
        recipe: impl FnOnce(&mut Notes) -> Result<T>,
    ) -> Result<T> {
        let fresh = key.and_then(|key| {
            let (asset, notes): (T, Notes) = match self.cache.get(key) {
                Some(kept) => kept,
                None => {
                    let mut notes = Notes::new();
                    let asset = recipe(&mut notes)?;
                    self.keep(key, (asset, notes))
                }
            };
            self.problems.extend(notes.iter().map(|note| Problem::warning(file, note)));
            self.last_sound.insert(file.to_owned(), key);
            Ok(asset)
        });
        fresh.or_else(|error| {
            match self.last_sound.get(file).and_then(|&key| self.cache.get::<(T, Notes)>(key)) {
                Some((older, _)) => {
                    self.problems.push(Problem::error(
                        file,
                        &anyhow::anyhow!("{error:#}. Until then the old one stays"),
                    ));
                    Ok(older)
                }
                None => {
                    self.has_lost_one |= self.last_sound.contains_key(file);
                    Err(error)
                }
            }
        })
    }

    /// Like [`Self::asset`], for one that can be done without.
    pub fn optional<T: Serialize + DeserializeOwned>(
        &mut self,
        file: &Path,
        key: Result<Key>,
        recipe: impl FnOnce(&mut Notes) -> Result<T>,
    ) -> Option<T> {
        let asset = self.asset(file, key, recipe).map(Some);
        Problem::or_default(asset, file, &mut self.problems)
    }

    fn keep<T: Serialize>(&mut self, key: Key, value: T) -> T {
        self.baked += 1;
        self.cache.put(key, &value);
        value
    }
}
