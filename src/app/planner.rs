//! Plans the autopilot's runs and the medals on a thread of its own. Play never waits for it.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use super::errand::Errand;
use super::flight;
use crate::autopilot::{Moves, Style};
use crate::city::{COURSES, City};
use crate::records::{Header, Medal, Run, Store};
use crate::sim::Tuning;

pub struct Planner {
    proofs: Vec<Proof>,
    /// The course that was last asked for.
    wanted: Option<usize>,
    requests: Sender<usize>,
    results: Receiver<(usize, Proof)>,
}

/// What the autopilot has made of a course.
#[derive(Clone)]
pub enum Proof {
    Unknown,
    /// Its medals come a little later.
    Flown(Arc<Run>),
    Unfinished,
}

impl Planner {
    pub fn new(city: Arc<City>, store: Store) -> Self {
        let cached = |course| {
            store
                .cached(course, Style::of(city.id.edition).version)
                .map_or(Proof::Unknown, |run| Proof::Flown(run.into()))
        };
        let proofs: Vec<Proof> = (0..COURSES).map(cached).collect();
        let ((requests, inbox), (outbox, results)) = (channel(), channel());
        let known = proofs.clone();
        Errand::start(move |_| work(&city, &store, known, &inbox, &outbox));
        Self { proofs, wanted: None, requests, results }
    }

    /// One that plans nothing, so that a test leaves no thread at work.
    #[cfg(test)]
    pub fn idle() -> Self {
        Self {
            proofs: vec![Proof::Unknown; COURSES],
            wanted: None,
            requests: channel().0,
            results: channel().1,
        }
    }

    /// In place of whatever else has been asked for, so that browsing leaves no pile of work.
    pub fn request(&mut self, course: usize) {
        if self.wanted.replace(course) != Some(course) {
            // If the thread has ended, the course just stays unplanned.
            let _ = self.requests.send(course);
        }
    }

    pub fn poll(&mut self) {
        for (course, proof) in self.results.try_iter() {
            self.proofs[course] = proof;
        }
    }

    pub fn proof(&self, course: usize) -> &Proof {
        &self.proofs[course]
    }
}

impl Proof {
    pub fn run(&self) -> Option<&Arc<Run>> {
        if let Self::Flown(run) = self { Some(run) } else { None }
    }

    pub fn medal_for(&self, run: &Header) -> Option<Medal> {
        Medal::won(run, &self.run()?.header)
    }
}

/// Takes the latest request one step further, again and again, until the game has gone.
fn work(
    city: &City,
    store: &Store,
    mut proofs: Vec<Proof>,
    inbox: &Receiver<usize>,
    outbox: &Sender<(usize, Proof)>,
) {
    let mut unfinished = None;
    loop {
        let Some(course) =
            inbox.try_iter().last().or(unfinished.take()).or_else(|| inbox.recv().ok())
        else {
            return;
        };
        proofs[course] = match &proofs[course] {
            Proof::Unknown => {
                unfinished = Some(course);
                flight::fly(city, course, &Tuning::of(city.id.edition), Moves::ALL)
                    .run
                    .map_or(Proof::Unfinished, |run| Proof::Flown(run.into()))
            }
            Proof::Flown(run) if run.header.medals.is_none() => {
                let mut run = Run::clone(run);
                flight::set_medals(&mut run, city);
                Proof::Flown(run.into())
            }
            _ => continue,
        };
        if let Some(run) = proofs[course].run() {
            // With no cache it is only planned again next time.
            let _ = store.cache(run, Style::of(city.id.edition).version);
        }
        if outbox.send((course, proofs[course].clone())).is_err() {
            return;
        }
    }
}
