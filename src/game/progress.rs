//! What a player has done in one city, and what there is to beat: runs, finds and medals.

use std::sync::Arc;

use glam::DVec3;
use serde_json::json;

use super::Herald;
use super::medal_worker::MedalWorker;
use super::profile::Folders;
use crate::audio::Cue;
use crate::city::{City, FINDS};
use crate::math::closest_on_segments;
use crate::records::{Board, Header, Run, Store};
use crate::settings::Rival;

/// The ball takes a find that it passes this near (m).
const FINDING_DISTANCE: f64 = 3.5;

pub struct Progress {
    pub board: Board,
    pub medal_worker: MedalWorker,
    city: Arc<City>,
    store: Store,
    found: Vec<usize>,
}

impl Progress {
    pub fn open(city: Arc<City>, folders: &Folders, herald: &mut Herald) -> Self {
        let Folders { data, cache } = folders.clone();
        let store = Store::within(data, cache, city.id);
        let (board, problems) = store.board();
        problems.into_iter().for_each(|problem| herald.warn(problem));
        let medal_worker = MedalWorker::new(city.clone(), store.clone());
        Self { found: store.finds(), board, medal_worker, city, store }
    }

    pub fn best(&self, course: usize) -> Option<&Header> {
        self.board.best(course).map(|entry| &entry.header)
    }

    pub fn run_of(&self, rival: Rival, course: usize) -> Option<Arc<Run>> {
        match rival {
            Rival::Best => Run::read(&self.board.best(course)?.path).ok().map(Arc::new),
            Rival::Autopilot => self.medal_worker.ace_run(course).run().cloned(),
            Rival::None => None,
        }
    }

    pub fn keep(&mut self, run: &Run, herald: &mut Herald) {
        match self.store.save(run) {
            Ok(entry) => {
                herald.report(json!({
                    "event": "saved",
                    "file": entry.path.to_string_lossy(),
                    "seconds": entry.header.seconds(),
                    "hash": entry.header.hash,
                }));
                self.board.add(entry);
            }
            Err(error) => herald.warn(error.context("this run was not saved")),
        }
    }

    /// The ball has flown along `path`.
    pub fn look_for_finds(&mut self, path: [DVec3; 2], herald: &mut Herald) {
        let is_near = |&(_, place): &(usize, DVec3)| {
            let (share, _) = closest_on_segments(path, [place; 2]);
            path[0].lerp(path[1], share).distance(place) < FINDING_DISTANCE
        };
        let Some((find, _)) = self.unfound().find(is_near) else { return };
        self.found.push(find);
        herald.cues.push(Cue::Fanfare);
        let words = format!("Found one: {} left", self.unfound().count());
        herald.announce(words, json!({"event": "found", "find": find}));
        if let Err(error) = self.store.save_find(find) {
            herald.warn(error.context("this find was not saved"));
        }
    }

    /// Each one's number and place.
    pub fn unfound(&self) -> impl Iterator<Item = (usize, DVec3)> {
        self.city.finds.iter().copied().enumerate().filter(|(find, _)| !self.found.contains(find))
    }

    pub fn tally(&self) -> String {
        format!("{} of {FINDS} found", FINDS - self.unfound().count())
    }
}
