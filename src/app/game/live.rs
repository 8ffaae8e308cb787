//! Live play: starting, each frame's ticks, rewinding, finding things and finishing.

use std::sync::Arc;
use std::time::Duration;

use serde_json::json;

use super::{Game, Screen};
use crate::app::lessons::Lesson;
use crate::app::sound::Cue;
use crate::math::closest_on_segments;
use crate::records::{Header, Practice, Run};
use crate::settings::{Action, Rival};
use crate::sim::{Command, Event, Phase, Side, Tuning};
use crate::ui::Notice;

/// The ball takes a find that it passes this near (m).
const FINDING_DISTANCE: f64 = 3.5;
/// Ticks undone for each one that passes.
const REWIND_RATE: u32 = 2;

/// What goes with one go at a course.
#[derive(Default)]
pub struct Attempt {
    /// A run that the player has asked to race, and the one whose ghost is in the city now.
    pub challenge: Option<Arc<Run>>,
    pub ghost: Option<Arc<Run>>,
    /// The best run as it stood at the start.
    pub best: Option<Header>,
    pub finished: Option<Arc<Run>>,
    /// The tuning changed in mid-run, so the commands no longer tell the whole story.
    pub retuned: bool,
    /// The player's own, as it was last seen. A run that was taken over has another.
    own_tuning: Tuning,
}

impl Game {
    /// A course, counted from 0, or else free roam.
    pub(super) fn start(&mut self, course: Option<usize>) {
        self.session.begin(course, self.profile.tuning());
        self.enter_live();
        Side::BOTH.into_iter().for_each(|side| self.input.let_go(side.button()));
        // The lessons are for whoever has yet to finish the first course.
        self.lesson = if course == Some(0) && self.attempt.best.is_none() {
            Lesson::Swing
        } else {
            Lesson::Done
        };
        self.report(json!({"event": "started", "course": course.map(|course| course + 1)}));
    }

    /// Hands the session, as it stands, to the player.
    pub(super) fn enter_live(&mut self) {
        (self.viewer, self.attempt.finished, self.attempt.retuned, self.lesson) =
            (None, None, false, Lesson::Done);
        self.attempt.own_tuning = self.profile.tuning();
        self.menus.close();
        self.session.course.into_iter().for_each(|course| self.planner.request(course));
        self.attempt.best = self
            .session
            .course
            .and_then(|course| self.board.best(course))
            .map(|entry| entry.header.clone());
        self.choose_ghost();
    }

    pub(super) fn choose_ghost(&mut self) {
        let course = self.session.course;
        self.attempt.challenge.take_if(|run| Some(run.header.course - 1) != course);
        self.attempt.ghost =
            self.attempt.challenge.clone().or_else(|| match self.profile.settings.ghost {
                Rival::Best => Run::read(&self.board.best(course?)?.path).ok().map(Arc::new),
                Rival::Autopilot => self.planner.proof(course?).run().cloned(),
                Rival::None => None,
            });
    }

    /// Applies a new tuning, or new strengths of assist, at once.
    pub(super) fn retune(&mut self) {
        let tuning = self.profile.tuning();
        let is_new = std::mem::replace(&mut self.attempt.own_tuning, tuning.clone()) != tuning;
        if is_new && self.viewer.is_none() && tuning != self.session.tuning {
            self.attempt.retuned |= self.session.state.race.has_started();
            self.session.tuning = tuning;
        }
    }

    pub(super) fn advance_live(&mut self, elapsed: Duration) {
        let pace = self.profile.settings.game_speed.share();
        let step = self.clock.advance(elapsed, pace);
        let (guided, session) = (self.is_guided(), &mut self.session);
        session.camera.turn(self.input.take_turn(step.seconds, &self.profile.settings));
        if guided || session.state.race.finished {
            session.camera.follow_travel(session.state.ball.velocity, step.seconds * pace);
        }
        if self.attempt.ghost.is_none() && self.profile.settings.ghost == Rival::Autopilot {
            self.choose_ghost();
        }
        if self.input.holds(Action::Rewind)
            && !self.attempt.retuned
            && self.session.state.race.has_started()
        {
            self.session
                .rewind(self.session.state.tick.saturating_sub(REWIND_RATE * step.ticks).max(1));
            self.session.recorder.note(Practice::Rewind);
        } else {
            let (aim, heading) = (self.session.aim(), self.session.camera.heading());
            for _ in 0..step.ticks {
                let command = self.input.take_command(aim, heading, guided, &self.profile.settings);
                self.tick(command, pace < 1.0);
            }
        }
        self.session.watch(step.blend, step.seconds);
    }

    fn tick(&mut self, command: Command, is_slowed: bool) {
        let (from, was_calm) = (self.session.state.ball.position, !self.session.has_birds_up());
        self.session.tick(command);
        if is_slowed {
            self.session.recorder.note(Practice::SlowMotion);
        }
        self.cues.extend((was_calm && self.session.has_birds_up()).then_some(Cue::Wings));
        for index in 0..self.session.events.len() {
            let event = self.session.events[index];
            if self.profile.launch.events {
                self.report(json!(event));
            }
            self.cues.push(Cue::of(&event));
            self.lesson = self.lesson.after(&event, &self.session.state);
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
        if self.session.course.is_none() && !self.session.events.contains(&Event::Returned) {
            self.look_for_finds([from, self.session.state.ball.position]);
        }
    }

    fn look_for_finds(&mut self, path: [glam::DVec3; 2]) {
        let is_near = |&(_, &place): &(usize, &glam::DVec3)| {
            path[0].lerp(path[1], closest_on_segments(path, [place; 2]).0).distance(place)
                < FINDING_DISTANCE
        };
        let Some((find, _)) = self.unfound().find(is_near) else { return };
        self.found.push(find);
        self.cues.push(Cue::Fanfare);
        self.notice = Notice::new(format!("Found one: {} left", self.unfound().count()));
        self.report(json!({"event": "found", "find": find}));
        if let Err(error) = self.store.save_find(find) {
            self.warn(&format!("this find was not saved: {error:#}"));
        }
    }

    pub(super) fn unfound(&self) -> impl Iterator<Item = (usize, &glam::DVec3)> {
        self.session.city.finds.iter().enumerate().filter(|(find, _)| !self.found.contains(find))
    }

    fn finish(&mut self) {
        let session = &self.session;
        let run = session.course.filter(|_| !self.attempt.retuned).and_then(|course| {
            session.recorder.run(
                &self.profile.settings.name,
                &session.city,
                course,
                &session.tuning,
            )
        });
        match run.as_ref().map(|run| self.store.save(run)) {
            Some(Ok(entry)) => {
                self.report(json!({"event": "saved", "file": entry.path.to_string_lossy(), "seconds": entry.header.seconds(), "hash": entry.header.hash}));
                self.board.add(entry);
            }
            Some(Err(error)) => self.warn(&format!("this run was not saved: {error:#}")),
            None => {
                self.notice =
                    Notice::new("Not saved: the tuning changed in mid-run, or it took over an hour")
            }
        }
        self.attempt.finished = run.map(Arc::new);
        self.show(Screen::Results);
    }
}
