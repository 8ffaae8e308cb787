//! Groups picture files into scans by their names, and picks the file for each map.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::names::NormalConvention::{self, Dx, Gl};
use super::names::{self, MapKind};
use crate::assets::cache::CacheKey;
use crate::assets::credit::Credit;
use crate::assets::folder::siblings;
use crate::assets::naming::asset_name;
use crate::assets::problem::Problem;
use crate::assets::role::Role;
use crate::assets::{decode, overrides};
use crate::files::{has_extension, stem_of};

/// The paths of one scan's maps.
#[derive(Clone)]
pub struct ScanFiles {
    pub name: String,
    pub color: PathBuf,
    others: Maps,
}

type Maps = BTreeMap<MapKind, PathBuf>;

impl ScanFiles {
    /// Groups `files` into scans. Maps belong together if they have the same folder and name.
    pub fn gather(files: &[PathBuf], problems: &mut Vec<Problem>) -> Vec<Self> {
        let mut groups: BTreeMap<_, Maps> = BTreeMap::new();
        let (named, unnamed): (Vec<_>, Vec<_>) = files
            .iter()
            .filter(|file| has_extension(file, decode::EXTENSIONS))
            .partition(|file| Self::is_map(file));
        for file in &named {
            if let Some((name, map)) = identify(file).filter(|&(_, map)| map != MapKind::Unused) {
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
                    && maps.contains_key(&MapKind::Color)
                    && name.starts_with(scan.as_str())
                    && maps.values().any(|map| Self::is_map(map))
            });
            if !is_preview {
                problems.push(Problem::warning(
                    file,
                    "its name does not say which map it is, so it is taken for a colour map",
                ));
                groups
                    .entry((name, file.parent()))
                    .or_default()
                    .insert(MapKind::Color, file.clone());
            }
        }
        groups.into_values().filter_map(|maps| Self::assemble(maps, problems)).collect()
    }

    pub fn is_map(file: &Path) -> bool {
        identify(file).is_some()
    }

    /// Returns `file` and the other maps of its scan.
    pub fn beside(file: &Path) -> Vec<PathBuf> {
        let is_same_scan = |other: &PathBuf| {
            has_extension(other, decode::EXTENSIONS)
                && scan_name(other).eq_ignore_ascii_case(&scan_name(file))
        };
        let mut files: Vec<PathBuf> = siblings(file)
            .into_iter()
            .filter(|other| other == file || is_same_scan(other))
            .collect();
        files.sort();
        files
    }

    /// The normal map and the convention that its name gives. If there are both kinds, the OpenGL
    /// one is used.
    pub fn normal(&self) -> Option<(&PathBuf, Option<NormalConvention>)> {
        [Some(Gl), Some(Dx), None]
            .into_iter()
            .find_map(|kind| Some((self.others.get(&MapKind::Normal(kind))?, kind)))
    }

    /// The file that gives the roughness, and whether that file holds gloss, which must be
    /// inverted.
    pub fn roughness(&self) -> Option<(&PathBuf, bool)> {
        let gloss = || Some((self.others.get(&MapKind::Gloss)?, true));
        self.first_of(&[
            MapKind::Roughness,
            MapKind::OcclusionRoughnessMetal,
            MapKind::OcclusionRoughness,
        ])
        .map(|file| (file, false))
        .or_else(gloss)
    }

    pub fn occlusion(&self) -> Option<&PathBuf> {
        self.first_of(&[
            MapKind::Occlusion,
            MapKind::OcclusionRoughnessMetal,
            MapKind::OcclusionRoughness,
        ])
    }

    pub fn metal(&self) -> Option<&PathBuf> {
        self.first_of(&[MapKind::Metal, MapKind::OcclusionRoughnessMetal])
    }

    /// The fewest files that give all that the game uses.
    pub fn fewest_files(&self) -> Vec<&PathBuf> {
        let surface_maps =
            self.others.get(&MapKind::OcclusionRoughnessMetal).map_or(
                [self.roughness().map(|it| it.0), self.occlusion(), self.metal()],
                |packed| [Some(packed), None, None],
            );
        [Some(&self.color), self.normal().map(|it| it.0)]
            .into_iter()
            .chain(surface_maps)
            .flatten()
            .collect()
    }

    /// The scan's override file, if it has one.
    pub fn override_file(&self) -> Option<PathBuf> {
        overrides::find(&self.color, &self.name, &Role::SCANS)
    }

    /// The scan's cache key: a hash of its name, maps, overrides and credit file.
    pub fn key(&self) -> Result<CacheKey> {
        let (sidecars, maps) = (
            [self.override_file(), Credit::beside(&self.color)],
            self.others.keys().collect::<Vec<_>>(),
        );
        let contents = CacheKey::of_files(
            [&self.color].into_iter().chain(self.others.values()).chain(sidecars.iter().flatten()),
        )?;
        Ok(CacheKey::of((contents, &self.name, maps)))
    }

    fn first_of(&self, maps: &[MapKind]) -> Option<&PathBuf> {
        maps.iter().find_map(|map| self.others.get(map))
    }

    fn assemble(mut others: Maps, problems: &mut Vec<Problem>) -> Option<Self> {
        let Some(color) = others.remove(&MapKind::Color) else {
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

/// Returns the scan's name and the kind of map. A file whose name is only a suffix, such as
/// `albedo.png`, takes its folder's name.
fn identify(file: &Path) -> Option<(String, MapKind)> {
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
