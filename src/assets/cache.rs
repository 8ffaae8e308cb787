//! The disk cache of baked assets. Each entry is named by a hash of its inputs.

use std::fs::{self, File};
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::files;

/// Above this total size, the least recently used entries are removed.
const MAX_BYTES: u64 = 2 << 30;

/// A cache that has no folder stores nothing.
#[derive(Clone, Default)]
pub struct Cache {
    folder: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CacheKey(u64);

impl CacheKey {
    pub fn of(inputs: impl Hash) -> Self {
        let mut hasher = Xxh3::new();
        inputs.hash(&mut hasher);
        Self(hasher.finish())
    }

    /// Hashes the files' contents and not their paths, so a moved file is still a hit.
    pub fn of_files<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Result<Self> {
        let hashes = paths.into_iter().map(|path| Ok(xxh3_64(&files::read_asset(path)?)));
        Ok(Self::of(hashes.collect::<Result<Vec<u64>>>()?))
    }
}

impl Cache {
    pub fn in_folder(folder: Option<&Path>) -> Self {
        Self { folder: folder.map(|folder| folder.join("baked")) }
    }

    pub fn get<T: DeserializeOwned>(&self, key: CacheKey) -> Option<T> {
        let path = self.path(key)?;
        let bytes = fs::read(&path).ok()?;
        // The modification time records the last use. If setting it fails, the entry is only
        // evicted sooner.
        let _ = File::options()
            .append(true)
            .open(&path)
            .and_then(|file| file.set_modified(SystemTime::now()));
        let (body, checksum) = bytes.split_last_chunk()?;
        (xxh3_64(body).to_le_bytes() == *checksum).then(|| postcard::from_bytes(body).ok())?
    }

    /// Stores `value` with a checksum. A write that fails leaves no file behind and is not an
    /// error: the value is baked again next time.
    pub fn put(&self, key: CacheKey, value: &impl Serialize) {
        if let Some((path, folder)) = self.path(key).zip(self.folder.as_ref())
            && let Ok(mut bytes) = postcard::to_allocvec(value)
        {
            bytes.extend(xxh3_64(&bytes).to_le_bytes());
            let _ = files::make_folder(folder)
                .and_then(|()| files::write_atomically_without_sync(&path, &bytes));
            files::remove_oldest(folder, MAX_BYTES, |_| true);
        }
    }

    /// An entry's name also hashes the executable's size and date, because another build of the
    /// game may bake differently.
    fn path(&self, key: CacheKey) -> Option<PathBuf> {
        static BUILD: std::sync::LazyLock<Option<(u64, SystemTime)>> =
            std::sync::LazyLock::new(|| {
                let program = std::env::current_exe().and_then(fs::metadata).ok()?;
                Some((program.len(), program.modified().ok()?))
            });
        Some(self.folder.as_ref()?.join(format!("{:016x}", CacheKey::of((key, *BUILD)).0)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_damaged_entry_is_a_miss_and_the_least_recently_used_is_evicted_first() {
        let home = tempfile::tempdir().unwrap();
        let (cache, keys) = (Cache::in_folder(Some(home.path())), [1, 2, 3].map(CacheKey::of));
        for key in keys {
            cache.put(key, &[7_u8; 12]);
            File::open(cache.path(key).unwrap())
                .unwrap()
                .set_modified(SystemTime::UNIX_EPOCH)
                .unwrap();
        }
        assert_eq!(cache.get(keys[1]), Some([7_u8; 12]));
        files::remove_oldest(&home.path().join("baked"), 30, |_| true);
        assert_eq!(keys.map(|key| cache.get::<[u8; 12]>(key).is_some()), [false, true, false]);
        fs::write(cache.path(keys[1]).unwrap(), [7; 20]).unwrap();
        assert_eq!(cache.get::<[u8; 12]>(keys[1]), None);
    }
}
