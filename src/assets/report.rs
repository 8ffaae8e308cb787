//! The report of `assets check`: loads every asset as the game would, and records what it found.

use std::path::{Path, PathBuf};

use anyhow::Result;
use strum::VariantArray;

use super::baker::Warnings;
use super::credit::Credit;
use super::folder::{AssetFolder, is_an_assets_folder};
use super::inventory::Inventory;
use super::listing::{Listing, Verdict};
use super::look::Look;
use super::painter::FacadeGrid;
use super::problem::{Problem, Severity};
use super::prop::{self, SourceGeometry};
use super::role::Role;
use super::scan::{NormalConvention, ScanFiles};
use super::sky::{self, SkySummary};
use super::{overrides, surfaces};
use crate::files;

/// Maps are loaded at this size, which is enough to detect a normal map's convention and to count a
/// facade's floors (pixels).
const MAP_SIZE: usize = 256;

#[derive(Default)]
pub struct Report {
    pub skies: Vec<(PathBuf, SkySummary)>,
    pub scans: Vec<ScanReport>,
    pub props: Vec<PropReport>,
    pub files: Listing,
    pub problems: Vec<Problem>,
}

pub struct ScanReport {
    pub files: ScanFiles,
    pub convention: Option<NormalConvention>,
    /// The real width of one tile (m).
    pub width: f32,
    /// Whether the width was guessed from the scan's role and name.
    pub width_is_guessed: bool,
}

pub struct PropReport {
    pub file: PathBuf,
    pub authored: SourceGeometry,
    /// The prop's longest side as it is drawn in the city (m).
    pub size: f32,
}

impl Report {
    /// Adds the assets at `path`: an assets folder, any other folder or zip, or one file.
    pub fn add(&mut self, path: &Path, grid: FacadeGrid) {
        if is_an_assets_folder(path) {
            return self.add_folder(&AssetFolder::at(path), grid);
        }
        let mut part = Self::default();
        let inventory = Inventory::of_path(path, &mut part.problems);
        part.add_inventory(&inventory, &Look::default(), Some(path), grid);
        part.files.complete(path, false, &inventory, &part.problems);
        if path.is_dir() || files::is_zip(path) {
            part.warn_of_loose_download(path);
        }
        self.append(part);
    }

    pub fn add_folder(&mut self, folder: &AssetFolder, grid: FacadeGrid) {
        let Some(root) = folder.root() else { return };
        let mut part = Self::default();
        let inventory = Inventory::of_folder(folder, &mut part.problems);
        let mut look_problems = Vec::new();
        let look = Look::check_all(folder, &inventory, &mut look_problems);
        // A look with only warnings is still used.
        let (errors, warnings): (Vec<_>, Vec<_>) =
            look_problems.into_iter().partition(|problem| problem.severity == Severity::Error);
        part.problems.extend(errors);
        part.add_inventory(&inventory, &look, None, grid);
        part.files.complete(root, true, &inventory, &part.problems);
        part.problems.extend(warnings);
        self.append(part);
    }

    fn append(&mut self, other: Self) {
        self.skies.extend(other.skies);
        self.scans.extend(other.scans);
        self.props.extend(other.props);
        self.files.0.extend(other.files.0);
        self.problems.extend(other.problems);
    }

    /// `download` is the path that was named, if that is not an assets folder.
    fn add_inventory(
        &mut self,
        inventory: &Inventory,
        look: &Look,
        download: Option<&Path>,
        grid: FacadeGrid,
    ) {
        let kept = surfaces::scans_that_fit(&inventory.scans, &look.contents, &mut self.problems);
        inventory.skies.iter().for_each(|file| self.add_sky(file));
        for (role, files) in &inventory.scans {
            let fits = kept.iter().any(|(_, other)| other.color == files.color);
            self.add_scan(*role, files, fits, grid);
        }
        inventory.props.iter().for_each(|(role, file)| self.add_prop(*role, file, download));
    }

    fn add_sky(&mut self, file: &Path) {
        let sidecars = [overrides::of_sky(file), Credit::beside(file)];
        let all: Vec<PathBuf> = sidecars.iter().flatten().cloned().collect();
        let Some(summary) = self.try_load(file, &all, |warnings| sky::summarize(file, warnings))
        else {
            return;
        };
        let name = files::stem_of(file);
        self.files.used(file, format!("the sky `{name}`"));
        self.list_sidecars(sidecars, &name);
        self.skies.push((file.to_owned(), summary));
    }

    fn add_scan(&mut self, role: Role, files: &ScanFiles, fits: bool, grid: FacadeGrid) {
        let (all, name) = (files.files(), &files.name);
        let Some((scan, guesses)) = self.try_load(&files.color, &all, |warnings| {
            files.load(role, MAP_SIZE, grid.floor, warnings)
        }) else {
            return;
        };
        if fits {
            for (map, file) in files.maps() {
                match map {
                    "height" if scan.heights.is_none() => self.files.unused(file, "it is flat"),
                    "emission" if scan.emission.is_none() => self.files.unused(file, "it is black"),
                    _ => self.files.used(file, format!("the {map} map of `{name}`")),
                }
            }
            self.list_sidecars([files.override_file(), Credit::beside(&files.color)], name);
        } else {
            let reason = format!("{} has no room for `{name}`", role.folder());
            all.iter().for_each(|file| self.files.unused(file, &reason));
        }
        self.scans.push(ScanReport {
            files: files.clone(),
            convention: guesses.convention,
            width: scan.size.x,
            width_is_guessed: guesses.width_is_guessed,
        });
    }

    fn add_prop(&mut self, role: Role, file: &Path, download: Option<&Path>) {
        let mut parts = prop::files_within(file, download).unwrap_or_default();
        parts.retain(|part| files::is_file(part));
        let Some(model) = self.try_load(file, &parts, |warnings| {
            prop::load_within(file, download, MAP_SIZE, warnings)
        }) else {
            return;
        };
        let name = prop::name_of(file);
        let when = if role == Role::PlacedProp { ", where a look places it" } else { "" };
        self.files.used(file, format!("the prop `{name}`{when}"));
        for part in parts.iter().filter(|part| *part != file) {
            self.files.used(part, format!("a part of `{name}`"));
        }
        self.list_sidecars([overrides::of_prop(file), Credit::beside(file)], &name);
        let size = model.size.max_element();
        self.props.push(PropReport { file: file.to_owned(), authored: model.authored, size });
    }

    fn list_sidecars(&mut self, sidecars: [Option<PathBuf>; 2], name: &str) {
        for (file, purpose) in sidecars.iter().zip(["overrides", "credits"]) {
            if let Some(file) = file {
                self.files.used(file, format!("the {purpose} of `{name}`"));
            }
        }
    }

    /// Says that `--assets` would use nothing in the folder or zip `path`, though its assets load.
    fn warn_of_loose_download(&mut self, path: &Path) {
        if self.files.0.values().all(|verdict| matches!(verdict, Verdict::Unused(_))) {
            return;
        }
        let is_installed = |file: &Path| {
            let file = std::path::absolute(file).unwrap_or_default();
            Role::enclosing(&file, Role::VARIANTS).is_some()
        };
        let advice = if self.files.0.keys().all(|file| is_installed(file)) {
            "name the assets folder that holds it"
        } else {
            for verdict in self.files.0.values_mut() {
                if let Verdict::Used(purpose) = verdict {
                    *verdict = Verdict::Unused(format!(
                        "it is in no folder that the game reads; in one it would be {purpose}"
                    ));
                }
            }
            "drop it on the game's window, or move it into an assets folder's sky, facade, road, pavement, roof, metal or props/street"
        };
        self.problems.push(Problem::warning(
            path,
            format_args!(
                "it is not an assets folder, so `--assets` would use none of it; {advice}"
            ),
        ));
    }

    /// Runs `load`, and records its warnings or its error as problems with `file`. After an error,
    /// `file` and the asset's other `files` are listed as unused.
    fn try_load<T>(
        &mut self,
        file: &Path,
        files: &[PathBuf],
        load: impl FnOnce(&mut Warnings) -> Result<T>,
    ) -> Option<T> {
        let mut warnings = Warnings::new();
        match load(&mut warnings) {
            Ok(loaded) => {
                self.problems.extend(warnings.iter().map(|it| Problem::warning(file, it)));
                Some(loaded)
            }
            Err(error) => {
                let problem = Problem::error(file, &error);
                self.files.unused(file, problem.cause());
                let reason = format!("its asset was not loaded: {}", problem.message);
                files.iter().for_each(|other| self.files.unused(other, &reason));
                self.problems.push(problem);
                None
            }
        }
    }
}
