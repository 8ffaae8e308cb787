//! The state of one go at a course: the times to beat, the lesson, and whether the run can be saved.

use std::sync::Arc;

use super::Lesson;
use crate::game::GameContext;
use crate::play::Session;
use crate::records::{Header, Run};
use crate::settings::Rival;
use crate::sim::Tuning;
use crate::ui::Split;

#[derive(Default)]
pub struct Attempt {
    /// The run whose ghost the player races.
    pub ghost: Option<Arc<Run>>,
    /// The player's best run as it stood before this one.
    pub best: Option<Header>,
    /// This attempt's run, once it has finished, unless it could not be recorded.
    pub finished: Option<Arc<Run>>,
    pub lesson: Lesson,
    /// True if the assists or the tuning changed in mid-run. The commands then no longer reproduce
    /// the run, so it cannot be rewound or saved.
    pub tuning_changed: bool,
    /// The player's own tuning when it was last applied. A run that was taken over has another.
    player_tuning: Tuning,
}

impl Attempt {
    /// An attempt at the session's course, from the state that the session is in.
    pub fn new(context: &mut GameContext) -> Self {
        let course = context.session.course_id();
        let mut attempt = Self {
            best: course.and_then(|course| context.progress.best(course)).cloned(),
            player_tuning: context.player_tuning(),
            ..Self::default()
        };
        attempt.choose_ghost(context);
        attempt
    }

    /// Picks the ghost: the run that the player asked to race, or else the rival in their settings.
    pub fn choose_ghost(&mut self, context: &mut GameContext) {
        let (course, progress) = (context.session.course_id(), &mut context.progress);
        progress.challenge.take_if(|run| Some(run.header.course_id()) != course);
        let rival = || progress.run_of(context.profile.settings.ghost, course?);
        self.ghost = progress.challenge.clone().or_else(rival);
    }

    /// Takes up a best run that has been verified, or an autopilot's run that has been planned,
    /// since the attempt began.
    pub fn follow_progress(&mut self, context: &mut GameContext) {
        let session = &context.session;
        let best = session.course_id().and_then(|course| context.progress.best(course));
        let time = |best: Option<&Header>| best.map(Header::milliseconds);
        if time(best) != time(self.best.as_ref()) && !session.state.race.finished {
            (self.best, self.lesson) = (best.cloned(), Lesson::Done);
            self.choose_ghost(context);
        } else if self.ghost.is_none() && context.profile.settings.ghost == Rival::Autopilot {
            self.choose_ghost(context);
        }
    }

    /// The run that splits are compared with, and what to call it: the ghost's, or else the best.
    pub fn rival(&self) -> Option<(&Header, &str)> {
        let header = self.ghost.as_ref().map(|ghost| &ghost.header).or(self.best.as_ref())?;
        Some((header, if Some(header) == self.best.as_ref() { "your best" } else { &header.name }))
    }

    /// The split at the last ring that was taken.
    pub fn split(&self, session: &Session) -> Option<Split> {
        session.recorder.splits.len().checked_sub(1).map(|ring| self.split_at(ring, session))
    }

    /// `ring` is counted from 0, and must have been taken.
    pub fn split_at(&self, ring: usize, session: &Session) -> Split {
        Split {
            ring: ring + 1,
            time: session.recorder.splits[ring],
            rival: self.rival().and_then(|(rival, _)| rival.splits.get(ring).copied()),
        }
    }

    /// Applies a new tuning, or new strengths of the assists, at once.
    pub fn apply_tuning(&mut self, context: &mut GameContext) {
        let (tuning, session) = (context.player_tuning(), &mut context.session);
        if tuning != self.player_tuning && tuning != session.tuning {
            self.tuning_changed |= session.state.race.has_started();
            session.tuning = tuning.clone();
        }
        self.player_tuning = tuning;
    }

    /// Saves the run that has just finished, or says why it cannot be saved.
    pub fn finish(&mut self, context: &mut GameContext) {
        let GameContext { session, profile, progress, feedback, .. } = context;
        let course = session.course.as_ref().filter(|_| !self.tuning_changed);
        let run = course.and_then(|course| {
            session.recorder.run(&profile.settings.name, course, &session.tuning)
        });
        match &run {
            Some(run) => progress.save(run, feedback),
            None if self.tuning_changed => {
                feedback.notices.show("Not saved: the assists or the rules changed in mid-run")
            }
            None => feedback.notices.show("Not saved: the run took over an hour"),
        }
        self.finished = run.map(Arc::new);
    }
}
