//! A city's built-in courses. Each is fitted when it is first asked for, and then kept.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::roadmap::Roadmap;
use super::{Course, CourseData, CourseId, CourseSky, Slot, along_streets, set_pieces};
use crate::city::{City, CityId, Plan};
use crate::edition::Edition;
use crate::math::Aabb;

const CUPS: [&str; 4] = ["Street Cup", "Harbour Cup", "River Cup", "Master Cup"];

pub struct Catalogue {
    /// The first fits of the first courses. They are laid out with the city, because their starting
    /// decks are part of it.
    street_courses: Vec<CourseData>,
    roadmap: OnceLock<Roadmap>,
    placed: Mutex<BTreeMap<CourseId, Arc<Course>>>,
}

/// A group of numbered courses. Each cup is harder than the one before.
#[derive(Clone)]
pub struct Cup {
    pub name: &'static str,
    /// The courses, counted from 0.
    pub courses: Range<usize>,
}

/// How many numbered courses an edition has.
pub fn course_count(edition: Edition) -> usize {
    match edition.layout().has_set_pieces {
        true => set_pieces::DESIGNS.len(),
        false => along_streets::DESIGNS.len(),
    }
}

/// An edition's cups. Edition 1 has a single one, which holds all its courses.
pub fn cups(edition: Edition) -> Vec<Cup> {
    let names = if edition.layout().has_set_pieces { &CUPS } else { &CUPS[..1] };
    let size = course_count(edition) / names.len();
    let cup = |(index, &name)| Cup { name, courses: index * size..(index + 1) * size };
    names.iter().enumerate().map(cup).collect()
}

/// The sky of a built-in course. It is known before the city is generated.
pub fn sky_of(city: CityId, slot: Slot) -> CourseSky {
    match city.edition.layout().has_set_pieces {
        true => set_pieces::design_of(slot, city.seed).sky,
        false => CourseSky::default(),
    }
}

impl Catalogue {
    /// Adds the starting decks to `plan`. Also returns the deck of the gate.
    pub fn lay_out(plan: &mut Plan, city: CityId) -> (Self, Aabb) {
        let (street_courses, gate) = along_streets::lay_out(plan, city);
        (Self { street_courses, roadmap: OnceLock::new(), placed: Mutex::default() }, gate)
    }

    fn placed(&self) -> MutexGuard<'_, BTreeMap<CourseId, Arc<Course>>> {
        self.placed.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl City {
    /// The first fit of a numbered course, counted from 0.
    pub fn numbered(&self, index: usize) -> Arc<Course> {
        self.course(Slot::Numbered(index).first_fit())
    }

    /// A numbered or daily course that the city's edition has.
    pub fn course(&self, id: CourseId) -> Arc<Course> {
        if let Some(course) = self.fitted_course(id) {
            return course;
        }
        // The lock is not held while fitting, so that one thread never waits for another's course.
        let street_course = match id {
            CourseId { slot: Slot::Numbered(index), fit: 0 } => {
                self.courses.street_courses.get(index)
            }
            _ => None,
        };
        let data = street_course.cloned().unwrap_or_else(|| set_pieces::fit(self, id));
        let course = Arc::new(Course::new(id, data, self));
        self.courses.placed().entry(id).or_insert(course).clone()
    }

    /// A built-in course, if it has been fitted already. Unlike [`Self::course`], this never takes long.
    pub fn fitted_course(&self, id: CourseId) -> Option<Arc<Course>> {
        self.courses.placed().get(&id).cloned()
    }

    pub(super) fn roadmap(&self) -> &Roadmap {
        self.courses.roadmap.get_or_init(|| Roadmap::survey(&self.plan, &self.world))
    }
}
