//! Flying the editor's course: a test from the start or from a ring, or a swing that drops new rings.

use std::sync::Arc;

use super::{EditorMode, parts};
use crate::audio::Cue;
use crate::city::{Course, CourseData, Fault, Part};
use crate::game::{GameContext, GameEvent};
use crate::play::Overview;
use crate::settings::Action;
use crate::view::FreeCamera;
use crate::world::Ring;

/// A test in progress. The editor waits here until the player goes back to it.
pub struct Test {
    pub editor: Box<EditorMode>,
    pub kind: TestKind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum TestKind {
    /// A real run, which is saved and proves the course.
    FromStart,
    /// A run from the ring with this index.
    FromRing(usize),
    /// A free swing on from the last ring, in which the player adds rings.
    DropRings,
}

impl TestKind {
    /// Nothing follows the last ring, so a test of that one starts before it.
    pub fn from_ring(index: usize, course: &CourseData) -> Self {
        let last_start = course.rings.len().checked_sub(2);
        last_start.map_or(Self::FromStart, |last| Self::FromRing(index.min(last)))
    }
}

impl EditorMode {
    /// The course to fly in a test, or the fault that prevents it.
    pub fn course_for(&self, kind: TestKind, context: &GameContext) -> Result<Arc<Course>, Fault> {
        if kind != TestKind::DropRings {
            return self.playable().ok_or_else(|| self.draft.faults[0].clone());
        }
        if let Some(fault) = self.draft.faults.iter().find(|fault| fault.part == Part::Start) {
            return Err(fault.clone());
        }
        let without_rings =
            CourseData { rings: Vec::new(), via: Vec::new(), ..self.course().clone() };
        Ok(Course::custom(without_rings, &context.session.city).into())
    }

    /// After dropping rings, the camera stays where the swing ended.
    pub fn resume(&mut self, after: TestKind, context: &mut GameContext) {
        if after == TestKind::DropRings {
            self.camera = FreeCamera::from(context.session.camera.eye());
        }
        context.session.begin(None, context.player_tuning());
        context.feedback.events.log(GameEvent::Editing { name: self.course().name.clone() });
    }
}

impl Test {
    /// The ring that the ball starts in, if any, and how many rings count as taken there.
    pub fn first_ring(&self) -> Option<(Ring, usize)> {
        let course = self.editor.playable()?;
        match self.kind {
            TestKind::FromStart => None,
            TestKind::FromRing(index) => Some((course.facing_ring(index), index + 1)),
            TestKind::DropRings => Some((course.facing_ring(course.data.rings.len() - 1), 0)),
        }
    }

    /// Adds a last ring round the ball, facing the way that it flies.
    pub fn drop_ring(&mut self, context: &mut GameContext) {
        /// A ring is not dropped this near to the one before, or to the start (m).
        const NEAREST: f64 = 5.0;
        let (ball, draft) = (context.session.state.ball, &mut self.editor.draft);
        let last = draft.course.rings.last().map_or(draft.course.start, |ring| ring.center);
        if self.kind == TestKind::DropRings && last.distance(ball.position) > NEAREST {
            let (index, normal) = (
                draft.course.rings.len(),
                ball.velocity.normalize_or(context.session.camera.heading()),
            );
            parts::insert_ring(&mut draft.course, index, ball.position, normal);
            draft.commit(None, context);
            context.feedback.cues.push(Cue::MenuClick);
        }
    }

    /// While rings are being dropped there is no race, so they are all shown.
    pub fn overview(&self) -> Option<Overview> {
        (self.kind == TestKind::DropRings).then(|| self.editor.overview())
    }

    pub fn prompt(&self, GameContext { profile, session, .. }: &GameContext) -> Option<String> {
        let back = format!("{} goes back to the editor", profile.keys(&[Action::Pause]));
        match self.kind {
            TestKind::DropRings => {
                let (key, next) =
                    (profile.keys(&[Action::DropRing]), self.editor.course().rings.len() + 1);
                Some(format!("Swing, and {key} drops ring {next}. {back}"))
            }
            _ if session.state.ball.velocity.length() < 1.0 => {
                Some(format!("Fire a hook to set off. {back}"))
            }
            _ => None,
        }
    }
}
