//! Reads, copies, moves, removes and atomically writes whole files on the disk.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow, ensure};

use super::names::is_hidden;

pub fn open(path: &Path) -> Result<File> {
    ensure!(!path.is_dir(), "{}: this is a folder; name a file", path.display());
    File::open(path).map_err(|error| describe_io_error(path, &error))
}

/// Reads a file of at most `limit` bytes.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let (file, mut bytes) = (open(path)?, Vec::new());
    // A pipe or a device reports no length, so the read itself is limited too.
    let length = file.metadata().map_or(0, |metadata| metadata.len());
    if length <= limit {
        bytes
            .try_reserve_exact(length as usize)
            .map_err(|error| describe_io_error(path, &error.into()))?;
        file.take(limit + 1)
            .read_to_end(&mut bytes)
            .map_err(|error| describe_io_error(path, &error))?;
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

/// Lists `folder`, without hidden files. A missing folder is empty, but an unreadable one is an
/// error.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let all = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        all => all.map_err(|error| describe_io_error(folder, &error))?.flatten(),
    };
    Ok(all
        .filter(|entry| !is_hidden(entry.file_name().as_ref()))
        .map(|entry| entry.path())
        .collect())
}

pub fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).map_err(|error| describe_io_error(path, &error))
}

/// Copies a file, and creates the destination's folder if it is missing.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
    to.parent().map_or(Ok(()), make_folder)?;
    let (mut source, created) = (open(from)?, File::create(to));
    created
        .and_then(|mut copy| io::copy(&mut source, &mut copy))
        .map(drop)
        .map_err(|error| describe_io_error(to, &error))
}

/// Renames a file or a folder, and creates the destination's folder if it is missing.
pub fn move_path(from: &Path, to: &Path) -> Result<()> {
    to.parent().map_or(Ok(()), make_folder)?;
    fs::rename(from, to).map_err(|error| describe_io_error(to, &error))
}

/// Removes the oldest of the files in `folder` that pass `filter`, until the rest of them fit in
/// `capacity` bytes. It is for caches, so a file that cannot be read or removed is just left.
pub fn remove_oldest(folder: &Path, capacity: u64, filter: impl Fn(&Path) -> bool) {
    let date_size_and_path = |path: PathBuf| {
        let metadata = path.metadata().ok()?;
        Some((metadata.modified().ok()?, metadata.len(), path))
    };
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files = Vec::from_iter(paths.filter(|it| filter(it)).filter_map(date_size_and_path));
    files.sort();
    let mut total_bytes = 0;
    for (_, size, path) in files.into_iter().rev() {
        total_bytes += size;
        if total_bytes > capacity {
            let _ = fs::remove_file(path);
        }
    }
}

/// Replaces `path`, or the file that it links to. If the write fails, the process is killed or the
/// power is cut, the old contents remain.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    replace_file(path, bytes, File::sync_all)
}

/// Like [`write_atomically`], but does not wait for the disk, so a power cut can damage the file.
/// Use it only for data that has a checksum and can be made again.
pub fn write_atomically_without_sync(path: &Path, bytes: &[u8]) -> Result<()> {
    replace_file(path, bytes, |_| Ok(()))
}

/// Writes a temporary file beside `path`, calls `sync` on it, and renames it over `path`. The
/// temporary file is deleted if any step fails.
fn replace_file(path: &Path, bytes: &[u8], sync: fn(&File) -> io::Result<()>) -> Result<()> {
    // A rename would turn a pipe or a device into a plain file.
    if path.exists() && !path.is_file() {
        return fs::write(path, bytes).map_err(|error| describe_io_error(path, &error));
    }
    let target = path.canonicalize().unwrap_or(path.to_owned());
    let folder = target.parent().unwrap_or(Path::new("."));
    // The name is hidden, so watchers and folder listings skip it. `File::create_new` gives the
    // usual permissions, where `tempfile_in` would let only the owner read the file.
    let written = tempfile::Builder::new()
        .prefix(".grapnel-")
        .suffix(".part")
        .make_in(folder, |temporary| File::create_new(temporary))
        .and_then(|temporary| {
            temporary.as_file().write_all(bytes)?;
            sync(temporary.as_file())?;
            temporary.persist(&target)?;
            Ok(())
        });
    written.map_err(|error| match error.kind() {
        ErrorKind::NotFound => anyhow!("{}: its folder does not exist; create it", path.display()),
        _ => describe_io_error(path, &error),
    })
}

/// Words an I/O error for a player, with the path and what to do about it.
pub fn describe_io_error(path: &Path, error: &io::Error) -> Error {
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

#[test]
fn an_atomic_write_gives_the_usual_permissions_and_leaves_no_temporary_file() {
    let folder = tempfile::tempdir().unwrap();
    let [plain, atomic] = ["plain", "atomic"].map(|name| folder.path().join(name));
    fs::write(&plain, "text").unwrap();
    write_atomically(&atomic, b"text").unwrap();
    assert_eq!(atomic.metadata().unwrap().permissions(), plain.metadata().unwrap().permissions());
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}
