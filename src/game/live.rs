//! Live play: starting, each frame's ticks, rewinding and finishing.

use std::sync::Arc;

use serde_json::json;

use super::lessons::Lesson;
use super::profile::Profile;
use super::{Herald, Progress};
use crate::audio::Cue;
use crate::play::{Input, Session, TimeStep};
use crate::records::{Header, Practice, Run};
use crate::settings::{Action, Rival};
use crate::sim::{Command, Event, Phase, Side, Tuning};

/// Ticks undone for each one that passes.
const REWIND_RATE: u32 = 2;

/// All that live play may touch.
pub struct Live<'a> {
    pub attempt: &'a mut Attempt,
    pub session: &'a mut Session,
    pub input: &'a mut Input,
    pub progress: &'a mut Progress,
    pub herald: &'a mut Herald,
    pub profile: &'a Profile,
}

/// What goes with one go at a course.
#[derive(Default)]
pub struct Attempt {
    /// A run that the player has asked to race, and the one whose ghost is in the city now.
    pub challenge: Option<Arc<Run>>,
    pub ghost: Option<Arc<Run>>,
    /// The best run as it stood at the start.
    pub best: Option<Header>,
    pub finished: Option<Arc<Run>>,
    pub lesson: Lesson,
    /// The tuning changed in mid-run, so the commands no longer tell the whole story.
    pub retuned: bool,
    /// The player's own, as it was last seen. A run that was taken over has another.
    own_tuning: Tuning,
}

impl Live<'_> {
    /// A course, counted from 0, or else free roam.
    pub fn start(&mut self, course: Option<usize>) {
        self.session.begin(course, self.players_tuning());
        self.hand_over();
        Side::BOTH.into_iter().for_each(|side| self.input.let_go(side.button()));
        // The lessons are for whoever has yet to finish the first course.
        if course == Some(0) && self.attempt.best.is_none() {
            self.attempt.lesson = Lesson::Swing;
        }
        self.herald.report(json!({"event": "started", "course": course.map(|course| course + 1)}));
    }

    pub fn race(&mut self, run: Arc<Run>) {
        let labels = run.header.labels_in_brackets();
        self.herald.tell(format!("Racing {}{labels}", run.header.name));
        let course = run.header.course - 1;
        self.attempt.challenge = Some(run);
        self.start(Some(course));
    }

    /// Hands the session, as it stands, to the player.
    pub fn hand_over(&mut self) {
        let course = self.session.course;
        *self.attempt = Attempt {
            challenge: self.attempt.challenge.take(),
            best: course.and_then(|course| self.progress.best(course)).cloned(),
            own_tuning: self.players_tuning(),
            ..Attempt::default()
        };
        if let Some(course) = course {
            self.progress.medal_worker.request(course);
        }
        self.choose_ghost();
    }

    pub fn choose_ghost(&mut self) {
        let course = self.session.course;
        self.attempt.challenge.take_if(|run| Some(run.header.course - 1) != course);
        let rival = || self.progress.run_of(self.profile.settings.ghost, course?);
        self.attempt.ghost = self.attempt.challenge.clone().or_else(rival);
    }

    /// Applies a new tuning, or new strengths of assist, at once.
    pub fn retune(&mut self) {
        let tuning = self.players_tuning();
        if tuning != self.attempt.own_tuning && tuning != self.session.tuning {
            self.attempt.retuned |= self.session.state.race.has_started();
            self.session.tuning = tuning.clone();
        }
        self.attempt.own_tuning = tuning;
    }

    /// Says whether the course was finished in this frame.
    pub fn advance(&mut self, time_step: TimeStep) -> bool {
        let (settings, is_guided) = (&self.profile.settings, self.profile.is_guided());
        let (camera, state) = (&mut self.session.camera, &self.session.state);
        let (was_finished, has_started) = (state.race.finished, state.race.has_started());
        camera.turn(self.input.take_turn(time_step.seconds, settings));
        if is_guided || was_finished {
            camera.follow_travel(
                state.ball.velocity,
                time_step.seconds * settings.game_speed.share(),
            );
        }
        // The autopilot may have been still planning at the start.
        if self.attempt.ghost.is_none() && settings.ghost == Rival::Autopilot {
            self.choose_ghost();
        }
        if self.input.holds(Action::Rewind) && has_started && !self.attempt.retuned {
            let tick = self.session.state.tick.saturating_sub(REWIND_RATE * time_step.ticks);
            self.session.rewind(tick.max(1));
            self.session.recorder.note(Practice::Rewind);
        } else {
            let (aim, heading) = (self.session.aim(), self.session.camera.heading());
            for _ in 0..time_step.ticks {
                let command = self.input.take_command(aim, heading, is_guided, settings);
                self.tick(command);
            }
        }
        self.session.watch(time_step.blend, time_step.seconds);
        self.session.state.race.finished && !was_finished
    }

    fn players_tuning(&self) -> Tuning {
        self.profile.tuning(self.session.city.id.edition)
    }

    fn tick(&mut self, command: Command) {
        let (from, was_calm) = (self.session.state.ball.position, !self.session.has_birds_up());
        self.session.tick(command);
        if self.profile.settings.game_speed.share() < 1.0 {
            self.session.recorder.note(Practice::SlowMotion);
        }
        self.herald.cues.extend((was_calm && self.session.has_birds_up()).then_some(Cue::Wings));
        for index in 0..self.session.events.len() {
            self.heed(self.session.events[index], command);
        }
        if self.session.course.is_none() && !self.session.events.contains(&Event::Returned) {
            self.progress.look_for_finds([from, self.session.state.ball.position], self.herald);
        }
        self.herald.publish(&self.session.state);
    }

    fn heed(&mut self, event: Event, command: Command) {
        self.herald.report(event);
        self.herald.cues.push(Cue::of(&event));
        self.attempt.lesson =
            self.attempt.lesson.after(&event, &self.session.state, &self.session.tuning);
        match event {
            Event::Finished { .. } => self.finish(),
            Event::Missed { side } | Event::Slipped { side } | Event::Released { side }
                if command.holds(side.button())
                    && self.session.state.hooks[side as usize].phase == Phase::Idle =>
            {
                self.input.let_go(side.button())
            }
            _ => {}
        }
    }

    fn finish(&mut self) {
        let Session { course, recorder, city, tuning, .. } = &*self.session;
        let course = course.filter(|_| !self.attempt.retuned);
        let name = &self.profile.settings.name;
        let run = course.and_then(|course| recorder.run(name, city, course, tuning));
        match &run {
            Some(run) => self.progress.keep(run, self.herald),
            None => self
                .herald
                .tell("Not saved: the tuning changed in mid-run, or it took over an hour"),
        }
        self.attempt.finished = run.map(Arc::new);
    }
}
