//! What is kept on disk for one city. Every run and every find is a file of its own that is never
//! rewritten, so there is nothing to lock, and a failed save can spoil nothing older.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::Result;

use super::{Board, Entry, Header, Run};
use crate::city::CityId;
use crate::files;

#[derive(Clone)]
pub struct Store {
    /// Either is `None` for a user with no home folder.
    data: Option<PathBuf>,
    cache: Option<PathBuf>,
    city: CityId,
}

impl Store {
    pub fn new(city: CityId) -> Self {
        Self::within(files::data_folder(), files::cache_folder(), city)
    }

    pub fn within(data: Option<PathBuf>, cache: Option<PathBuf>, city: CityId) -> Self {
        Self { data, cache, city }
    }

    /// The runs that can be read, and what is wrong with the others.
    pub fn board(&self) -> (Board, Vec<String>) {
        let (mut board, mut problems) = (Board::new(self.city.edition), Vec::new());
        let paths = match entries(self.runs()) {
            Ok(paths) => paths,
            Err(error) => return (board, vec![format!("{error:#}")]),
        };
        for path in paths.into_iter().filter(|path| files::has_extension(path, &["run"])) {
            match Header::read(&path) {
                Ok(header)
                    if (header.seed, header.blocks) == (self.city.seed, self.city.blocks) =>
                {
                    board.add(Entry { path, header })
                }
                Ok(_) => problems.push(format!(
                    "{}: this run is of another city; it is left as it is",
                    path.display()
                )),
                Err(error) => problems.push(format!("{error:#}. It is left as it is")),
            }
        }
        (board, problems)
    }

    pub fn save(&self, run: &Run) -> Result<Entry> {
        let moment = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros();
        let maker = (std::process::id(), std::thread::current().id());
        let unique = RandomState::new().hash_one((moment, maker));
        let name = format!(
            "course{:02}-{:07}ms-{unique:016x}.run",
            run.header.course,
            run.header.milliseconds()
        );
        let path = made(self.runs())?.join(name);
        run.write(&path)?;
        Ok(Entry { path, header: run.header.clone() })
    }

    /// The numbers, from 0, of what has been found.
    pub fn finds(&self) -> Vec<usize> {
        entries(self.finds_folder())
            .iter()
            .flatten()
            .filter_map(|path| path.file_name()?.to_str()?.parse().ok())
            .collect()
    }

    pub fn save_find(&self, find: usize) -> Result<()> {
        files::write_atomically(&made(self.finds_folder())?.join(find.to_string()), &[])
    }

    /// The autopilot's run of a course. One that is missing or damaged is simply flown again.
    pub fn cached(&self, course: usize, pilot_version: u32) -> Option<Run> {
        Run::read(&self.cache.as_ref()?.join(self.cache_name(course, pilot_version))).ok()
    }

    pub fn cache(&self, run: &Run, pilot_version: u32) -> Result<()> {
        run.write(
            &made(self.cache.clone())?.join(self.cache_name(run.header.course - 1, pilot_version)),
        )
    }

    fn city_name(&self) -> String {
        format!("{}-{}", self.city.seed, self.city.blocks)
    }

    /// The runs of every edition share a folder.
    fn runs(&self) -> Option<PathBuf> {
        Some(self.data.as_ref()?.join("runs").join(self.city_name()))
    }

    /// In another layout, the same numbers would be other places.
    fn finds_folder(&self) -> Option<PathBuf> {
        let layout = self.city.edition.layout().finds_version;
        Some(self.data.as_ref()?.join("finds").join(format!("{}-layout{layout}", self.city_name())))
    }

    fn cache_name(&self, course: usize, pilot_version: u32) -> String {
        let edition = self.city.edition;
        let (rules, layout) = (edition.rules_version(), edition.layout().version);
        format!(
            "{}-course{:02}-v{rules}.{layout}.{pilot_version}.run",
            self.city_name(),
            course + 1
        )
    }
}

fn made(folder: Option<PathBuf>) -> Result<PathBuf> {
    let folder = files::at_home(folder)?;
    files::make_folder(&folder)?;
    Ok(folder)
}

fn entries(folder: Option<PathBuf>) -> Result<Vec<PathBuf>> {
    folder.as_deref().map_or(Ok(Vec::new()), files::entries)
}
