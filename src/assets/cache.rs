//! Baked results on the disk, each under a hash of all that went into it.

use std::fs::{self, File};
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::files;

/// Past this, what was least recently used is removed (bytes).
const CAPACITY: u64 = 2 << 30;

/// With no folder it keeps nothing.
#[derive(Clone, Default)]
pub struct Cache {
    folder: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(u64);

impl Key {
    pub fn of(inputs: impl Hash) -> Self {
        let mut hasher = Xxh3::new();
        inputs.hash(&mut hasher);
        Self(hasher.finish())
    }

    /// Of the files' contents, wherever they lie.
    pub fn of_files<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Result<Self> {
        let hashes = paths.into_iter().map(|path| Ok(xxh3_64(&files::read_asset(path)?)));
        Ok(Self::of(hashes.collect::<Result<Vec<u64>>>()?))
    }
}

impl Cache {
    pub fn within(folder: Option<&Path>) -> Self {
        Self { folder: folder.map(|folder| folder.join("baked")) }
    }

    pub fn get<T: DeserializeOwned>(&self, key: Key) -> Option<T> {
        let path = self.path(key)?;
        let bytes = fs::read(&path).ok()?;
        // A failure only makes it look unused.
        let _ = File::options()
            .append(true)
            .open(&path)
            .and_then(|file| file.set_modified(SystemTime::now()));
        let (body, checksum) = bytes.split_last_chunk()?;
        (xxh3_64(body).to_le_bytes() == *checksum).then(|| postcard::from_bytes(body).ok())?
    }

    /// Stores `value` with a checksum. A write that fails leaves no file behind and is not an
    /// error: the value is baked again next time.
    pub fn put(&self, key: Key, value: &impl Serialize) {
        if let Some((path, folder)) = self.path(key).zip(self.folder.as_ref())
            && let Ok(mut bytes) = postcard::to_allocvec(value)
        {
            bytes.extend(xxh3_64(&bytes).to_le_bytes());
            let _ = files::make_folder(folder)
                .and_then(|()| files::write_atomically_without_sync(&path, &bytes));
            trim(folder, CAPACITY);
        }
    }

    /// Another build of the game may bake differently, so each has keys of its own.
    fn path(&self, key: Key) -> Option<PathBuf> {
        static BUILD: std::sync::LazyLock<Option<(u64, SystemTime)>> =
            std::sync::LazyLock::new(|| {
                let program = std::env::current_exe().and_then(fs::metadata).ok()?;
                Some((program.len(), program.modified().ok()?))
            });
        Some(self.folder.as_ref()?.join(format!("{:016x}", Key::of((key, *BUILD)).0)))
    }
}

fn trim(folder: &Path, capacity: u64) {
    let described = |entry: fs::DirEntry| {
        let about = entry.metadata().ok()?;
        Some((about.modified().ok()?, about.len(), entry.path()))
    };
    let mut entries: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().filter_map(described).collect();
    entries.sort();
    let mut kept = 0;
    for (_, size, path) in entries.into_iter().rev() {
        kept += size;
        if kept > capacity {
            // Another copy of the game may have been quicker.
            let _ = fs::remove_file(path);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_damaged_entry_is_a_miss_and_the_least_used_goes_first() {
        let home = tempfile::tempdir().unwrap();
        let (cache, keys) = (Cache::within(Some(home.path())), [1, 2, 3].map(Key::of));
        for key in keys {
            cache.put(key, &[7_u8; 12]);
            File::open(cache.path(key).unwrap())
                .unwrap()
                .set_modified(SystemTime::UNIX_EPOCH)
                .unwrap();
        }
        assert_eq!(cache.get(keys[1]), Some([7_u8; 12]));
        trim(&home.path().join("baked"), 30);
        assert_eq!(keys.map(|key| cache.get::<[u8; 12]>(key).is_some()), [false, true, false]);
        fs::write(cache.path(keys[1]).unwrap(), [7; 20]).unwrap();
        assert_eq!(cache.get::<[u8; 12]>(keys[1]), None);
    }
}
