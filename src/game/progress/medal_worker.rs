//! Plans the autopilot's runs and times the medals on a background task. Play never waits for it.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use crate::autopilot::{Moves, PilotStyle};
use crate::city::{COURSES, City};
use crate::loading::BackgroundTask;
use crate::play::autopilot_run;
use crate::records::{Header, Medal, Run, Store};
use crate::sim::Tuning;

pub struct MedalWorker {
    ace_runs: Vec<AceRun>,
    /// The course that was last asked for.
    wanted: Option<usize>,
    requests: Sender<usize>,
    results: Receiver<(usize, AceRun)>,
}

/// The autopilot's run of a course, whose time is the Ace medal.
#[derive(Clone)]
pub enum AceRun {
    /// The course has not been flown yet.
    Unknown,
    /// The other medals' times are added to the run's header a little later.
    Flown(Arc<Run>),
    /// The autopilot could not finish the course.
    Unfinished,
}

impl MedalWorker {
    pub fn new(city: Arc<City>, store: Store) -> Self {
        let cached = |course| {
            store
                .cached(course, PilotStyle::of(city.id.edition).version)
                .map_or(AceRun::Unknown, |run| AceRun::Flown(run.into()))
        };
        let ace_runs: Vec<AceRun> = (0..COURSES).map(cached).collect();
        let ((requests, inbox), (outbox, results)) = (channel(), channel());
        let known = ace_runs.clone();
        BackgroundTask::start(move |_| work(&city, &store, known, &inbox, &outbox));
        Self { ace_runs, wanted: None, requests, results }
    }

    /// A worker that plans nothing, so that a test leaves no thread running.
    #[cfg(test)]
    pub fn idle() -> Self {
        Self {
            ace_runs: vec![AceRun::Unknown; COURSES],
            wanted: None,
            requests: channel().0,
            results: channel().1,
        }
    }

    /// Stands in for the worker finishing a course.
    #[cfg(test)]
    pub fn set_ace_run(&mut self, course: usize, run: Arc<Run>) {
        self.ace_runs[course] = AceRun::Flown(run);
    }

    /// Asks for a course's medals. It replaces any earlier request, so browsing piles up no work.
    pub fn request(&mut self, course: usize) {
        if self.wanted.replace(course) != Some(course) {
            // If the thread has ended, the course just stays unplanned.
            let _ = self.requests.send(course);
        }
    }

    pub fn poll(&mut self) {
        for (course, ace_run) in self.results.try_iter() {
            self.ace_runs[course] = ace_run;
        }
    }

    pub fn ace_run(&self, course: usize) -> &AceRun {
        &self.ace_runs[course]
    }
}

impl AceRun {
    pub fn run(&self) -> Option<&Arc<Run>> {
        if let Self::Flown(run) = self { Some(run) } else { None }
    }

    pub fn medal_for(&self, run: &Header) -> Option<Medal> {
        Medal::won(run, &self.run()?.header)
    }
}

/// The worker's loop, which ends when the game drops its channels. A course takes two steps, the
/// flight and then the medals, and a newer request can come between them.
fn work(
    city: &City,
    store: &Store,
    mut ace_runs: Vec<AceRun>,
    inbox: &Receiver<usize>,
    outbox: &Sender<(usize, AceRun)>,
) {
    let mut unfinished = None;
    loop {
        let Some(course) =
            inbox.try_iter().last().or(unfinished.take()).or_else(|| inbox.recv().ok())
        else {
            return;
        };
        ace_runs[course] = match &ace_runs[course] {
            AceRun::Unknown => {
                unfinished = Some(course);
                autopilot_run::fly(city, course, &Tuning::of(city.id.edition), Moves::ALL)
                    .run
                    .map_or(AceRun::Unfinished, |run| AceRun::Flown(run.into()))
            }
            AceRun::Flown(run) if run.header.medals.is_none() => {
                let mut run = Run::clone(run);
                autopilot_run::set_medals(&mut run, city);
                AceRun::Flown(run.into())
            }
            _ => continue,
        };
        if let Some(run) = ace_runs[course].run() {
            // A run that cannot be cached is just planned again at the next launch.
            let _ = store.cache(run, PilotStyle::of(city.id.edition).version);
        }
        if outbox.send((course, ace_runs[course].clone())).is_err() {
            return;
        }
    }
}
