//! The collectibles of free roam: which have been found, and saving each new one.

use std::sync::Arc;
use std::thread::{self, JoinHandle};

use anyhow::Result;
use glam::DVec3;

use crate::audio::Cue;
use crate::city::{City, FINDS};
use crate::game::GameEvent;
use crate::game::feedback::Feedback;
use crate::math::closest_on_segments;
use crate::records::Store;

/// The ball collects a find when it passes this near (m).
const PICKUP_RADIUS: f64 = 3.5;

pub struct Finds {
    city: Arc<City>,
    store: Store,
    found: Vec<usize>,
    /// Saves in progress. Each has its own thread, because syncing to disk would stall a swing.
    saves: Vec<JoinHandle<Result<()>>>,
}

impl Finds {
    pub fn read(city: Arc<City>, store: Store) -> Self {
        Self { found: store.finds(), saves: Vec::new(), city, store }
    }

    /// The number and position of each find that has not been collected.
    pub fn remaining(&self) -> impl Iterator<Item = (usize, DVec3)> {
        self.city.finds.iter().copied().enumerate().filter(|(find, _)| !self.found.contains(find))
    }

    /// How many have been collected, as text for the HUD and the menus.
    pub fn tally(&self) -> String {
        format!("{} of {FINDS} found", FINDS - self.remaining().count())
    }

    /// Collects a find if the ball passed one on the segment `path`.
    pub fn collect_along(&mut self, path: [DVec3; 2], feedback: &mut Feedback) {
        let is_near = |&(_, position): &(usize, DVec3)| {
            let (fraction, _) = closest_on_segments(path, [position; 2]);
            path[0].lerp(path[1], fraction).distance(position) < PICKUP_RADIUS
        };
        let Some((find, _)) = self.remaining().find(is_near) else { return };
        self.found.push(find);
        feedback.cues.push(Cue::Fanfare);
        let text = format!("Found one: {} left", self.remaining().count());
        feedback.announce(text, GameEvent::Found { find });
        let store = self.store.clone();
        self.saves.push(thread::spawn(move || store.save_find(find)));
    }

    /// Warns of any save that has failed.
    pub fn poll(&mut self, feedback: &mut Feedback) {
        for save in self.saves.extract_if(.., |save| save.is_finished()) {
            if let Ok(Err(error)) = save.join() {
                feedback.warn(error.context("this find was not saved"));
            }
        }
    }
}

impl Drop for Finds {
    /// Waits for the saves in progress, so that quitting just after a find does not lose it.
    fn drop(&mut self) {
        for save in self.saves.drain(..) {
            let _ = save.join();
        }
    }
}
