//! The course that is being edited, with its history. Every change is saved as it is committed.

use std::path::PathBuf;
use std::sync::Arc;

use crate::city::{City, Course, CourseData, Fault, Part, Slot};
use crate::game::{GameContext, GameEvent};
use crate::records::UserCourse;

pub struct Draft {
    /// The course as it is shown. It differs from `committed` only during a gesture.
    pub course: CourseData,
    /// What is wrong with the committed course. If nothing is, `playable` has it ready to fly.
    pub faults: Vec<Fault>,
    pub playable: Option<Arc<Course>>,
    /// `None` until the course has first been saved.
    pub path: Option<PathBuf>,
    committed: CourseData,
    /// The course that the file at `path` holds. It lags behind only if a save has failed.
    on_disk: CourseData,
    undo: Vec<CourseData>,
    redo: Vec<CourseData>,
    /// The part that the last commit resized. Resizing it again adds no step to the history.
    last_resized: Option<Part>,
}

impl Draft {
    pub fn open(UserCourse { data, path, .. }: &UserCourse, city: &City) -> Self {
        let mut draft = Self {
            course: data.clone(),
            faults: Vec::new(),
            playable: None,
            path: path.clone(),
            committed: data.clone(),
            on_disk: data.clone(),
            undo: Vec::new(),
            redo: Vec::new(),
            last_resized: None,
        };
        draft.check(city);
        draft
    }

    /// Makes the changes to `course` a step of the history, or drops them if they break a limit.
    /// `resized` names the part, if all that changed was its size.
    pub fn commit(&mut self, resized: Option<Part>, context: &mut GameContext) {
        let changed = std::mem::replace(&mut self.course, self.committed.clone()).rounded();
        if let Err(fault) = changed.check_limits() {
            return context.feedback.notices.show(format!("Not changed: {fault}"));
        }
        if changed != self.committed {
            if resized.is_none() || resized != self.last_resized {
                self.undo.push(self.committed.clone());
            }
            self.redo.clear();
            self.replace_and_save(changed, context);
            self.last_resized = resized;
        }
    }

    pub fn undo(&mut self, context: &mut GameContext) {
        let Some(earlier) = self.undo.pop() else {
            return context.feedback.notices.show("Nothing to undo");
        };
        self.redo.push(self.committed.clone());
        self.replace_and_save(earlier, context);
    }

    pub fn redo(&mut self, context: &mut GameContext) {
        let Some(later) = self.redo.pop() else {
            return context.feedback.notices.show("Nothing to redo");
        };
        self.undo.push(self.committed.clone());
        self.replace_and_save(later, context);
    }

    fn replace_and_save(&mut self, course: CourseData, context: &mut GameContext) {
        (self.course, self.committed, self.last_resized) = (course.clone(), course, None);
        self.check(&context.session.city);
        let saved = context.library().replace(self.path.as_deref(), &self.on_disk, &self.course);
        let file = saved.as_ref().ok().map(|path| path.to_string_lossy().into_owned());
        match saved {
            Ok(path) => {
                if self.path.as_ref().is_some_and(|old| *old != path) {
                    let notice = format!(
                        "The hand-edited file stays as it is. Saving to {}",
                        path.display()
                    );
                    context.feedback.notices.show(notice);
                }
                (self.path, self.on_disk) = (Some(path), self.course.clone());
            }
            Err(error) => context.feedback.warn(error.context("the course was not saved")),
        }
        let (name, rings) = (self.course.name.clone(), self.course.rings.len());
        let course = Slot::Custom(self.course.identity());
        context.feedback.events.log(GameEvent::Edited { course, name, rings, file });
    }

    fn check(&mut self, city: &City) {
        self.faults = self.course.faults_in(city);
        self.playable =
            self.faults.is_empty().then(|| Course::custom(self.course.clone(), city).into());
    }
}
