//! What the game makes of an assets folder, or of single files.

use std::path::{Path, PathBuf};

use anyhow::anyhow;

use super::folder::{files_under, has_extension};
use super::sky::{self, Survey};
use super::{Folder, Problem, Role, ScanFiles, Storey};
use crate::files;

#[derive(Default)]
pub struct Report {
    pub skies: Vec<(PathBuf, Survey)>,
    pub scans: Vec<ScanFiles>,
    pub problems: Vec<Problem>,
}

impl Report {
    pub fn add_folder(&mut self, folder: &Folder, storey: Storey) {
        folder.skies().iter().for_each(|file| self.add_sky(file));
        for role in Role::ALL {
            self.add_scans(&folder.files_in(role.name()), role, storey);
        }
    }

    /// An assets folder, a folder of loose skies and scans, or one file.
    pub fn add_path(&mut self, path: &Path, storey: Storey) {
        let folder = if path.is_dir() {
            Folder::open(path)
        } else {
            files::open(path).map(|_| Folder::default())
        };
        let loose = match folder {
            Err(error) => return self.problems.push(Problem::error(path, &error)),
            Ok(folder) if !folder.is_empty() => return self.add_folder(&folder, storey),
            Ok(_) if path.is_dir() => files_under(path),
            Ok(_) => ScanFiles::beside(path),
        };
        let found = self.skies.len() + self.scans.len() + self.problems.len();
        let is_sky = |file: &PathBuf| {
            has_extension(file, &["hdr", "exr"]) && ScanFiles::name_of(file).is_none()
        };
        let (skies, maps): (Vec<_>, Vec<_>) = loose.into_iter().partition(is_sky);
        skies.iter().for_each(|file| self.add_sky(file));
        self.add_scans(&maps, Role::Facade, storey);
        if found == self.skies.len() + self.scans.len() + self.problems.len() {
            let error = anyhow!(
                "{}: no .hdr or .exr sky, and no map of a scan; name one, or an assets folder",
                path.display()
            );
            self.problems.push(Problem::error(path, &error));
        }
    }

    fn add_sky(&mut self, file: &Path) {
        match sky::survey(file, &mut self.problems) {
            Ok(survey) => self.skies.push((file.to_owned(), survey)),
            Err(error) => self.problems.push(Problem::error(file, &error)),
        }
    }

    fn add_scans(&mut self, files: &[PathBuf], role: Role, storey: Storey) {
        for scan in ScanFiles::gather(files, &mut self.problems) {
            match scan.load(role, 64, storey.floor) {
                Ok(_) => self.scans.push(scan),
                Err(error) => self.problems.push(Problem::error(&scan.color, &error)),
            }
        }
    }
}
