//! Groups picture files into scans by their names.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::files::{Maps, ScanFiles};
use super::names::{self, MapKind};
use crate::assets::decode;
use crate::assets::folder::siblings;
use crate::assets::naming::asset_name;
use crate::assets::problem::Problem;
use crate::files::{has_extension, stem_of};

/// A scan's name and the kind of one of its maps.
type Identity = (String, MapKind);

impl ScanFiles {
    /// Groups `files` into scans. Maps belong together if they have the same folder and name.
    pub fn gather(files: &[PathBuf], problems: &mut Vec<Problem>) -> Vec<Self> {
        let pictures = identify_all(files);
        // Each scan's maps, with the name that each of them gives it.
        let mut groups: BTreeMap<_, BTreeMap<MapKind, (&PathBuf, String)>> = BTreeMap::new();
        for (file, identity) in &pictures {
            if let Some((name, map)) = identity.clone().filter(|&(_, map)| map != MapKind::Unused) {
                let maps = groups.entry((name.to_lowercase(), file.parent())).or_default();
                maps.entry(map).or_insert((file, name));
            }
        }
        for maps in groups.values_mut() {
            if let Some(map) = maps.remove(&MapKind::ColorOrHeight) {
                let has_color = maps.contains_key(&MapKind::Color);
                maps.entry(if has_color { MapKind::Height } else { MapKind::Color }).or_insert(map);
            }
        }
        let with_color = groups.iter().filter(|(_, maps)| maps.contains_key(&MapKind::Color));
        let complete: Vec<_> = with_color.map(|(key, _)| key.clone()).collect();
        for &(file, _) in pictures.iter().filter(|(_, identity)| identity.is_none()) {
            let name = asset_name(file);
            // Beside a scan's own maps, a picture that is named after it is a preview.
            let is_preview = complete.iter().any(|(scan, folder)| {
                folder.zip(file.parent()).is_some_and(|(scan, own)| scan.starts_with(own))
                    && name.to_lowercase().starts_with(scan.as_str())
            });
            if is_preview {
                continue;
            }
            if let Some(word) = names::data_word(&name) {
                problems.push(Problem::warning(file, format_args!("`{word}` is in its name, so it is not taken for a colour map; end the name with the kind of map, as in `wall_{word}` or `wall_diff`")));
                continue;
            }
            problems.push(Problem::warning(
                file,
                "its name does not say which map it is, so it is taken for a colour map",
            ));
            let maps = groups.entry((name.to_lowercase(), file.parent())).or_default();
            maps.insert(MapKind::Color, (file, name));
        }
        groups.into_values().filter_map(|maps| assemble(maps, problems)).collect()
    }

    pub fn is_map(file: &Path) -> bool {
        identify(file, names::parse).is_some()
    }

    /// Returns `file` and the other maps of its scan.
    pub fn beside(file: &Path) -> Vec<PathBuf> {
        let siblings = siblings(file);
        let names: BTreeMap<&Path, String> = identify_all(&siblings)
            .into_iter()
            .map(|(file, identity)| {
                let name = identity.map_or_else(|| asset_name(file), |(name, _)| name);
                (file.as_path(), name.to_lowercase())
            })
            .collect();
        let own = names.get(file).cloned().unwrap_or_else(|| asset_name(file).to_lowercase());
        let is_wanted =
            |other: &&PathBuf| *other == file || names.get(other.as_path()) == Some(&own);
        let mut files: Vec<PathBuf> = siblings.iter().filter(is_wanted).cloned().collect();
        files.sort();
        files
    }

    /// Why a picture that was given to [`Self::gather`] is in none of the `scans` that it returned.
    pub fn why_unused<'a>(file: &Path, mut scans: impl Iterator<Item = &'a Self>) -> String {
        match identify(file, names::parse) {
            None => {
                "it is named after a scan but not as one of its maps, so it is taken for a preview"
                    .into()
            }
            Some((_, MapKind::Unused)) => "the game has no use for this kind of map".into(),
            Some((name, _)) => {
                let is_own = |scan: &Self| {
                    scan.color.parent() == file.parent()
                        && scan.name.to_lowercase() == name.to_lowercase()
                };
                if scans.any(is_own) {
                    format!("another file gives `{name}` the same map")
                } else {
                    format!("`{name}` has no colour map")
                }
            }
        }
    }
}

fn assemble(
    mut maps: BTreeMap<MapKind, (&PathBuf, String)>,
    problems: &mut Vec<Problem>,
) -> Option<ScanFiles> {
    let Some((color, name)) = maps.remove(&MapKind::Color) else {
        let (any, name) = maps.values().next()?;
        let cause = format!(
            "`{name}` has no colour map, so it is left out; add its `diff` or `Color` file"
        );
        problems.push(Problem::warning(any, cause));
        return None;
    };
    let others: Maps = maps.into_iter().map(|(map, (file, _))| (map, file.clone())).collect();
    Some(ScanFiles { name, color: color.clone(), others })
}

/// Identifies each picture in `files`. Letters count as suffixes in a set that has an `_N` map.
fn identify_all(files: &[PathBuf]) -> Vec<(&PathBuf, Option<Identity>)> {
    let set_of = |file: &Path, name: &str| file.with_file_name(name.to_lowercase());
    let lettered_sets: BTreeSet<PathBuf> = files
        .iter()
        .filter_map(|file| match identify(file, names::parse_letter)? {
            (name, MapKind::Normal(_)) => Some(set_of(file, &name)),
            _ => None,
        })
        .collect();
    let by_letter = |file: &Path| {
        identify(file, names::parse_letter)
            .filter(|(name, _)| lettered_sets.contains(&set_of(file, name)))
    };
    let pictures = files.iter().filter(|file| has_extension(file, decode::EXTENSIONS));
    pictures.map(|file| (file, identify(file, names::parse).or_else(|| by_letter(file)))).collect()
}

/// A file whose name is only a suffix, such as `albedo.png`, takes its folder's name.
fn identify(file: &Path, parse: fn(&str) -> Option<Identity>) -> Option<Identity> {
    let (name, map) = parse(&stem_of(file)).filter(|_| has_extension(file, decode::EXTENSIONS))?;
    Some((if name.is_empty() { stem_of(file.parent()?) } else { name }, map))
}

#[test]
fn a_picture_is_a_preview_only_beside_the_scan_that_it_is_named_after() {
    let files = ["a/brick_diff.jpg", "a/brick.png", "b/brick wall.png"].map(PathBuf::from);
    let scans = ScanFiles::gather(&files, &mut Vec::new());
    assert_eq!(scans.iter().map(|scan| &scan.color).collect::<Vec<_>>(), [&files[0], &files[2]]);
}

#[test]
fn a_mask_gloss_or_height_map_never_becomes_a_scan() {
    let files = [
        "WallHeight.png",
        "gloss_wall.png",
        "wall_mask_02.png",
        "T_Wall_H.png",
        "x_n.png",
        "x_g.png",
    ];
    let mut problems = Vec::new();
    assert!(ScanFiles::gather(&files.map(PathBuf::from), &mut problems).is_empty());
    assert_eq!(problems.len(), 5, "{problems:?}");

    let files = ["T_a_B.png", "T_a_D.png", "damask.png", "x_d.png", "x_n.png"].map(PathBuf::from);
    let scans = ScanFiles::gather(&files, &mut problems);
    let colors: Vec<_> = scans.iter().map(|scan| &scan.color).collect();
    assert_eq!(colors, [&files[2], &files[0], &files[3]]);
    assert_eq!(scans[1].height(), Some(&files[1]));
}
