//! The play mode: the player flies the ball, for one [`Activity`]. This file starts each activity;
//! `controls` takes the input, `update` plays the ticks, and `scene`, `hud` and `pages` show them.

mod attempt;
mod controls;
mod drill;
mod finish;
mod hud;
mod instructions;
mod pages;
mod practice;
mod results;
mod rivals;
mod roam;
mod scene;
mod update;

use std::sync::Arc;

use attempt::Attempt;
use drill::DrillAttempt;
use finish::Finish;
use practice::StretchPractice;
use roam::Roam;

use super::editor::{Test, TestKind};
use super::{GameContext, GameEvent, Lesson};
use crate::city::{Course, CourseId, Slot};
use crate::play::{Clock, Input};
use crate::records::{Practice, Run};
use crate::sim::Side;

/// The most runs that can be raced at once.
const MAX_CHALLENGERS: usize = 6;

pub struct PlayMode {
    pub activity: Activity,
    pub attempt: Box<Attempt>,
    pub input: Input,
    /// Set once the last ring of a race or a test has been taken.
    pub finish: Option<Box<Finish>>,
    clock: Clock,
}

/// What the player is flying for.
pub enum Activity {
    Race,
    Roam(Box<Roam>),
    /// The course is being tried out from the editor.
    Test(Test),
    Drill(Box<DrillAttempt>),
    /// A stretch that the coach has picked is being flown again.
    Practice(StretchPractice),
}

impl PlayMode {
    fn new(activity: Activity, attempt: Attempt, mut input: Input) -> Self {
        release_hooks(&mut input);
        Self { activity, attempt: attempt.into(), input, finish: None, clock: Clock::default() }
    }

    /// Starts a course, or free roam for `None`. `input` holds the keys that are down.
    pub fn start(course: Option<Arc<Course>>, input: Input, context: &mut GameContext) -> Self {
        let slot = course.as_ref().map(|course| course.id.slot);
        let activity = if slot.is_some() { Activity::Race } else { Activity::Roam(Box::default()) };
        context.session.begin(course, context.player_tuning());
        context.feedback.events.log(GameEvent::Started { course: slot });
        Self::new(activity, Attempt::new(context), input)
    }

    /// Starts a test of the editor's course.
    pub fn test(course: Arc<Course>, test: Test, input: Input, context: &mut GameContext) -> Self {
        let mut play = Self::start(Some(course), input, context);
        if let Some((ring, taken)) = test.first_ring() {
            context.session.resume_in(ring, taken);
        }
        play.activity = Activity::Test(test);
        if !play.is_whole_run() {
            *play.attempt = Attempt::unopposed(context);
        }
        play
    }

    /// Starts the course of `runs`, against their ghosts and any that were already being raced on it.
    pub fn race(runs: Vec<Arc<Run>>, input: Input, context: &mut GameContext) -> Self {
        let (header, course) = (&runs[0].header, runs[0].header.course_in(&context.session.city));
        let notice = format!("Racing {}{}", header.name, header.labels_in_brackets());
        context.feedback.notices.show(notice);
        let challengers = &mut context.progress.challengers;
        challengers.retain(|earlier| !runs.contains(earlier));
        challengers.splice(0..0, runs);
        challengers.truncate(MAX_CHALLENGERS);
        Self::start(Some(course), input, context)
    }

    pub fn drill(lesson: Lesson, input: Input, context: &mut GameContext) -> Self {
        let drill = DrillAttempt::start(lesson, context);
        Self::new(Activity::Drill(drill.into()), Attempt::unopposed(context), input)
    }

    /// `None` if the coach has no tip with this index.
    pub fn practice(tip: usize, context: &mut GameContext) -> Option<Self> {
        let practice = Activity::Practice(StretchPractice::start(tip, context)?);
        let mut play = Self::new(practice, Attempt::unopposed(context), Input::default());
        play.release_controls(true, context);
        Some(play)
    }

    /// Goes on from the state that a replay has left in the session.
    pub fn take_over(context: &mut GameContext) -> Self {
        context.session.recorder.note(Practice::Takeover);
        Self::new(Activity::Race, Attempt::new(context), Input::default())
    }

    pub fn restart_drill(&mut self, context: &mut GameContext) {
        if let Activity::Drill(drill) = &mut self.activity {
            release_hooks(&mut self.input);
            drill.restart(context);
        }
    }

    /// Ends the editor's test, if this is one.
    pub fn take_test(&mut self) -> Option<Test> {
        match std::mem::replace(&mut self.activity, Activity::Race) {
            Activity::Test(test) => return Some(test),
            other => self.activity = other,
        }
        None
    }

    /// Whether time stands still until the player presses something.
    pub fn is_waiting(&self) -> bool {
        match &self.activity {
            Activity::Practice(practice) => practice.is_waiting,
            Activity::Drill(drill) => drill.first_lap().is_some(),
            _ => false,
        }
    }

    fn stop_waiting(&mut self) {
        match &mut self.activity {
            Activity::Practice(practice) => practice.is_waiting = false,
            Activity::Drill(drill) => drill.end_first_lap(),
            _ => {}
        }
    }

    pub fn apply_tuning(&mut self, context: &mut GameContext) {
        let before = context.session.tuning.clone();
        match &mut self.activity {
            // A drill keeps the standard tuning, and practice keeps its run's.
            Activity::Drill(_) | Activity::Practice(_) => {}
            _ => self.attempt.apply_tuning(context),
        }
        if let Activity::Roam(roam) = &mut self.activity
            && context.session.tuning != before
        {
            roam.drop_chain();
        }
    }

    /// Whether the player is flying from the start, so that a finish would count.
    fn is_whole_run(&self) -> bool {
        match &self.activity {
            Activity::Race | Activity::Roam(_) => true,
            Activity::Test(test) => test.kind == TestKind::FromStart,
            Activity::Drill(_) | Activity::Practice(_) => false,
        }
    }
}

/// A hook's button that is still held from the last attempt must not fire in the new one.
fn release_hooks(input: &mut Input) {
    Side::BOTH.into_iter().for_each(|side| input.release(side.button()));
}

/// Whether the autopilot has failed the course that is being played, and proven another fit of it.
fn is_superseded(context: &GameContext) -> bool {
    let is_built_in = |id: &CourseId| !matches!(id.slot, Slot::Custom(_));
    let playing = context.session.course_id().filter(is_built_in);
    playing.is_some_and(|id| context.progress.course(id.slot).id != id)
}
