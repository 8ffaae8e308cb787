//! Sorts a folder's files into scans.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::names::NormalConvention::{self, Dx, Gl};
use super::names::{self, Map};
use crate::assets::cache::Key;
use crate::assets::credit::Credit;
use crate::assets::folder::siblings;
use crate::assets::naming::asset_name;
use crate::assets::problem::Problem;
use crate::assets::role::Role;
use crate::assets::{decode, overrides};
use crate::files::{has_extension, stem_of};

/// The maps of one scan.
#[derive(Clone)]
pub struct ScanFiles {
    pub name: String,
    pub color: PathBuf,
    others: Maps,
}

type Maps = BTreeMap<Map, PathBuf>;

impl ScanFiles {
    /// The scans among `files`. Maps belong together if they share a folder and a name.
    pub fn gather(files: &[PathBuf], problems: &mut Vec<Problem>) -> Vec<Self> {
        let mut groups: BTreeMap<_, Maps> = BTreeMap::new();
        let (named, unnamed): (Vec<_>, Vec<_>) = files
            .iter()
            .filter(|file| has_extension(file, decode::EXTENSIONS))
            .partition(|file| Self::is_map(file));
        for file in &named {
            if let Some((name, map)) = identify(file).filter(|&(_, map)| map != Map::Unused) {
                groups
                    .entry((name.to_lowercase(), file.parent()))
                    .or_default()
                    .entry(map)
                    .or_insert(file.to_path_buf());
            }
        }
        for file in unnamed {
            let name = asset_name(file).to_lowercase();
            // Beside a scan's own maps, a picture that is named after it is a preview.
            let is_preview = groups.iter().any(|((scan, folder), maps)| {
                let is_beside =
                    folder.zip(file.parent()).is_some_and(|(scan, own)| scan.starts_with(own));
                is_beside
                    && maps.contains_key(&Map::Color)
                    && name.starts_with(scan.as_str())
                    && maps.values().any(|map| Self::is_map(map))
            });
            if !is_preview {
                problems.push(Problem::warning(
                    file,
                    "its name does not say which map it is, so it is taken for a colour map",
                ));
                groups.entry((name, file.parent())).or_default().insert(Map::Color, file.clone());
            }
        }
        groups.into_values().filter_map(|maps| Self::assemble(maps, problems)).collect()
    }

    pub fn is_map(file: &Path) -> bool {
        identify(file).is_some()
    }

    /// `file`, and the other maps of its scan.
    pub fn beside(file: &Path) -> Vec<PathBuf> {
        let is_kin = |other: &PathBuf| {
            has_extension(other, decode::EXTENSIONS)
                && scan_name(other).eq_ignore_ascii_case(&scan_name(file))
        };
        let mut files: Vec<PathBuf> =
            siblings(file).into_iter().filter(|other| other == file || is_kin(other)).collect();
        files.sort();
        files
    }

    /// Given both kinds, it is the OpenGL one.
    pub fn normal(&self) -> Option<(&PathBuf, Option<NormalConvention>)> {
        [Some(Gl), Some(Dx), None]
            .into_iter()
            .find_map(|kind| Some((self.others.get(&Map::Normal(kind))?, kind)))
    }

    /// The file that gives the roughness, and whether it holds gloss.
    pub fn roughness(&self) -> Option<(&PathBuf, bool)> {
        let gloss = || Some((self.others.get(&Map::Gloss)?, true));
        self.first_of(&[Map::Roughness, Map::Packed, Map::PackedPair])
            .map(|file| (file, false))
            .or_else(gloss)
    }

    pub fn occlusion(&self) -> Option<&PathBuf> {
        self.first_of(&[Map::Occlusion, Map::Packed, Map::PackedPair])
    }

    pub fn metal(&self) -> Option<&PathBuf> {
        self.first_of(&[Map::Metal, Map::Packed])
    }

    /// The fewest files that give all that the game uses.
    pub fn fewest_files(&self) -> Vec<&PathBuf> {
        let finish =
            self.others.get(&Map::Packed).map_or(
                [self.roughness().map(|it| it.0), self.occlusion(), self.metal()],
                |packed| [Some(packed), None, None],
            );
        [Some(&self.color), self.normal().map(|it| it.0)]
            .into_iter()
            .chain(finish)
            .flatten()
            .collect()
    }

    /// The scan's override file, if it has one.
    pub fn override_file(&self) -> Option<PathBuf> {
        overrides::find(&self.color, &self.name, &Role::SCANS)
    }

    /// Of all that it is made from.
    pub fn key(&self) -> Result<Key> {
        let (records, maps) = (
            [self.override_file(), Credit::beside(&self.color)],
            self.others.keys().collect::<Vec<_>>(),
        );
        let contents = Key::of_files(
            [&self.color].into_iter().chain(self.others.values()).chain(records.iter().flatten()),
        )?;
        Ok(Key::of((contents, &self.name, maps)))
    }

    fn first_of(&self, maps: &[Map]) -> Option<&PathBuf> {
        maps.iter().find_map(|map| self.others.get(map))
    }

    fn assemble(mut others: Maps, problems: &mut Vec<Problem>) -> Option<Self> {
        let Some(color) = others.remove(&Map::Color) else {
            let any = others.values().next()?;
            let cause = format!(
                "`{}` has no colour map, so it is left out; add its `diff` or `Color` file",
                scan_name(any)
            );
            problems.push(Problem::warning(any, cause));
            return None;
        };
        Some(Self { name: scan_name(&color), color, others })
    }
}

fn scan_name(file: &Path) -> String {
    identify(file).map_or_else(|| asset_name(file), |(name, _)| name)
}

/// A map that has only a suffix, such as `albedo.png`, is named after its folder.
fn identify(file: &Path) -> Option<(String, Map)> {
    let (name, map) =
        names::parse(&stem_of(file)).filter(|_| has_extension(file, decode::EXTENSIONS))?;
    Some((if name.is_empty() { stem_of(file.parent()?) } else { name }, map))
}

#[test]
fn a_picture_is_a_preview_only_beside_the_scan_that_it_is_named_after() {
    let files = ["a/brick_diff.jpg", "a/brick.png", "b/brick wall.png"].map(PathBuf::from);
    let scans = ScanFiles::gather(&files, &mut Vec::new());
    assert_eq!(scans.iter().map(|scan| &scan.color).collect::<Vec<_>>(), [&files[0], &files[2]]);
}
