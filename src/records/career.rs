//! What belongs to the player in every city, and progress.toml, which keeps it.
//!
//! Everything in a career only grows, so a save merges with what is on disk. Two copies of the game
//! therefore never undo each other's progress.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use toml_edit::DocumentMut;

use super::Medal;
use crate::city::{CityId, course_count};
use crate::edition::Edition;
use crate::files::{self, TomlFile};

const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Career {
    version: u32,
    /// The keys of the drills that have been passed.
    drills: BTreeSet<String>,
    /// The best medal of each numbered course in any city. The runs prove these too, but only once
    /// their city's medals have been timed, which takes minutes.
    medals: BTreeMap<String, Medal>,
    /// The best style score in each city.
    style: BTreeMap<String, u32>,
}

#[derive(Clone)]
pub struct CareerFile(Option<PathBuf>);

impl Career {
    pub fn has_passed(&self, drill: &str) -> bool {
        self.drills.contains(drill)
    }

    pub fn pass(&mut self, drill: &str) {
        self.drills.insert(drill.into());
    }

    /// `course` is counted from 0.
    pub fn medal(&self, edition: Edition, course: usize) -> Option<Medal> {
        self.medals.get(&course_key(edition, course)).copied()
    }

    pub fn award(&mut self, edition: Edition, course: usize, medal: Medal) {
        self.raise_medal(course_key(edition, course), medal);
    }

    /// A course has four medals to win, and each includes those below it.
    pub fn medal_total(&self, edition: Edition) -> usize {
        let medals = (0..course_count(edition)).filter_map(|course| self.medal(edition, course));
        medals.map(|medal| usize::from(medal.rank()) + 1).sum()
    }

    pub fn best_style(&self, city: CityId) -> u32 {
        self.style.get(&city_key(city)).copied().unwrap_or(0)
    }

    pub fn best_style_anywhere(&self) -> u32 {
        self.style.values().copied().max().unwrap_or(0)
    }

    pub fn score_style(&mut self, city: CityId, score: u32) {
        self.raise_style(city_key(city), score);
    }

    /// Adds all that `other` holds.
    pub fn merge(&mut self, other: Self) {
        self.drills.extend(other.drills);
        other.medals.into_iter().for_each(|(course, medal)| self.raise_medal(course, medal));
        other.style.into_iter().for_each(|(city, score)| self.raise_style(city, score));
    }

    fn raise_medal(&mut self, course: String, medal: Medal) {
        let best = self.medals.entry(course).or_insert(medal);
        *best = std::cmp::max_by_key(*best, medal, |medal| medal.rank());
    }

    fn raise_style(&mut self, city: String, score: u32) {
        let best = self.style.entry(city).or_default();
        *best = score.max(*best);
    }
}

impl CareerFile {
    pub fn within(data_folder: Option<&Path>) -> Self {
        Self(data_folder.map(|folder| folder.join("progress.toml")))
    }

    /// Returns as much of the career as can be read, and a message for each line that cannot.
    pub fn load(&self) -> (Career, Vec<String>) {
        files::salvage_stored(self.0.as_deref(), |it: &Career| it.version > FORMAT_VERSION)
    }

    /// Adds `career` to what is stored. A file that cannot be read whole is never overwritten.
    pub fn save(&self, career: Career) -> Result<()> {
        let path = files::require_home(self.0.as_ref())?;
        path.parent().map_or(Ok(()), files::make_folder)?;
        // The lock is on another file, because a save replaces this one. The system frees the lock
        // when the process dies.
        let lock_path = path.with_file_name(".progress.lock");
        let lock = File::create(&lock_path).and_then(|file| file.lock().map(|()| file));
        let _lock = lock.map_err(|error| files::describe_io_error(&lock_path, &error))?;

        let (mut merged, problems) = self.load();
        ensure!(
            merged.version <= FORMAT_VERSION,
            "{} is from a newer version of Grapnel, so it is left as it is; update the game",
            path.display()
        );
        ensure!(
            problems.is_empty(),
            "{} has something in it that this version cannot read, so it is left as it is; mend that line",
            path.display()
        );
        merged.merge(career);
        // Editing the old text keeps any comments in it.
        let mut document = match path.exists() {
            true => TomlFile::read(path)?.editable_text()?.parse()?,
            false => DocumentMut::new(),
        };
        files::set_in_toml(document.as_item_mut(), "version", i64::from(FORMAT_VERSION).into());
        files::set_in_toml(document.as_item_mut(), "drills", merged.drills.iter().collect());
        for (course, medal) in &merged.medals {
            let table = document["medals"].or_insert(toml_edit::table());
            files::set_in_toml(table, course, medal.name().to_lowercase().into());
        }
        for (city, &score) in &merged.style {
            let table = document["style"].or_insert(toml_edit::table());
            files::set_in_toml(table, city, i64::from(score).into());
        }
        files::write_atomically(path, document.to_string().as_bytes())
    }
}

fn course_key(edition: Edition, course: usize) -> String {
    format!("edition{edition}-course{:02}", course + 1)
}

fn city_key(CityId { seed, blocks, edition }: CityId) -> String {
    format!("edition{edition}-{seed}-{blocks}")
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    use super::*;

    const SAMPLE: &str = include_str!("../../tests/samples/v2/progress.toml");
    const CITY: CityId = CityId { seed: 35, blocks: 16, edition: Edition::Second };

    fn home_with(text: &str) -> (tempfile::TempDir, CareerFile) {
        let home = tempfile::tempdir().unwrap();
        std::fs::write(home.path().join("progress.toml"), text).unwrap();
        let file = CareerFile::within(Some(home.path()));
        (home, file)
    }

    fn with_style(score: u32) -> Career {
        let mut career = Career::default();
        career.score_style(CITY, score);
        career
    }

    fn assert_holds_the_sample(career: &Career) {
        assert!(career.has_passed("swing") && career.has_passed("wall_kick"));
        assert_eq!(Edition::ALL.map(|edition| career.medal_total(edition)), [2, 8]);
        assert_eq!(career.best_style(CityId { seed: u64::MAX, blocks: 4, ..CITY }), 900);
    }

    #[test]
    fn the_frozen_sample_opens_however_it_was_saved() {
        for text in [SAMPLE.into(), format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n"))] {
            let (career, problems) = home_with(&text).1.load();
            assert_holds_the_sample(&career);
            assert!(problems.is_empty() && career.best_style(CITY) == 12_400);
        }
    }

    #[test]
    fn a_save_only_ever_adds_and_keeps_comments() {
        let (home, file) = home_with(&format!("# Mine\n{SAMPLE}"));
        let mut other_copy = with_style(5);
        other_copy.award(Edition::Second, 0, Medal::Bronze);
        other_copy.pass("reel");
        file.save(other_copy).unwrap();
        let (career, _) = file.load();
        assert_holds_the_sample(&career);
        assert!(career.has_passed("reel") && career.best_style(CITY) == 12_400);
        assert!(
            files::read_text(&home.path().join("progress.toml")).unwrap().starts_with("# Mine")
        );
    }

    #[test]
    fn a_damaged_or_newer_file_is_used_as_far_as_it_goes_and_never_overwritten() {
        for (right, wrong, words) in
            [("12400", "lots", "line 11"), ("version = 1", "version = 2\nhats = 3", "newer")]
        {
            let text = SAMPLE.replace(right, wrong);
            let (home, file) = home_with(&text);
            let (career, problems) = file.load();
            assert_holds_the_sample(&career);
            assert!(
                problems[0].contains("progress.toml") && problems[0].contains(words),
                "{problems:?}"
            );
            assert!(file.save(with_style(99_999)).is_err());
            assert_eq!(std::fs::read_to_string(home.path().join("progress.toml")).unwrap(), text);
        }
    }

    /// The test starts itself again as a process that saves for ever, and kills that at random moments.
    #[test]
    fn a_kill_during_a_save_loses_nothing_older() {
        const HOME: &str = "GRAPNEL_SAVING_HOME";
        if let Some(home) = std::env::var_os(HOME) {
            let file = CareerFile::within(Some(home.as_ref()));
            for score in file.load().0.best_style(CITY).. {
                file.save(with_style(score)).unwrap();
                println!("saved {score}");
            }
        }
        let (home, file) = home_with(SAMPLE);
        let mut random = crate::math::Random::new(0, "kills", 0);
        for _ in 0..60 {
            let mut saver = Command::new(std::env::current_exe().unwrap());
            saver.args(["a_kill_during_a_save", "--nocapture"]).env(HOME, home.path());
            let mut saver = saver.stdout(Stdio::piped()).spawn().unwrap();
            let lines = BufReader::new(saver.stdout.take().unwrap()).lines().map_while(Result::ok);
            let mut saved =
                lines.filter_map(|line| line.strip_prefix("saved ")?.parse::<u32>().ok());
            let first = saved.next();
            std::thread::sleep(std::time::Duration::from_micros(random.integer(0, 3000).into()));
            saver.kill().and_then(|()| saver.wait()).unwrap();
            let (career, problems) = file.load();
            assert_holds_the_sample(&career);
            assert!(
                problems.is_empty() && career.best_style(CITY) >= saved.last().or(first).unwrap()
            );
        }
    }
}
