//! A city's runs in order for one edition, and what their times are worth.

use std::path::PathBuf;

use serde::Serialize;

use super::{Class, Header};
use crate::edition::Edition;

#[derive(Default)]
pub struct Board {
    /// Runs of any other edition are listed, but not ranked.
    edition: Edition,
    /// By class, and then fastest first.
    entries: Vec<(Class, Entry)>,
}

#[derive(Clone)]
pub struct Entry {
    pub path: PathBuf,
    pub header: Header,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Medal {
    /// As fast as the autopilot.
    Ace,
    Gold,
    Silver,
    Bronze,
}

impl Board {
    pub fn new(edition: Edition) -> Self {
        Self { edition, entries: Vec::new() }
    }

    pub fn add(&mut self, entry: Entry) {
        let (class, time) = (entry.header.class_in(self.edition), entry.header.milliseconds());
        let place = self.entries.partition_point(|(other_class, other)| {
            (*other_class, other.header.milliseconds(), &other.path) < (class, time, &entry.path)
        });
        self.entries.insert(place, (class, entry));
    }

    /// The runs of a course, counted from 0, each with its place in its class if that has ranks.
    pub fn ranking(&self, course: usize) -> impl Iterator<Item = (Class, Option<usize>, &Entry)> {
        let runs = self.entries.iter().filter(move |(_, entry)| entry.header.course == course + 1);
        runs.scan((Class::Standard, 0), |(last, place), &(class, ref entry)| {
            (*last, *place) = (class, if class == *last { *place + 1 } else { 1 });
            Some((class, (class != Class::Unranked).then_some(*place), entry))
        })
    }

    /// The fastest standard run.
    pub fn best(&self, course: usize) -> Option<&Entry> {
        self.ranking(course)
            .next()
            .filter(|&(class, ..)| class == Class::Standard)
            .map(|(.., entry)| entry)
    }
}

impl Medal {
    /// Each medal and its time (ms), from the header of the autopilot's cached run.
    pub fn times(autopilot: &Header) -> Option<[(Self, u32); 4]> {
        let [gold, silver, bronze] = autopilot.medals?;
        Some([
            (Self::Ace, autopilot.milliseconds()),
            (Self::Gold, gold),
            (Self::Silver, silver),
            (Self::Bronze, bronze),
        ])
    }

    pub fn won(run: &Header, autopilot: &Header) -> Option<Self> {
        let earned =
            Self::times(autopilot)?.into_iter().find(|&(_, time)| run.milliseconds() <= time);
        earned
            .filter(|_| run.class_in(autopilot.city().edition) == Class::Standard)
            .map(|(medal, _)| medal)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Ace => "Ace",
            Self::Gold => "Gold",
            Self::Silver => "Silver",
            Self::Bronze => "Bronze",
        }
    }
}
