//! Remembers which run files have been verified, so that each is replayed only once.
//!
//! The cache is a text file with one line for each run file: its fingerprint, then `holds` or
//! `fails`. Lines are only ever appended, and one that is cut short is ignored.

use std::collections::BTreeMap;
use std::fs::OpenOptions;
use std::io::Write;
use std::path::Path;

use super::Proof;

/// A hash of a run file's bytes. A file that is edited gets a new one, and is verified again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fingerprint(u128);

impl Fingerprint {
    pub fn of(bytes: &[u8]) -> Self {
        Self(xxhash_rust::xxh3::xxh3_128(bytes))
    }
}

/// A cache that is missing or unreadable is empty.
pub fn read(path: &Path) -> BTreeMap<Fingerprint, Proof> {
    let parse = |line: &str| {
        let (fingerprint, verdict) = line.split_once(' ')?;
        let proof = match verdict {
            "holds" => Proof::Holds,
            "fails" => Proof::Fails,
            _ => return None,
        };
        Some((Fingerprint(u128::from_str_radix(fingerprint, 16).ok()?), proof))
    };
    std::fs::read_to_string(path).unwrap_or_default().lines().filter_map(parse).collect()
}

pub fn append(path: &Path, fingerprint: Fingerprint, holds: bool) -> std::io::Result<()> {
    let line = format!("{:032x} {}\n", fingerprint.0, if holds { "holds" } else { "fails" });
    OpenOptions::new().create(true).append(true).open(path)?.write_all(line.as_bytes())
}
