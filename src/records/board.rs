//! The scoreboard of one city in one edition: each course's runs, in order.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Class, Fingerprint, Header, Label, Medal};
use crate::city::{Course, CourseId, Slot};
use crate::edition::Edition;

#[derive(Default)]
pub struct Board {
    /// Runs of any other edition are listed, but not ranked.
    edition: Edition,
    /// The runs of each course, sorted by class and then fastest first.
    courses: BTreeMap<CourseId, Vec<Arc<Entry>>>,
}

/// A stored run, as a board lists it.
#[derive(Clone)]
pub struct Entry {
    pub path: PathBuf,
    pub header: Header,
    edition: Edition,
    /// The class that the header claims. It is kept because working it out parses the tuning.
    claimed_class: Class,
    proof: Proof,
}

/// Whether replaying a run's commands has confirmed its header. Only a confirmed run is ranked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Proof {
    Holds,
    Fails,
    /// The file with this fingerprint has not been replayed yet.
    Pending(Fingerprint),
}

impl Board {
    pub fn new(edition: Edition, runs: impl IntoIterator<Item = (PathBuf, Header, Proof)>) -> Self {
        let mut board = Self { edition, courses: BTreeMap::new() };
        for (path, header, proof) in runs {
            board.push(path, header, proof);
        }
        board.courses.values_mut().for_each(|entries| sort(entries));
        board
    }

    pub fn add(&mut self, path: PathBuf, header: Header, proof: Proof) {
        sort(self.push(path, header, proof));
    }

    /// Records the result of verifying every file with this fingerprint.
    pub fn settle(&mut self, fingerprint: Fingerprint, holds: bool) {
        let is_settled = |entry: &&mut Arc<Entry>| entry.proof == Proof::Pending(fingerprint);
        for entries in self.courses.values_mut() {
            for entry in entries.iter_mut().filter(is_settled) {
                Arc::make_mut(entry).proof = if holds { Proof::Holds } else { Proof::Fails };
            }
            sort(entries);
        }
    }

    /// The files that would rank if they were verified. Every course's best run comes first, then
    /// every second best, so that the top of each board is right almost at once.
    pub fn pending(&self) -> Vec<(Fingerprint, PathBuf)> {
        let mut pending = Vec::new();
        for entries in self.courses.values() {
            let mut claims: Vec<_> = entries.iter().filter_map(|entry| entry.claim()).collect();
            claims.sort();
            pending.extend(claims.into_iter().enumerate());
        }
        pending.sort();
        let mut seen = BTreeSet::new();
        pending
            .into_iter()
            .filter(|&(_, (_, fingerprint, _))| seen.insert(fingerprint))
            .map(|(_, (_, fingerprint, path))| (fingerprint, path.to_owned()))
            .collect()
    }

    /// Every course that has a run.
    pub fn courses(&self) -> impl Iterator<Item = CourseId> {
        self.courses.keys().copied()
    }

    /// The latest fit of the course in `slot` that has a run of this edition, or else the first fit.
    pub fn latest_fit(&self, slot: Slot) -> CourseId {
        let fits = slot.first_fit()..=CourseId { slot, fit: u32::MAX };
        let is_own = |entry: &Arc<Entry>| entry.claimed_class != Class::Unranked;
        let mut played = self.courses.range(fits).filter(|(_, entries)| entries.iter().any(is_own));
        played.next_back().map_or(slot.first_fit(), |(&id, _)| id)
    }

    /// The runs of a course, in the order that they are listed.
    pub fn entries(&self, course: CourseId) -> &[Arc<Entry>] {
        self.courses.get(&course).map_or(&[], Vec::as_slice)
    }

    /// The rank within its class, from 1, of the entry at `index`. An unranked run has none.
    pub fn rank(&self, course: CourseId, index: usize) -> Option<usize> {
        let entries = self.entries(course);
        let class = entries[index].class();
        let first_of_class = entries.partition_point(|entry| entry.class() < class);
        (class != Class::Unranked).then_some(index - first_of_class + 1)
    }

    /// The fastest standard run of a course.
    pub fn best(&self, course: CourseId) -> Option<&Entry> {
        self.entries(course).first().map(Arc::as_ref).filter(|it| it.class() == Class::Standard)
    }

    /// The least time of each segment in any standard run (ms). It is empty if there is no such run,
    /// or if the rings can be taken in any order, where two runs' segments do not join up.
    pub fn best_segments(&self, course: &Course) -> Vec<u32> {
        let entries = if course.data.any_order { &[] } else { self.entries(course.id) };
        let mut best = Vec::new();
        for entry in entries.iter().take_while(|entry| entry.class() == Class::Standard) {
            best.resize(entry.header.splits.len(), u32::MAX);
            best.iter_mut()
                .zip(entry.header.segments())
                .for_each(|(best, own)| *best = own.min(*best));
        }
        best
    }

    /// Adds an entry without sorting, and returns its course's list.
    fn push(&mut self, path: PathBuf, header: Header, proof: Proof) -> &mut [Arc<Entry>] {
        let (edition, claimed_class) = (self.edition, header.class_in(self.edition));
        let entries = self.courses.entry(header.course_id()).or_default();
        entries.push(Arc::new(Entry { path, header, edition, claimed_class, proof }));
        entries
    }
}

impl Entry {
    pub fn class(&self) -> Class {
        if self.proof == Proof::Holds { self.claimed_class } else { Class::Unranked }
    }

    /// The reasons that the run is not in the standard class, the most serious first.
    pub fn reasons(&self) -> Vec<Label> {
        let doubt = match self.proof {
            _ if self.claimed_class == Class::Unranked => None,
            Proof::Holds => None,
            Proof::Fails => Some(Label::DoesNotHold),
            Proof::Pending(_) => Some(Label::Unverified),
        };
        doubt.into_iter().chain(self.header.reasons_in(self.edition)).collect()
    }

    /// The same reasons, in a player's words.
    pub fn labels(&self) -> Vec<&'static str> {
        self.reasons().into_iter().map(Label::words).collect()
    }

    /// The medal that the run earns against the autopilot's run of its course.
    pub fn medal(&self, autopilot: &Header) -> Option<Medal> {
        Medal::won(&self.header, autopilot).filter(|_| self.class() == Class::Standard)
    }

    /// What an unverified run claims, as a key that sorts the strongest claim first.
    fn claim(&self) -> Option<((Class, u32), Fingerprint, &Path)> {
        let Proof::Pending(fingerprint) = self.proof else { return None };
        let standing = (self.claimed_class, self.header.milliseconds());
        (self.claimed_class != Class::Unranked).then_some((standing, fingerprint, &self.path))
    }
}

fn sort(entries: &mut [Arc<Entry>]) {
    let standing = |entry: &Entry| (entry.class(), entry.header.milliseconds());
    entries.sort_by(|a, b| standing(a).cmp(&standing(b)).then_with(|| a.path.cmp(&b.path)));
}
