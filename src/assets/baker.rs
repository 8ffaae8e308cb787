//! Runs asset bakes through the disk cache, and falls back on a file's last good version.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::cache::{Cache, CacheKey};
use super::problem::Problem;

#[derive(Default)]
pub struct Baker {
    pub problems: Vec<Problem>,
    /// The number of assets that were baked because they were not in the cache.
    pub baked: usize,
    /// Set when a file that used to load has broken, and its last good bake has left the cache.
    pub has_no_fallback: bool,
    cache: Cache,
    /// The cache key of each file's last successful bake.
    last_good: HashMap<PathBuf, CacheKey>,
}

/// What a bake has to tell an artist. The warnings are cached with the result and do not name the
/// file, because an identical file elsewhere gets the same cache entry.
pub type Warnings = Vec<String>;

impl Baker {
    pub fn caching_in(folder: Option<&Path>) -> Self {
        Self { cache: Cache::in_folder(folder), ..Self::default() }
    }

    /// Returns a generated asset from the cache, or else bakes it.
    pub fn built_in<T: Serialize + DeserializeOwned>(
        &mut self,
        key: CacheKey,
        bake: impl FnOnce() -> T,
    ) -> T {
        self.cache.get(key).unwrap_or_else(|| self.store(key, bake()))
    }

    /// Returns the asset in `file` from the cache, or else bakes it. If the bake fails and an
    /// earlier one succeeded, the error goes to `problems` and the earlier result is returned.
    pub fn asset<T: Serialize + DeserializeOwned>(
        &mut self,
        file: &Path,
        key: Result<CacheKey>,
        bake: impl FnOnce(&mut Warnings) -> Result<T>,
    ) -> Result<T> {
        let fresh = key.and_then(|key| {
            let (asset, warnings): (T, Warnings) = match self.cache.get(key) {
                Some(cached) => cached,
                None => {
                    let mut warnings = Warnings::new();
                    let asset = bake(&mut warnings)?;
                    self.store(key, (asset, warnings))
                }
            };
            self.problems.extend(warnings.iter().map(|warning| Problem::warning(file, warning)));
            self.last_good.insert(file.to_owned(), key);
            Ok(asset)
        });
        fresh.or_else(|error| {
            match self.last_good.get(file).and_then(|&key| self.cache.get::<(T, Warnings)>(key)) {
                Some((older, _)) => {
                    self.problems.push(Problem::error(
                        file,
                        &anyhow::anyhow!("{error:#}. Until then the old one stays"),
                    ));
                    Ok(older)
                }
                None => {
                    self.has_no_fallback |= self.last_good.contains_key(file);
                    Err(error)
                }
            }
        })
    }

    /// Like [`Self::asset`], but an error goes to `problems` and the result is `None`.
    pub fn optional<T: Serialize + DeserializeOwned>(
        &mut self,
        file: &Path,
        key: Result<CacheKey>,
        bake: impl FnOnce(&mut Warnings) -> Result<T>,
    ) -> Option<T> {
        let asset = self.asset(file, key, bake).map(Some);
        Problem::or_default(asset, file, &mut self.problems)
    }

    fn store<T: Serialize>(&mut self, key: CacheKey, value: T) -> T {
        self.baked += 1;
        self.cache.put(key, &value);
        value
    }
}
