//! Whole files, in and out.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};

use anyhow::{Error, Result, anyhow, ensure};

pub fn open(path: &Path) -> Result<File> {
    ensure!(!path.is_dir(), "{}: this is a folder; name a file", path.display());
    File::open(path).map_err(|error| describe(path, &error))
}

/// Reads a file of at most `limit` bytes.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let (file, mut bytes) = (open(path)?, Vec::new());
    // A pipe or a device has no length, so the read is bounded too.
    let length = file.metadata().map_or(0, |about| about.len());
    if length <= limit {
        bytes.try_reserve_exact(length as usize).map_err(|error| describe(path, &error.into()))?;
        file.take(limit + 1).read_to_end(&mut bytes).map_err(|error| describe(path, &error))?;
    }
    check_length(path, length.max(bytes.len() as u64), limit).map(|()| bytes)
}

pub(super) fn check_length(path: &Path, length: u64, limit: u64) -> Result<()> {
    ensure!(
        length <= limit,
        "{}: larger than the limit of {} MiB; check that it is the right file",
        path.display(),
        limit >> 20
    );
    Ok(())
}

/// What lies in `folder`, less the hidden files that other systems leave about. One that has not
/// been made yet is empty, but one that cannot be read is an error.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let all = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        all => all.map_err(|error| describe(folder, &error))?.flatten(),
    };
    Ok(all
        .filter(|entry| !super::is_litter(entry.file_name().as_ref()))
        .map(|entry| entry.path())
        .collect())
}

pub fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).map_err(|error| describe(path, &error))
}

/// Makes the folder that `to` is in, as [`relocate`] does.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
    to.parent().map_or(Ok(()), make_folder)?;
    let (mut source, created) = (open(from)?, File::create(to));
    created
        .and_then(|mut copy| io::copy(&mut source, &mut copy))
        .map(drop)
        .map_err(|error| describe(to, &error))
}

pub fn relocate(from: &Path, to: &Path) -> Result<()> {
    to.parent().map_or(Ok(()), make_folder)?;
    fs::rename(from, to).map_err(|error| describe(to, &error))
}

/// Replaces `path`, or the file that it links to, whole or not at all.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    static DRAFTS: AtomicU32 = AtomicU32::new(0);
    // A pipe or a device must stay what it is.
    if path.exists() && !path.is_file() {
        return fs::write(path, bytes).map_err(|error| describe(path, &error));
    }
    let target = path.canonicalize().unwrap_or(path.to_owned());
    let mut draft = target.as_os_str().to_owned();
    draft.push(format!(".{}-{}.part", std::process::id(), DRAFTS.fetch_add(1, Ordering::Relaxed)));
    let written = File::create(&draft)
        .and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_all()))
        .and_then(|()| fs::rename(&draft, &target));
    written.map_err(|error| {
        // The draft may never have been made, and the first error is the one to report.
        let _ = fs::remove_file(&draft);
        match error.kind() {
            ErrorKind::NotFound => {
                anyhow!("{}: its folder does not exist; create it", path.display())
            }
            _ => describe(path, &error),
        }
    })
}

/// An input or output error in a player's words.
pub fn describe(path: &Path, error: &io::Error) -> Error {
    let cause = match error.kind() {
        ErrorKind::NotFound => "no such file or folder; check the path".into(),
        ErrorKind::PermissionDenied => "permission denied; check who may use it".into(),
        ErrorKind::StorageFull => "the disk is full; free some space".into(),
        ErrorKind::IsADirectory => "this is a folder; name a file".into(),
        ErrorKind::NotADirectory => "a file stands where a folder is needed; check the path".into(),
        _ => error.to_string(),
    };
    anyhow!("{}: {cause}", path.display())
}
