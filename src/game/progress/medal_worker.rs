//! Proves courses with the autopilot and times their medals, on a background task. Play never waits
//! for it. After a numbered course it proves the next one, so that a player who takes them in order
//! is never offered one that has to be fitted again.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};

use crate::autopilot::PilotStyle;
use crate::city::{City, Course, CourseId, Slot, course_count};
use crate::loading::BackgroundTask;
use crate::play::Ghost;
use crate::play::autopilot_run::{self, Cancel};
use crate::records::{Header, Medal, Run, Store};

pub struct MedalWorker {
    ace_runs: BTreeMap<Slot, AceRun>,
    /// The course that was last asked for.
    wanted: Option<Slot>,
    city: Arc<City>,
    store: Store,
    pilot_version: u32,
    /// The number of the latest job. The worker abandons any other.
    latest_job: Arc<AtomicUsize>,
    jobs: Sender<Job>,
    results: Receiver<(Slot, AceRun)>,
}

/// The autopilot's run of a course, whose time is the Ace medal.
#[derive(Clone)]
pub enum AceRun {
    /// The course has not been flown yet.
    Unknown,
    /// The other medals' times are added to the run's header a little later.
    Flown(Arc<Run>),
    /// The autopilot could not reach the ring with this index.
    Unfinished(usize),
}

struct Job {
    number: usize,
    course: Arc<Course>,
    /// The autopilot's run, if only the medals are left to time.
    flown: Option<Arc<Run>>,
    times_medals: bool,
}

impl MedalWorker {
    pub fn new(city: Arc<City>, store: Store) -> Self {
        let ((jobs, inbox), (outbox, results)) = (channel::<Job>(), channel());
        let mut worker = Self {
            ace_runs: BTreeMap::new(),
            wanted: None,
            city: city.clone(),
            store: store.clone(),
            pilot_version: PilotStyle::of(city.id.edition).version,
            latest_job: Arc::default(),
            jobs,
            results,
        };
        let numbered = 0..course_count(city.id.edition);
        numbered
            .clone()
            .map(Slot::Numbered)
            .chain([Slot::Daily])
            .for_each(|it| worker.read_cache(it));

        let latest_job = worker.latest_job.clone();
        // The loop ends when the game drops its channels.
        BackgroundTask::start(move |_| {
            // Fitting the courses now saves the menus from doing it in the middle of a frame.
            numbered.for_each(|index| drop(city.numbered(index)));
            for job in inbox {
                let is_cancelled = || latest_job.load(Ordering::Relaxed) != job.number;
                let report = |ace_run| drop(outbox.send((job.course.id.slot, ace_run)));
                job.run(&city, &store, &is_cancelled, report);
            }
        });
        worker
    }

    /// Makes the worker plan nothing, so that a test leaves no thread running.
    #[cfg(test)]
    pub fn stop(&mut self) {
        self.jobs = channel().0;
    }

    /// Stands in for the worker finishing a course.
    #[cfg(test)]
    pub fn set_ace_run(&mut self, run: Arc<Run>) {
        let (outbox, results) = channel();
        outbox.send((run.header.course_id().slot, AceRun::Flown(run.clone()))).unwrap();
        self.results = results;
        self.ace_runs.insert(run.header.course_id().slot, AceRun::Flown(run));
    }

    /// Asks for a course's proof and medals. It cancels any earlier work, so browsing piles none up.
    pub fn request(&mut self, course: &Arc<Course>) {
        let slot = course.id.slot;
        if self.wanted.replace(slot) == Some(slot) {
            return;
        }
        self.read_cache(slot);
        let number = self.latest_job.load(Ordering::Relaxed) + 1;
        let job = |course, flown, times_medals| Job { number, course, flown, times_medals };
        let own = match self.ace_run(slot) {
            AceRun::Unknown => Some(job(course.clone(), None, true)),
            AceRun::Flown(run) if run.header.medals.is_none() => {
                Some(job(course.clone(), Some(run.clone()), true))
            }
            _ => None,
        };
        let is_unproven = |&next: &usize| {
            next < course_count(self.city.id.edition)
                && self.city.id.edition.layout().has_set_pieces
                && matches!(self.ace_run(Slot::Numbered(next)), AceRun::Unknown)
        };
        let next = slot.number().filter(is_unproven);
        for job in own.into_iter().chain(next.map(|it| job(self.city.numbered(it), None, false))) {
            self.latest_job.store(number, Ordering::Relaxed);
            // If the thread has ended, the course just stays unplanned.
            let _ = self.jobs.send(job);
        }
    }

    /// Frees the runs of some courses. A later request reads them from the cache again.
    pub fn forget_runs(&mut self, is_unneeded: impl Fn(Slot) -> bool) {
        self.ace_runs.retain(|&slot, ace_run| ace_run.run().is_none() || !is_unneeded(slot));
    }

    /// Takes in the worker's results, and returns whether there were any.
    pub fn poll(&mut self) -> bool {
        self.results.try_iter().map(|(slot, run)| self.ace_runs.insert(slot, run)).count() > 0
    }

    /// The ghost that finishes a course in exactly a medal's time, once the medals have been timed.
    /// It follows the Ace's line if no pilot's run is cached.
    pub fn ghost(&self, course: CourseId, medal: Medal) -> Option<Ghost> {
        let ace_run = self.ace_run(course.slot).run().filter(|run| run.header.fit == course.fit)?;
        let (_, time) = Medal::times(&ace_run.header)?.into_iter().find(|it| it.0 == medal)?;
        let own_run = self.store.cached_medal_run(course.slot, medal, self.pilot_version);
        let own_run = own_run.filter(|run| run.header.course_id() == course);
        Some(Ghost::for_medal(medal, time, own_run.map_or(ace_run.clone(), Arc::new)))
    }

    pub fn ace_run(&self, slot: Slot) -> &AceRun {
        self.ace_runs.get(&slot).unwrap_or(&AceRun::Unknown)
    }

    fn read_cache(&mut self, slot: Slot) {
        let cached = || self.store.cached(slot, self.pilot_version);
        let cached = || cached().map_or(AceRun::Unknown, |run| AceRun::Flown(run.into()));
        self.ace_runs.entry(slot).or_insert_with(cached);
    }
}

impl Drop for MedalWorker {
    fn drop(&mut self) {
        self.latest_job.fetch_add(1, Ordering::Relaxed);
    }
}

impl AceRun {
    pub fn run(&self) -> Option<&Arc<Run>> {
        if let Self::Flown(run) = self { Some(run) } else { None }
    }

    /// Whether the worker has nothing more to do for this course.
    pub fn is_settled(&self) -> bool {
        matches!(self, Self::Unfinished(_))
            || self.run().is_some_and(|run| run.header.medals.is_some())
    }

    pub fn medal_for(&self, run: &Header) -> Option<Medal> {
        Medal::won(run, &self.run()?.header)
    }
}

impl Job {
    /// Reports the flight, and then the flight with its medals.
    fn run(&self, city: &City, store: &Store, is_cancelled: Cancel, report: impl Fn(AceRun)) {
        let pilot_version = PilotStyle::of(city.id.edition).version;
        let publish = |run: &Run| {
            // A run that cannot be cached is just planned again at the next launch.
            let _ = store.cache(run, pilot_version);
            report(AceRun::Flown(run.clone().into()));
        };
        let mut run = match &self.flown {
            Some(run) => Run::clone(run),
            None => {
                let (_, flight) = autopilot_run::prove(self.course.clone(), city, is_cancelled);
                match flight.run.inspect(publish) {
                    Some(run) => run,
                    None if is_cancelled() => return,
                    None => return report(AceRun::Unfinished(flight.end.race.first_left)),
                }
            }
        };
        if self.times_medals {
            let course = run.header.course_in(city);
            let medal_runs = autopilot_run::set_medals(&mut run, &course, is_cancelled);
            if !is_cancelled() {
                for (medal, run) in medal_runs {
                    let _ = store.cache_medal_run(&run, medal, pilot_version);
                }
                publish(&run);
            }
        }
    }
}
