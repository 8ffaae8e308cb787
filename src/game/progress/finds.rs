//! The collectibles of free roam: which have been found, and saving each new one.

use std::sync::Arc;

use anyhow::Context;
use glam::DVec3;

use super::BackgroundSaves;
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
    saves: BackgroundSaves,
}

impl Finds {
    pub fn read(city: Arc<City>, store: Store) -> Self {
        Self { found: store.finds(), saves: BackgroundSaves::default(), city, store }
    }

    /// The number and position of each find that has not been collected.
    pub fn remaining(&self) -> impl Iterator<Item = (usize, DVec3)> {
        self.city.finds.iter().copied().enumerate().filter(|(find, _)| !self.found.contains(find))
    }

    /// The position of each find that has been collected.
    pub fn collected(&self) -> impl Iterator<Item = DVec3> {
        self.found.iter().filter_map(|&find| self.city.finds.get(find)).copied()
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
        self.saves.start(move || store.save_find(find).context("this find was not saved"));
    }

    pub fn poll(&mut self, feedback: &mut Feedback) {
        self.saves.poll(feedback);
    }
}
