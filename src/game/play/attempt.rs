//! The state of one go at a course: the times to beat, and whether the run can be saved.

use std::sync::Arc;

use super::rivals;
use crate::game::GameContext;
use crate::game::coaching::Coaching;
use crate::game::progress::AceRun;
use crate::play::{Ghost, Session};
use crate::records::{Header, Run};
use crate::sim::Tuning;
use crate::ui::Split;

#[derive(Default)]
pub struct Attempt {
    /// The ghosts that the player races. The splits compare with the first.
    pub ghosts: Vec<Ghost>,
    /// The player's best run as it stood before this one.
    pub best: Option<Header>,
    /// This attempt's run, once it has finished, unless it could not be recorded.
    pub finished: Option<Arc<Run>>,
    /// True if the assists or the tuning changed in mid-run. The commands then no longer reproduce
    /// the run, so it cannot be rewound or saved.
    pub tuning_changed: bool,
    /// The run of the first ghost, unless that is a medal's. The coach compares with it.
    raced_run: Option<Arc<Run>>,
    /// The player's best time from each ring to the next, before this run (ms).
    best_segments: Vec<u32>,
    /// What [`ace_stage`] was when the ghosts were chosen.
    ace_stage: [bool; 2],
    /// The player's own tuning when it was last applied. A run that was taken over has another.
    player_tuning: Tuning,
}

impl Attempt {
    /// An attempt at the session's course, from the state that the session is in.
    pub fn new(context: &mut GameContext) -> Self {
        let mut attempt = Self::unopposed(context);
        attempt.choose_rivals(context);
        attempt
    }

    /// An attempt with nothing to beat.
    pub fn unopposed(context: &GameContext) -> Self {
        Self { player_tuning: context.player_tuning(), ..Self::default() }
    }

    /// Takes the best run and the ghosts from the player's progress and settings.
    pub fn choose_rivals(&mut self, context: &mut GameContext) {
        let id = context.session.course_id();
        context.progress.challengers.retain(|run| Some(run.header.course_id()) == id);
        let Some(course) = &context.session.course else { return };
        let runs = rivals::raced_runs(course.id, context);
        self.ghosts = rivals::ghosts(course.id, &runs, context);
        self.raced_run = runs.into_iter().next();
        self.best = context.progress.best(course.id).cloned();
        let is_standard = context.session.tuning.is_standard(course.data.city.edition);
        self.best_segments =
            if is_standard { context.progress.board.best_segments(course) } else { Vec::new() };
        self.ace_stage = ace_stage(context.progress.medal_worker.ace_run(course.id.slot));
    }

    /// Chooses the rivals again if a background task has since verified a better run, flown the
    /// course or timed its medals.
    pub fn follow_progress(&mut self, context: &mut GameContext) {
        let GameContext { session, progress, .. } = &*context;
        let Some(course) = session.course_id().filter(|_| !session.state.race.finished) else {
            return;
        };
        let time = |best: Option<&Header>| best.map(Header::milliseconds);
        if time(progress.best(course)) != time(self.best.as_ref())
            || ace_stage(progress.medal_worker.ace_run(course.slot)) != self.ace_stage
        {
            self.choose_rivals(context);
        }
    }

    /// The splits to compare with, and whose they are: the first ghost's, or else the best run's.
    pub fn rival(&self) -> Option<(&[u32], &str)> {
        let ghost = self.ghosts.first().map(|ghost| (&ghost.splits[..], ghost.name.as_str()));
        ghost.or(self.best.as_ref().map(|best| (&best.splits[..], "your best")))
    }

    /// The split at the last ring that was taken.
    pub fn split(&self, session: &Session) -> Option<Split> {
        session.recorder.splits.len().checked_sub(1).map(|ring| self.split_at(ring, session))
    }

    /// `ring` is counted from 0, and must have been taken.
    pub fn split_at(&self, ring: usize, session: &Session) -> Split {
        let splits = &session.recorder.splits;
        let segment = splits[ring] - ring.checked_sub(1).map_or(0, |before| splits[before]);
        Split {
            ring: ring + 1,
            time: splits[ring],
            rival: self.rival().and_then(|(rival, _)| rival.get(ring).copied()),
            is_best_segment: session.recorder.practice.is_empty()
                && self.best_segments.get(ring).is_some_and(|&best| segment < best),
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

    /// The coach's study of the finished run, if it was recorded.
    pub fn coaching(&self, context: &GameContext) -> Option<Coaching> {
        Some(Coaching::new(
            self.finished.clone()?,
            self.raced_run.clone(),
            context.session.city.clone(),
        ))
    }
}

/// Whether the autopilot has flown the course, and whether its medals have been timed.
fn ace_stage(ace_run: &AceRun) -> [bool; 2] {
    [ace_run.run().is_some(), ace_run.is_settled()]
}
