//! What the player has done in one city, and what there is to beat: runs, finds and medals.

mod finds;
mod medal_worker;
mod run_verifier;

use std::sync::Arc;

use finds::Finds;
pub use medal_worker::{AceRun, MedalWorker};
use run_verifier::RunVerifier;

use super::feedback::Feedback;
use super::{Folders, GameEvent};
use crate::city::{City, CityId};
use crate::records::{Board, Entry, Header, Medal, Proof, Run, Store};
use crate::settings::Rival;

pub struct Progress {
    pub board: Board,
    pub finds: Finds,
    pub medal_worker: MedalWorker,
    /// A run that the player has asked to race. It is the ghost until they play another course.
    pub challenge: Option<Arc<Run>>,
    verifier: RunVerifier,
    store: Store,
}

/// A city's saves, as they were read from disk.
pub struct SavedProgress {
    /// A message for each file that could not be read.
    pub problems: Vec<String>,
    board: Board,
    store: Store,
}

impl SavedProgress {
    pub fn read(folders: Folders, city: CityId) -> Self {
        let store = Store::within(folders.data, folders.cache, city);
        let (board, problems) = store.board();
        Self { problems, board, store }
    }
}

impl Progress {
    pub fn new(city: Arc<City>, SavedProgress { board, store, .. }: SavedProgress) -> Self {
        Self {
            verifier: RunVerifier::start(&board, store.clone(), city.clone()),
            finds: Finds::read(city.clone(), store.clone()),
            medal_worker: MedalWorker::new(city, store.clone()),
            challenge: None,
            board,
            store,
        }
    }

    /// Takes in what the background workers have finished. It never waits for them.
    pub fn poll(&mut self, feedback: &mut Feedback) {
        self.medal_worker.poll();
        self.verifier.poll(&mut self.board, feedback);
        self.finds.poll(feedback);
    }

    /// Whether some stored runs have yet to be verified.
    pub fn is_verifying(&self) -> bool {
        self.verifier.is_busy()
    }

    /// The player's best standard run of a course.
    pub fn best(&self, course: usize) -> Option<&Header> {
        self.board.best(course).map(|entry| &entry.header)
    }

    /// The medal that a stored run has won. `None` also while the medals are being timed.
    pub fn medal_of(&self, entry: &Entry) -> Option<Medal> {
        entry.medal(&self.medal_worker.ace_run(entry.header.course - 1).run()?.header)
    }

    /// The run whose ghost stands for `rival` on a course.
    pub fn run_of(&self, rival: Rival, course: usize) -> Option<Arc<Run>> {
        match rival {
            Rival::Best => Run::read(&self.board.best(course)?.path).ok().map(Arc::new),
            Rival::Autopilot => self.medal_worker.ace_run(course).run().cloned(),
            Rival::None => None,
        }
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
            }
            Err(error) => feedback.warn(error.context("this run was not saved")),
        }
    }
}
