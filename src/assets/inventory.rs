//! Sorts files into skies, scans and props by their names and folders. It decodes no pixels.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::anyhow;

use super::credit::Credit;
use super::folder::{AssetFolder, files_under, is_an_assets_folder};
use super::panoramas::{has_panorama_shape, is_copy_of_any, is_high_range, panoramas};
use super::problem::Problem;
use super::role::Role;
use super::scan::ScanFiles;
use super::{overrides, prop, unreadable};
use crate::files::{self, has_extension};

#[derive(Clone, Default)]
pub struct Inventory {
    pub skies: Vec<PathBuf>,
    pub scans: Vec<(Role, ScanFiles)>,
    pub props: Vec<(Role, PathBuf)>,
}

impl Inventory {
    pub fn of_folder(folder: &AssetFolder, problems: &mut Vec<Problem>) -> Self {
        let Some(root) = folder.root() else { return Self::default() };
        let mut by_role: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for file in files_under(root, problems) {
            by_role.entry(file.strip_prefix(root).ok().and_then(Role::of)).or_default().push(file);
        }
        let in_roles =
            by_role.iter().filter(|(role, _)| role.is_some()).flat_map(|(_, found)| found);
        let overrides: Vec<PathBuf> = in_roles.filter(|file| is_override(file)).cloned().collect();
        let mut inventory = Self::default();
        for (role, found) in by_role {
            problems.extend(
                role.map(|role| unreadable::warnings(Some(role), &found)).unwrap_or_default(),
            );
            match role {
                None => problems.extend(found.iter().find(|file| is_asset(file)).map(|stray| {
                    Problem::warning(stray, "it is in no folder that the game reads; move it into sky, facade, road, pavement, roof, metal, props/roof, props/street or props/placed")
                })),
                Some(Role::Sky) => inventory.skies = panoramas(&found),
                Some(role) if Role::PROPS.contains(&role) => inventory.add_props(role, &found, problems),
                Some(role) => inventory.add_scans(role, &found, problems),
            }
        }
        inventory.warn_of_unused(&overrides, problems);
        inventory
    }

    /// Lists an assets folder, or any other folder, zip or file. A scan outside every role's folder
    /// is taken for a facade.
    pub fn of_path(path: &Path, problems: &mut Vec<Problem>) -> Self {
        if is_an_assets_folder(path) {
            return Self::of_folder(&AssetFolder::at(path), problems);
        }
        let problems_before = problems.len();
        let inventory = match path.is_dir()
            || Problem::or_default(files::open(path).map(|_| true), path, problems)
        {
            true if ScanFiles::is_map(path) => Self::of_loose(ScanFiles::beside(path), problems),
            true => Self::of_loose(files_under(path, problems), problems),
            false => Self::default(),
        };
        if inventory.is_empty() && problems.len() == problems_before {
            let cause = "no sky (a 2:1 panorama), map of a scan or model (.gltf, .glb); name one, or an assets folder";
            problems.push(Problem::error(path, &anyhow!("{}: {cause}", path.display())));
        }
        inventory
    }

    pub fn is_empty(&self) -> bool {
        self.skies.is_empty() && self.scans.is_empty() && self.props.is_empty()
    }

    /// Finds the sky whose file is called `name`, with or without the extension.
    pub fn sky(&self, name: &Path) -> Option<&PathBuf> {
        self.skies
            .iter()
            .find(|file| [file.file_stem(), file.file_name()].contains(&Some(name.as_os_str())))
    }

    /// Returns the override file of each asset that has one.
    pub(super) fn overrides(&self) -> Vec<PathBuf> {
        let skies = self.skies.iter().map(|file| overrides::of_sky(file));
        let scans = self.scans.iter().map(|(_, scan)| scan.override_file());
        let props = self.props.iter().map(|(_, file)| overrides::of_prop(file));
        skies.chain(scans).chain(props).flatten().collect()
    }

    /// Copies the entries that `older` found in `zip`. This keeps a zip's assets while the zip is
    /// broken or half written.
    pub(super) fn keep_from(&mut self, older: &Self, zip: &Path) {
        self.skies.extend(older.skies.iter().filter(|file| file.starts_with(zip)).cloned());
        self.scans
            .extend(older.scans.iter().filter(|(_, scan)| scan.color.starts_with(zip)).cloned());
        self.props.extend(older.props.iter().filter(|(_, file)| file.starts_with(zip)).cloned());
        self.skies.sort_by_key(|file| (!is_high_range(file), file.clone()));
        self.scans.sort_by(|a, b| (a.0, &a.1.name).cmp(&(b.0, &b.1.name)));
        self.props.sort();
    }

    /// Sorts files that are not in an assets folder, so that only their names say what they are.
    fn of_loose(found: Vec<PathBuf>, problems: &mut Vec<Problem>) -> Self {
        // Pictures in or below a model's folder are taken for that model's textures.
        let model_folders: Vec<PathBuf> = found
            .iter()
            .filter(|file| prop::is_model(file))
            .filter_map(|file| Some(file.parent()?.to_owned()))
            .collect();
        let (models, rest): (Vec<_>, Vec<_>) = found.into_iter().partition(|file| {
            model_folders.iter().any(|folder| file.starts_with(folder))
                && !has_extension(file, &["hdr"])
        });
        problems.extend(unreadable::warnings(None, &rest));
        // Beside a scan's maps, a picture of any shape is its preview or its colour map.
        let has_maps = rest.iter().any(|file| ScanFiles::is_map(file));
        let is_panorama = |file: &PathBuf| match is_high_range(file) {
            true => !ScanFiles::is_map(file),
            false => !has_maps && has_panorama_shape(file),
        };
        let skies =
            panoramas(&rest.iter().filter(|file| is_panorama(file)).cloned().collect::<Vec<_>>());
        let rest: Vec<PathBuf> = rest
            .into_iter()
            .filter(|file| !skies.contains(file) && !is_copy_of_any(file, &skies))
            .collect();
        let mut inventory = Self { skies, ..Self::default() };
        inventory.add_props(Role::RoofProp, &models, problems);
        inventory.add_scans(Role::Facade, &rest, problems);
        // A scan often comes with a preview scene, which must not become a prop.
        if inventory.scans.is_empty() {
            inventory.add_props(Role::RoofProp, &rest, problems);
        }
        for (role, scan) in &mut inventory.scans {
            let file = std::path::absolute(&scan.color).unwrap_or_default();
            *role = Role::enclosing(&file, &Role::SCANS).map_or(*role, |(role, _)| role);
        }
        inventory
    }

    fn warn_of_unused(&self, overrides: &[PathBuf], problems: &mut Vec<Problem>) {
        let used = if overrides.is_empty() { Vec::new() } else { self.overrides() };
        problems.extend(overrides.iter().filter(|file| !used.contains(file)).map(|file| {
            Problem::warning(
                file,
                "no asset takes these overrides; name them after one, and put them beside it",
            )
        }));
    }

    fn add_scans(&mut self, role: Role, found: &[PathBuf], problems: &mut Vec<Problem>) {
        self.scans.extend(ScanFiles::gather(found, problems).into_iter().map(|scan| (role, scan)));
    }

    fn add_props(&mut self, role: Role, found: &[PathBuf], problems: &mut Vec<Problem>) {
        let models: Vec<&PathBuf> = found.iter().filter(|file| prop::is_model(file)).collect();
        // A kit has each model in several formats, so a format that cannot be read is an error only
        // if there is no glTF of the same name.
        let lacks_gltf =
            |file: &&PathBuf| models.iter().all(|model| model.file_stem() != file.file_stem());
        problems.extend(
            found.iter().filter(lacks_gltf).filter_map(|file| {
                Some(Problem::error(file, &prop::unsupported_format_error(file)?))
            }),
        );
        self.props.extend(models.into_iter().map(|file| (role, file.clone())));
    }
}

fn is_asset(file: &Path) -> bool {
    prop::is_model(file) || ScanFiles::is_map(file) || is_high_range(file)
}

fn is_override(file: &Path) -> bool {
    has_extension(file, &["toml"]) && !file.ends_with(Credit::FILE)
}
