//! What the player has done and what there is to beat: one city's runs, finds and medals, and the
//! career that they add to.

mod background_saves;
mod finds;
mod live_career;
mod medal_worker;
pub mod rewards;
mod run_verifier;

use std::sync::Arc;

use background_saves::BackgroundSaves;
use finds::Finds;
use live_career::LiveCareer;
pub use medal_worker::{AceRun, MedalWorker};
use run_verifier::RunVerifier;

use super::feedback::Feedback;
use super::{Folders, GameEvent};
use crate::autopilot::PilotStyle;
use crate::city::{City, CityId, Course, CourseId, Slot, course_count, cups};
use crate::records::{
    Board, Career, CareerFile, DailyRecord, Day, Entry, Header, LastCity, Medal, Proof, Run, Store,
    time,
};
use crate::settings::{Rival, Settings};

pub struct Progress {
    pub board: Board,
    pub finds: Finds,
    /// The same in every city, because the daily has a city of its own.
    pub daily: DailyRecord,
    pub medal_worker: MedalWorker,
    pub career: LiveCareer,
    /// The runs that the player has asked to race, the latest first. They are ghosts until the player
    /// plays another course.
    pub challengers: Vec<Arc<Run>>,
    /// True when a best run or a medal's time is new, so that a medal may have been won.
    has_new_results: bool,
    is_city_remembered: bool,
    verifier: RunVerifier,
    city: Arc<City>,
    folders: Folders,
    store: Store,
}

/// A city's saves, as they were read from disk.
pub struct SavedProgress {
    /// A message for each file that could not be read.
    pub problems: Vec<String>,
    board: Board,
    career: LiveCareer,
    daily: DailyRecord,
    folders: Folders,
    store: Store,
}

impl SavedProgress {
    pub fn read(folders: Folders, city: CityId, career_so_far: Career) -> Self {
        let store = Store::within(folders.data.clone(), folders.cache.clone(), city);
        let daily = DailyRecord::read(folders.data.as_deref(), Day::today());
        let (board, mut problems) = store.board();
        let (career, mistakes) =
            LiveCareer::load(CareerFile::within(folders.data.as_deref()), career_so_far);
        problems.extend(mistakes);
        Self { problems, board, career, daily, folders, store }
    }
}

impl Progress {
    pub fn new(
        city: Arc<City>,
        SavedProgress { board, career, daily, folders, store, .. }: SavedProgress,
    ) -> Self {
        Self {
            verifier: RunVerifier::start(&board, store.clone(), city.clone()),
            finds: Finds::read(city.clone(), store.clone()),
            medal_worker: MedalWorker::new(city.clone(), store.clone()),
            challengers: Vec::new(),
            has_new_results: true,
            career,
            is_city_remembered: false,
            board,
            daily,
            city,
            folders,
            store,
        }
    }

    /// Takes in what the background workers have finished. It never waits for them.
    pub fn poll(&mut self, feedback: &mut Feedback) {
        self.has_new_results |= self.medal_worker.poll();
        self.has_new_results |= self.verifier.poll(&mut self.board, feedback);
        if std::mem::take(&mut self.has_new_results) {
            self.award_medals(feedback);
        }
        self.finds.poll(feedback);
        self.career.poll(feedback);
    }

    /// Adds to the career every medal that the stored runs of this city have won.
    fn award_medals(&mut self, feedback: &mut Feedback) {
        let edition = self.city.id.edition;
        let won = |index: usize| Some((index, self.medal_of(self.best_entry(index)?)?));
        let won: Vec<(usize, Medal)> = (0..course_count(edition)).filter_map(won).collect();
        self.career.update(feedback, |career| {
            won.into_iter().for_each(|(course, medal)| career.award(edition, course, medal))
        });
    }

    /// Asks for a course's proof and medals. Each edit makes a new course, so the autopilot's runs
    /// of a player's other courses are freed, unless a stored run needs one for its medal.
    pub fn request_medals(&mut self, course: &Arc<Course>) {
        self.medal_worker.request(course);
        if matches!(course.id.slot, Slot::Custom(_)) {
            self.medal_worker.forget_runs(|slot| {
                let is_other = matches!(slot, Slot::Custom(_)) && slot != course.id.slot;
                is_other && self.board.entries(slot.first_fit()).is_empty()
            });
        }
    }

    /// A numbered course that has a run, but whose medals have yet to be timed.
    pub fn untimed_course(&self) -> Option<Arc<Course>> {
        let is_untimed = |&index: &usize| {
            self.best_entry(index).is_some()
                && !self.medal_worker.ace_run(Slot::Numbered(index)).is_settled()
        };
        let index = (0..course_count(self.city.id.edition)).find(is_untimed)?;
        self.city.fitted_course(self.offered(Slot::Numbered(index)))
    }

    /// How many more medals it takes to open the cup of a numbered course. 0 if it is open.
    pub fn medals_to_open(&self, index: usize, settings: &Settings) -> usize {
        let cup = self.cup_of(index).filter(|_| !settings.all_cups_open);
        let needed = cup.map_or(0, |cup| rewards::CUP_MEDALS[cup]);
        needed.saturating_sub(self.career.get().medal_total(self.city.id.edition))
    }

    /// The index of each numbered course whose cup is open.
    pub fn open_courses(&self, settings: &Settings) -> impl Iterator<Item = usize> {
        (0..course_count(self.city.id.edition))
            .filter(|&index| self.medals_to_open(index, settings) == 0)
    }

    /// The index of the cup that holds a numbered course.
    pub fn cup_of(&self, index: usize) -> Option<usize> {
        cups(self.city.id.edition).iter().position(|cup| cup.courses.contains(&index))
    }

    /// The best standard run of a numbered course, counted from 0.
    pub fn best_entry(&self, index: usize) -> Option<&Entry> {
        self.board.best(self.offered(Slot::Numbered(index)))
    }

    /// Makes this the city that the game next opens in, unless it is the daily's, which changes.
    pub fn remember_city(&mut self) {
        let seed = self.city.id.seed;
        if !std::mem::replace(&mut self.is_city_remembered, true) && seed != Day::today().seed() {
            // Forgetting the city loses nothing that the player made, so it is worth no warning.
            let _ = LastCity::within(self.folders.data.as_deref()).write(seed);
        }
    }

    /// Whether some stored runs have yet to be verified.
    pub fn is_verifying(&self) -> bool {
        self.verifier.is_busy()
    }

    /// The fit of a built-in course that is on offer: the one that the autopilot has proven, or until
    /// then the one that is most likely.
    pub fn offered(&self, slot: Slot) -> CourseId {
        let proven = self.medal_worker.ace_run(slot).run().map(|run| run.header.course_id());
        proven.unwrap_or_else(|| self.board.latest_fit(slot))
    }

    /// The built-in course to play in `slot`. A run that is being raced keeps its own fit.
    pub fn course(&self, slot: Slot) -> Arc<Course> {
        let raced = self.challengers.first().map(|run| run.header.course_id());
        self.city.course(raced.filter(|id| id.slot == slot).unwrap_or_else(|| self.offered(slot)))
    }

    /// The player's best standard run of a course.
    pub fn best(&self, course: CourseId) -> Option<&Header> {
        self.board.best(course).map(|entry| &entry.header)
    }

    /// The medal that a stored run has won. `None` also while the medals are being timed.
    pub fn medal_of(&self, entry: &Entry) -> Option<Medal> {
        entry.medal(&self.medal_worker.ace_run(entry.header.course_id().slot).run()?.header)
    }

    /// The run whose ghost stands for `rival` on a course.
    pub fn run_of(&self, rival: Rival, course: CourseId) -> Option<Arc<Run>> {
        match rival {
            Rival::Best => Run::read(&self.board.best(course)?.path).ok().map(Arc::new),
            Rival::Autopilot => self
                .medal_worker
                .ace_run(course.slot)
                .run()
                .filter(|run| run.header.fit == course.fit)
                .cloned(),
            Rival::None => None,
        }
    }

    /// The line of text that tells a friend how today's daily went. `None` until it has been finished.
    pub fn daily_result(&self) -> Option<String> {
        let (DailyRecord { day, streak, .. }, best) = (&self.daily, self.daily.best.as_ref()?);
        let store = Store::within(None, self.folders.cache.clone(), day.city());
        let ace_run = store.cached(Slot::Daily, PilotStyle::of(day.city().edition).version);
        let medal = ace_run.and_then(|ace_run| Medal::won(best, &ace_run.header));
        Some(format!(
            "Grapnel daily {}: {}{}{}, day {streak} of my streak",
            day.date(),
            time(best.seconds()),
            best.labels_in_brackets(),
            medal.map(|medal| format!(", {}", medal.name())).unwrap_or_default()
        ))
    }

    /// Saves a run that the player has just finished, and adds it to the board.
    pub fn save(&mut self, run: &Run, feedback: &mut Feedback) {
        match self.store.save(run) {
            Ok(path) => {
                feedback.events.log(GameEvent::Saved {
                    file: path.to_string_lossy().into(),
                    seconds: run.header.seconds(),
                    hash: run.header.hash.clone(),
                });
                self.board.add(path, run.header.clone(), Proof::Holds);
                self.has_new_results = true;
                if run.header.course_id().slot == Slot::Daily {
                    self.daily = DailyRecord::read(self.folders.data.as_deref(), Day::today());
                }
            }
            Err(error) => feedback.warn(error.context("this run was not saved")),
        }
    }
}
