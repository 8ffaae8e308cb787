//! What the game makes of an assets folder, or of single files. Each is really loaded.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::bakery::Notes;
use super::folder::Folder;
use super::inventory::Inventory;
use super::look_file::LookFile;
use super::painter::Storey;
use super::problem::Problem;
use super::prop::{self, Authored};
use super::scan::{NormalConvention, ScanFiles};
use super::sky::{self, Survey};
use super::surfaces;

/// Large enough to tell a normal map's convention by, and to count storeys in.
const SIZE: usize = 256;

#[derive(Default)]
pub struct Report {
    pub skies: Vec<(PathBuf, Survey)>,
    pub scans: Vec<ScanReport>,
    pub props: Vec<PropReport>,
    pub problems: Vec<Problem>,
}

pub struct ScanReport {
    pub files: ScanFiles,
    pub convention: Option<NormalConvention>,
    /// In metres.
    pub width: f32,
    /// Whether the width was guessed from its role and its name.
    pub width_is_guessed: bool,
}

pub struct PropReport {
    pub file: PathBuf,
    pub authored: Authored,
    /// Its longest side in the city (m).
    pub size: f32,
}

impl Report {
    /// An assets folder, any other folder or zip, or one file.
    pub fn add(&mut self, path: &Path, storey: Storey) {
        let inventory = Inventory::of_path(path, &mut self.problems);
        self.add_inventory(&Folder::at(path), inventory, storey);
    }

    pub fn add_folder(&mut self, folder: &Folder, storey: Storey) {
        let inventory = Inventory::of_folder(folder, &mut self.problems);
        self.add_inventory(folder, inventory, storey);
    }

    fn add_inventory(&mut self, folder: &Folder, inventory: Inventory, storey: Storey) {
        LookFile::read(folder, &inventory, &mut self.problems);
        surfaces::within_capacity(&inventory.scans, &mut self.problems);
        for file in inventory.skies {
            let survey = self.attempt(&file, |notes| sky::survey(&file, notes));
            self.skies.extend(survey.map(|survey| (file, survey)));
        }
        for (role, files) in inventory.scans {
            let loaded =
                self.attempt(&files.color, |notes| files.load(role, SIZE, storey.floor, notes));
            self.scans.extend(loaded.map(|(scan, found)| ScanReport {
                files,
                convention: found.convention,
                width: scan.size.x,
                width_is_guessed: found.width_is_guessed,
            }));
        }
        for (_, file) in inventory.props {
            let loaded = self.attempt(&file, |notes| prop::load(&file, SIZE, notes));
            self.props.extend(loaded.map(|model| PropReport {
                file,
                authored: model.authored,
                size: model.size.max_element(),
            }));
        }
    }

    fn attempt<T>(&mut self, file: &Path, load: impl FnOnce(&mut Notes) -> Result<T>) -> Option<T> {
        let mut notes = Notes::new();
        let loaded = Problem::or_default(load(&mut notes).map(Some), file, &mut self.problems)?;
        self.problems.extend(notes.iter().map(|note| Problem::warning(file, note)));
        Some(loaded)
    }
}
