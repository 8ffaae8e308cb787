//! Sorts a folder's files into scans.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::NormalConvention;
use super::names::{self, Map};
use crate::assets::Problem;
use crate::assets::folder::{files_within, has_extension};

/// The maps of one scan.
pub struct ScanFiles {
    pub name: String,
    pub color: PathBuf,
    pub normal: Option<(PathBuf, NormalConvention)>,
    pub roughness: Option<PathBuf>,
    pub occlusion: Option<PathBuf>,
}

impl ScanFiles {
    /// The scans among `files`. Maps belong together if they share a folder and a name.
    pub fn gather(files: &[PathBuf], problems: &mut Vec<Problem>) -> Vec<Self> {
        let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for file in files {
            if has_extension(file, &["zip"]) {
                problems.push(Problem::warning(file, "zips are not read; unpack it here"));
            } else if let Some((name, map)) = identify(file) {
                groups.entry((name, file.parent())).or_default().push((map, file));
            }
        }
        groups
            .into_iter()
            .filter_map(|((name, _), maps)| Self::assemble(name, &maps, problems))
            .collect()
    }

    /// The name of the scan that `file` is a map of, if it is one.
    pub fn name_of(file: &Path) -> Option<String> {
        identify(file).map(|(name, _)| name)
    }

    /// `file`, and the other maps of its scan.
    pub fn beside(file: &Path) -> Vec<PathBuf> {
        let Some(name) = Self::name_of(file) else { return vec![file.to_owned()] };
        let folder =
            file.parent().filter(|folder| folder != &Path::new("")).unwrap_or(Path::new("."));
        files_within(folder, 0)
            .into_iter()
            .filter(|other| Self::name_of(other).as_ref() == Some(&name))
            .collect()
    }

    /// Where its overrides would be.
    pub fn overrides(&self) -> PathBuf {
        self.color.with_file_name(format!("{}.toml", self.name))
    }

    fn assemble(
        name: String,
        maps: &[(Map, &PathBuf)],
        problems: &mut Vec<Problem>,
    ) -> Option<Self> {
        let find = |wanted: Map| {
            maps.iter().find(|(map, _)| *map == wanted).map(|&(_, file)| file.clone())
        };
        let Some(color) = find(Map::Color) else {
            let cause = format!(
                "`{name}` has no colour map, so it is left out; add its `diff` or `Color` file"
            );
            problems.push(Problem::warning(maps.first()?.1, cause));
            return None;
        };
        let normal = [NormalConvention::Gl, NormalConvention::Dx]
            .into_iter()
            .find_map(|convention| Some((find(Map::Normal(convention))?, convention)));
        let roughness = find(Map::Roughness).or_else(|| find(Map::Packed));
        if normal.is_none() {
            problems
                .push(Problem::warning(&color, "no normal map is beside it, so it is drawn flat"));
        }
        if roughness.is_none() {
            problems.push(Problem::warning(
                &color,
                "no roughness map is beside it, so it is drawn matt",
            ));
        }
        Some(Self {
            name,
            color,
            normal,
            roughness,
            occlusion: find(Map::Occlusion).or_else(|| find(Map::Packed)),
        })
    }
}

fn identify(file: &Path) -> Option<(String, Map)> {
    let stem = file.file_stem().filter(|_| has_extension(file, &["jpg", "jpeg", "png", "exr"]))?;
    names::parse(&stem.to_string_lossy())
}
