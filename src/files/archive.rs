//! Reads files from the disk or from inside a zip, without unpacking the zip.
//!
//! A zip is treated as a folder: `bricks.zip/textures/wall.jpg` is the path of a file in one.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Component, Path, PathBuf};

use anyhow::{Error, Result, anyhow, ensure};
use zip::ZipArchive;
use zip::result::ZipError;

use super::disk;
use super::names::has_extension;
use super::text::{self, DecodedText};

/// The limit on one asset's file, and on the total that one zip may unpack to.
pub const MAX_ASSET_BYTES: u64 = 2 << 30;

type Archive = ZipArchive<BufReader<File>>;

pub fn is_zip(path: &Path) -> bool {
    has_extension(path, &["zip"]) && !path.is_dir()
}

/// The zip that `path` lies within, if any.
pub fn enclosing_zip(path: &Path) -> Option<&Path> {
    path.ancestors().skip(1).find(|outer| is_zip(outer))
}

/// The path of each file in `zip`.
pub fn list_zip(zip: &Path) -> Result<Vec<PathBuf>> {
    Ok(open(zip)?.1.into_iter().map(|(path, _)| path).collect())
}

/// Whether `path` is a file, on the disk or in a zip.
pub fn is_file(path: &Path) -> bool {
    first_file(std::iter::once(path.to_owned()), path).is_some()
}

/// The first of `paths` that is a file, on the disk or in the same zip as `neighbour`.
pub fn first_file(mut paths: impl Iterator<Item = PathBuf>, neighbour: &Path) -> Option<PathBuf> {
    let zipped = enclosing_zip(neighbour).and_then(|zip| list_zip(zip).ok()).unwrap_or_default();
    paths.find(|path| path.is_file() || zipped.contains(path))
}

/// Joins `relative` to a folder or zip. If no file has that path, but one has it in another letter
/// case, that file's path is returned.
pub fn join_ignoring_case(root: &Path, relative: &Path) -> PathBuf {
    let lower = |path: &Path| path.to_string_lossy().to_lowercase();
    let closest = |exact: PathBuf, others: Vec<PathBuf>| {
        let similar = others.iter().filter(|other| lower(other) == lower(&exact)).min().cloned();
        similar.filter(|_| !others.contains(&exact)).unwrap_or(exact)
    };
    if is_zip(root) {
        return closest(root.join(relative), list_zip(root).unwrap_or_default());
    }
    relative.iter().fold(root.to_owned(), |folder, part| match folder.join(part) {
        exact if exact.exists() => exact,
        exact => {
            let entries = disk::entries(&Path::new(".").join(&folder)).unwrap_or_default();
            let names = entries.iter().filter_map(|entry| entry.file_name());
            closest(exact, names.map(|name| folder.join(name)).collect())
        }
    })
}

/// The bytes of a file, which may be in a zip.
pub fn read_asset(path: &Path) -> Result<Vec<u8>> {
    read_from_disk_or_zip(path, MAX_ASSET_BYTES)
}

/// Reads a text file of at most 1 MiB, which may be in a zip. Invalid bytes become U+FFFD.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(read_decoded(path)?.text)
}

pub(super) fn read_decoded(path: &Path) -> Result<DecodedText> {
    Ok(text::decode(&read_from_disk_or_zip(path, 1 << 20)?))
}

fn read_from_disk_or_zip(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let Some(zip) = enclosing_zip(path) else { return disk::read(path, limit) };
    let (mut archive, files) = open(zip)?;
    let (_, index) = files
        .into_iter()
        .find(|(file, _)| file == path)
        .ok_or_else(|| anyhow!("{}: no such file in the zip; download it again", path.display()))?;
    let entry = archive.by_index(index).map_err(|cause| match cause {
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => anyhow!(
            "{}: this kind of zip cannot be read ({cause}); unpack it yourself",
            zip.display()
        ),
        _ => damaged(zip, cause),
    })?;
    // Reading stops at the listed size, because only that was checked against the limit. This
    // defeats a zip bomb that understates its size.
    let (size, mut bytes) = (entry.size(), Vec::new());
    disk::check_length(path, size, limit)?;
    entry.take(size + 1).read_to_end(&mut bytes).map_err(|cause| damaged(zip, cause))?;
    ensure!(bytes.len() as u64 == size, damaged(zip, "a file is not of its listed size"));
    Ok(bytes)
}

/// Converts `name`, written with either kind of slash, to a relative path. Returns `None` if the
/// path would leave its folder.
pub fn safe_relative_path(name: &str) -> Option<PathBuf> {
    safe_join(Path::new(""), name)
}

/// Like [`safe_relative_path`], for a `name` that starts from the relative path `start`. It may go
/// up as far as the folder that `start` is in.
pub fn safe_join(start: &Path, name: &str) -> Option<PathBuf> {
    let mut path = start.to_owned();
    for part in Path::new(&name.replace('\\', "/")).components() {
        match part {
            Component::CurDir => {}
            Component::Normal(part) if !part.to_string_lossy().contains([':', '\0']) => {
                path.push(part)
            }
            Component::ParentDir if path.pop() => {}
            _ => return None,
        }
    }
    Some(path)
}

/// Opens a zip and checks its entries. Also returns the path and index of each of its files.
fn open(zip: &Path) -> Result<(Archive, Vec<(PathBuf, usize)>)> {
    let archive =
        Archive::new(BufReader::new(disk::open(zip)?)).map_err(|cause| damaged(zip, cause))?;
    let (mut files, mut unpacked) = (Vec::new(), 0_u64);
    for index in 0..archive.len() {
        let entry = archive.by_index_data(index).map_err(|cause| damaged(zip, cause))?;
        let name = entry.name().map_err(|cause| damaged(zip, cause))?;
        let path = safe_relative_path(&name).ok_or_else(|| {
            anyhow!(
                "{}: its entry {name:?} points outside the zip; do not trust this file",
                zip.display()
            )
        })?;
        unpacked = unpacked.saturating_add(entry.size());
        ensure!(
            unpacked <= MAX_ASSET_BYTES,
            "{}: it unpacks to over the limit of 2 GiB; download a smaller size",
            zip.display()
        );
        ensure!(!entry.encrypted(), "{}: it has a password; unpack it yourself", zip.display());
        if !entry.is_dir() && !entry.is_symlink() {
            files.push((zip.join(path), index));
        }
    }
    Ok((archive, files))
}

fn damaged(zip: &Path, cause: impl Display) -> Error {
    anyhow!("{}: the zip is damaged or cut short ({cause}); download it again", zip.display())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_names_that_stay_inside_their_folder_are_accepted() {
        for name in ["../a", "a/../../b", "/etc/a", "..\\a", "C:\\a", "file:///a", "a\0"] {
            assert_eq!(safe_relative_path(name), None, "{name}");
        }
        assert_eq!(safe_relative_path("./a\\b/../c d.png"), Some("a/c d.png".into()));
    }
}
