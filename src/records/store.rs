//! The files that are kept for one city: runs, finds, and cached autopilot runs and verdicts.
//!
//! Every run and every find is a file of its own that is never rewritten, so there is nothing to
//! lock, and a failed save cannot damage an older one.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Board, Fingerprint, Header, Medal, Proof, Run, Verdict, verdict_cache, verify};
use crate::city::{City, CityId, Slot};
use crate::files;

/// Every draft that the editor proves is a new course, so the cached runs of players' courses are
/// held to this size. It is room for about a thousand courses.
pub(super) const MAX_CUSTOM_CACHE_BYTES: u64 = 48 << 20;
/// The word that marks the files about a player's course.
const CUSTOM: &str = "custom";

#[derive(Clone)]
pub struct Store {
    /// The data and cache folders are `None` for a user with no home folder.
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

    /// Reads the board of stored runs, and a message for each file that could not be read.
    /// Runs that have never been verified are listed as pending.
    pub fn board(&self) -> (Board, Vec<String>) {
        let verdicts = self.cache.as_ref().map(|cache| cache.join(self.verdicts_name()));
        let verdicts = verdicts.as_deref().map(verdict_cache::read).unwrap_or_default();
        let (mut runs, mut problems) = (Vec::new(), Vec::new());
        let paths = entries(self.runs_folder()).unwrap_or_else(|error| {
            problems.push(format!("{error:#}"));
            Vec::new()
        });
        for path in paths.into_iter().filter(|path| files::has_extension(path, &["run"])) {
            match Header::read(&path) {
                Ok((header, fingerprint))
                    if (header.seed, header.blocks) == (self.city.seed, self.city.blocks) =>
                {
                    let known = verdicts.get(&fingerprint).copied();
                    runs.push((path, header, known.unwrap_or(Proof::Pending(fingerprint))));
                }
                Ok(_) => problems.push(format!(
                    "{}: this run is of another city; it is left as it is",
                    path.display()
                )),
                Err(error) => problems.push(format!("{error:#}. It is left as it is")),
            }
        }
        (Board::new(self.city.edition, runs), problems)
    }

    /// Replays the run at `path`, caches the verdict, and returns whether the run holds. A file that
    /// has gone or changed since the board was read does not hold, and nothing is cached for it.
    pub fn verify(&self, path: &Path, fingerprint: Fingerprint, city: &City) -> bool {
        let bytes = Run::read_bytes(path).ok();
        let Some(bytes) = bytes.filter(|bytes| Fingerprint::of(bytes) == fingerprint) else {
            return false;
        };
        let holds = Run::decode(&bytes).is_ok_and(|run| verify(&run, city) == Verdict::Holds);
        self.cache_verdict(fingerprint, holds);
        holds
    }

    /// Saves a run that the game has just recorded, and which therefore holds. Returns its path.
    pub fn save(&self, run: &Run) -> Result<PathBuf> {
        let (course, time) = (file_stem(run.header.course_id().slot), run.header.milliseconds());
        let name = format!("{course}-{time:07}ms-{:016x}.run", rand::random::<u64>());
        let (path, bytes) = (create_folder(self.runs_folder())?.join(name), run.encode()?);
        files::write_atomically(&path, &bytes)?;
        self.cache_verdict(Fingerprint::of(&bytes), true);
        Ok(path)
    }

    /// The headers of the stored runs of the city's daily course. They are taken on trust.
    pub fn daily_runs(&self) -> impl Iterator<Item = Header> + use<> {
        let paths = entries(self.runs_folder()).unwrap_or_default().into_iter();
        let paths = paths.filter(|path| files::name_of(path).starts_with(&file_stem(Slot::Daily)));
        paths.filter_map(|path| Header::read(&path).ok()).map(|(header, _)| header)
    }

    /// The numbers, from 0, of the finds that the player has collected.
    pub fn finds(&self) -> Vec<usize> {
        entries(self.finds_folder())
            .iter()
            .flatten()
            .filter_map(|path| path.file_name()?.to_str()?.parse().ok())
            .collect()
    }

    pub fn save_find(&self, find: usize) -> Result<()> {
        files::write_atomically(&create_folder(self.finds_folder())?.join(find.to_string()), &[])
    }

    /// The autopilot's cached run of a course. `None` if it is missing or damaged.
    pub fn cached(&self, course: Slot, pilot_version: u32) -> Option<Run> {
        Run::read(&self.cache.as_ref()?.join(self.cache_name(course, pilot_version))).ok()
    }

    pub fn cache(&self, run: &Run, pilot_version: u32) -> Result<()> {
        let (folder, course) = (create_folder(self.cache.clone())?, run.header.course_id().slot);
        run.write(&folder.join(self.cache_name(course, pilot_version)))?;
        let is_custom = |path: &Path| {
            files::name_of(path).contains(CUSTOM) && files::has_extension(path, &["run"])
        };
        files::remove_oldest(&folder, MAX_CUSTOM_CACHE_BYTES, is_custom);
        Ok(())
    }

    /// The cached run of the pilot that stands for `medal` on a course.
    pub fn cached_medal_run(&self, course: Slot, medal: Medal, pilot_version: u32) -> Option<Run> {
        Run::read(&self.cache.as_ref()?.join(self.medal_run_name(course, medal, pilot_version)))
            .ok()
    }

    pub fn cache_medal_run(&self, run: &Run, medal: Medal, pilot_version: u32) -> Result<()> {
        let name = self.medal_run_name(run.header.course_id().slot, medal, pilot_version);
        run.write(&create_folder(self.cache.clone())?.join(name))
    }

    fn medal_run_name(&self, course: Slot, medal: Medal, pilot_version: u32) -> String {
        format!("{}-{}", medal.name().to_lowercase(), self.cache_name(course, pilot_version))
    }

    fn cache_verdict(&self, fingerprint: Fingerprint, holds: bool) {
        // A verdict that cannot be cached only costs another replay at the next launch.
        if let Ok(cache) = create_folder(self.cache.clone()) {
            let _ = verdict_cache::append(&cache.join(self.verdicts_name()), fingerprint, holds);
        }
    }

    fn verdicts_name(&self) -> String {
        format!("{}-{}.verdicts", self.city_name(), self.versions())
    }

    /// The versions of the rules and of the layout, on which every cached file depends.
    fn versions(&self) -> String {
        let edition = self.city.edition;
        format!("v{}.{}", edition.rules_version(), edition.layout().version)
    }

    fn city_name(&self) -> String {
        format!("{}-{}", self.city.seed, self.city.blocks)
    }

    /// The runs of every edition share a folder.
    pub fn runs_folder(&self) -> Option<PathBuf> {
        Some(self.data.as_ref()?.join("runs").join(self.city_name()))
    }

    /// The folder names the layout, because in another layout the same numbers are other places.
    fn finds_folder(&self) -> Option<PathBuf> {
        let layout = self.city.edition.layout().finds_version;
        Some(self.data.as_ref()?.join("finds").join(format!("{}-layout{layout}", self.city_name())))
    }

    fn cache_name(&self, course: Slot, pilot_version: u32) -> String {
        let (city, course, versions) = (self.city_name(), file_stem(course), self.versions());
        format!("{city}-{course}-{versions}.{pilot_version}.run")
    }
}

/// The part of a file's name that says which course it is about.
fn file_stem(slot: Slot) -> String {
    match slot {
        Slot::Numbered(_) => format!("course{slot:02}"),
        Slot::Daily => slot.to_string(),
        Slot::Custom(_) => format!("{CUSTOM}-{slot}"),
    }
}

fn create_folder(folder: Option<PathBuf>) -> Result<PathBuf> {
    let folder = files::require_home(folder)?;
    files::make_folder(&folder)?;
    Ok(folder)
}

fn entries(folder: Option<PathBuf>) -> Result<Vec<PathBuf>> {
    folder.as_deref().map_or(Ok(Vec::new()), files::entries)
}
