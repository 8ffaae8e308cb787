//! The report of `assets check`: loads every asset as the game would, and records what it found.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::baker::Warnings;
use super::folder::AssetFolder;
use super::inventory::Inventory;
use super::look_file::LookFile;
use super::painter::FacadeGrid;
use super::problem::Problem;
use super::prop::{self, SourceGeometry};
use super::scan::{NormalConvention, ScanFiles};
use super::sky::{self, SkySummary};
use super::surfaces;

/// Maps are loaded at this size, which is enough to detect a normal map's convention and to count a
/// facade's floors (pixels).
const MAP_SIZE: usize = 256;

#[derive(Default)]
pub struct Report {
    pub skies: Vec<(PathBuf, SkySummary)>,
    pub scans: Vec<ScanReport>,
    pub props: Vec<PropReport>,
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
        let inventory = Inventory::of_path(path, &mut self.problems);
        self.add_inventory(&AssetFolder::at(path), inventory, grid);
    }

    pub fn add_folder(&mut self, folder: &AssetFolder, grid: FacadeGrid) {
        let inventory = Inventory::of_folder(folder, &mut self.problems);
        self.add_inventory(folder, inventory, grid);
    }

    fn add_inventory(&mut self, folder: &AssetFolder, inventory: Inventory, grid: FacadeGrid) {
        LookFile::read(folder, &inventory, &mut self.problems);
        surfaces::scans_that_fit(&inventory.scans, &mut self.problems);
        for file in inventory.skies {
            let summary = self.try_load(&file, |warnings| sky::summarize(&file, warnings));
            self.skies.extend(summary.map(|summary| (file, summary)));
        }
        for (role, files) in inventory.scans {
            let loaded = self.try_load(&files.color, |warnings| {
                files.load(role, MAP_SIZE, grid.floor, warnings)
            });
            self.scans.extend(loaded.map(|(scan, guesses)| ScanReport {
                files,
                convention: guesses.convention,
                width: scan.size.x,
                width_is_guessed: guesses.width_is_guessed,
            }));
        }
        for (_, file) in inventory.props {
            let loaded = self.try_load(&file, |warnings| prop::load(&file, MAP_SIZE, warnings));
            self.props.extend(loaded.map(|model| PropReport {
                file,
                authored: model.authored,
                size: model.size.max_element(),
            }));
        }
    }

    /// Runs `load`, and records its warnings or its error as problems with `file`.
    fn try_load<T>(
        &mut self,
        file: &Path,
        load: impl FnOnce(&mut Warnings) -> Result<T>,
    ) -> Option<T> {
        let mut warnings = Warnings::new();
        let loaded = Problem::or_default(load(&mut warnings).map(Some), file, &mut self.problems)?;
        self.problems.extend(warnings.iter().map(|warning| Problem::warning(file, warning)));
        Some(loaded)
    }
}
