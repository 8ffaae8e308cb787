//! The play mode: the player races a course or roams. It turns input into ticks, rewinds, and saves
//! the run at the finish.

mod attempt;
mod finish;
mod hud;
mod lessons;
mod pages;
mod results;

use std::sync::Arc;
use std::time::Duration;

use attempt::Attempt;
use finish::Finish;
use lessons::Lesson;

use super::editor::{Test, TestKind};
use super::input::InputEvent;
use super::menu::Screen;
use super::{GameContext, GameEvent, Transition};
use crate::audio::Cue;
use crate::city::{Course, CourseId, Slot};
use crate::play::{Clock, FrameOptions, Input, TimeStep};
use crate::records::{Practice, Run};
use crate::settings::{Action, Control};
use crate::sim::{Buttons, Command, Event, Phase, Side};

/// Rewinding undoes this many ticks for each one that passes.
const REWIND_RATE: u32 = 2;

pub struct PlayMode {
    pub attempt: Box<Attempt>,
    pub input: Input,
    /// Set while the course is being tried out from the editor.
    pub test: Option<Test>,
    /// Set once the last ring has been taken.
    pub finish: Option<Box<Finish>>,
    clock: Clock,
}

impl PlayMode {
    /// Starts a course, or free roam for `None`. `input` holds the keys that are down.
    pub fn start(course: Option<Arc<Course>>, mut input: Input, context: &mut GameContext) -> Self {
        let slot = course.as_ref().map(|course| course.id.slot);
        context.session.begin(course, context.player_tuning());
        Side::BOTH.into_iter().for_each(|side| input.release(side.button()));
        let mut attempt = Box::new(Attempt::new(context));
        // The lessons are for a player who has yet to finish the first course.
        if slot == Some(Slot::Numbered(0)) && attempt.best.is_none() {
            attempt.lesson = Lesson::Swing;
        }
        context.feedback.events.log(GameEvent::Started { course: slot });
        Self { attempt, input, test: None, finish: None, clock: Clock::default() }
    }

    /// Starts a test of the editor's course.
    pub fn test(course: Arc<Course>, test: Test, input: Input, context: &mut GameContext) -> Self {
        let mut play = Self::start(Some(course), input, context);
        if let Some((ring, taken)) = test.first_ring() {
            context.session.resume_in(ring, taken);
        }
        play.test = Some(test);
        if !play.is_whole_run() {
            (play.attempt.best, play.attempt.ghost) = (None, None);
        }
        play
    }

    /// Starts the course of `run`, against its ghost.
    pub fn race(run: Arc<Run>, input: Input, context: &mut GameContext) -> Self {
        let (header, course) = (&run.header, run.header.course_in(&context.session.city));
        context.feedback.notices.show(format!(
            "Racing {}{}",
            header.name,
            header.labels_in_brackets()
        ));
        context.progress.challenge = Some(run);
        Self::start(Some(course), input, context)
    }

    /// Goes on from the state that a replay has left in the session.
    pub fn take_over(context: &mut GameContext) -> Self {
        context.session.recorder.note(Practice::Takeover);
        let attempt = Box::new(Attempt::new(context));
        Self { attempt, input: Input::default(), test: None, finish: None, clock: Clock::default() }
    }

    pub fn into_input(self) -> Input {
        self.input
    }

    pub fn handle(&mut self, event: InputEvent, context: &mut GameContext) -> Option<Transition> {
        let settings = &context.profile.settings;
        match event {
            InputEvent::Press(Control::Escape, _) | InputEvent::Press(_, Some(Action::Pause))
                if self.test.is_some() =>
            {
                return Some(Transition::BackToEditor);
            }
            InputEvent::Press(_, Some(Action::DropRing)) => {
                self.test.iter_mut().for_each(|test| test.drop_ring(context))
            }
            InputEvent::Press(_, Some(Action::Scoreboard)) if !self.is_whole_run() => {}
            // Whatever the bindings say, Esc gives the cursor back.
            InputEvent::Press(Control::Escape, _) | InputEvent::Press(_, Some(Action::Pause)) => {
                return Some(Transition::ShowMenu(Screen::Pause));
            }
            InputEvent::Press(_, Some(Action::Scoreboard)) => {
                return Some(Transition::ShowMenu(Screen::Scoreboard(
                    context.session.start.clone(),
                )));
            }
            InputEvent::Press(_, Some(Action::Restart)) => {
                return Some(Transition::Restart);
            }
            InputEvent::Press(control, _) => self.input.set(control, true, settings),
            InputEvent::Release(control) => self.input.set(control, false, settings),
            InputEvent::MouseMotion(counts) => self.input.move_mouse(counts),
            InputEvent::Scroll(notches) => self.input.scroll(notches),
            InputEvent::PointerMoved(_) | InputEvent::Step { .. } => {}
        }
        None
    }

    /// Plays one frame, and asks for the results screen if the course was finished in it.
    pub fn advance(&mut self, elapsed: Duration, context: &mut GameContext) -> Option<Transition> {
        let speed = context.profile.settings.game_speed.fraction()
            * self.finish.as_ref().map_or(1.0, |finish| finish.game_speed());
        let step = self.clock.advance(elapsed, speed);
        if let Some(finish) = &mut self.finish {
            finish.advance(step.seconds, &self.attempt, context);
            if finish.replay().is_some() {
                return None;
            }
        }
        let race = &context.session.state.race;
        let (was_finished, has_started) = (race.finished, race.has_started());
        if !has_started && is_superseded(context) {
            return Some(Transition::Restart);
        }
        self.input.sticks = context.sticks;
        if self.is_whole_run() {
            self.attempt.follow_progress(context);
        }
        self.turn_camera(step, speed, context);

        if self.input.holds(Action::Rewind) && has_started && !self.attempt.tuning_changed {
            let session = &mut context.session;
            session.rewind(session.state.tick.saturating_sub(REWIND_RATE * step.ticks).max(1));
            session.recorder.note(Practice::Rewind);
        } else {
            let heading = context.session.camera.heading();
            let auto_aim = context.profile.is_guided();
            for _ in 0..step.ticks {
                let (aim, settings) = (context.session.aim(), &context.profile.settings);
                let command = self.input.take_command(aim, heading, auto_aim, settings);
                self.tick(command, context);
            }
        }
        context.session.update_camera(step.blend, step.seconds);
        if context.session.state.race.finished && !was_finished {
            self.finish = Some(Box::default());
            return Some(Transition::ShowMenu(Screen::Results));
        }
        None
    }

    pub fn frame_options(&self, context: &GameContext) -> FrameOptions {
        let replay = self.finish.as_ref().and_then(|finish| finish.replay());
        let session = replay.unwrap_or(&context.session);
        let ghost = self.attempt.ghost.as_ref().filter(|_| session.state.race.has_started());
        let finds = context.progress.finds.remaining().filter(|_| session.course.is_none());
        FrameOptions {
            eye: None,
            is_beside_menu: replay.is_some(),
            ghost: ghost.map(|run| run.track.at(session.run_seconds())),
            finds: finds.map(|(_, position)| position).collect(),
            overview: self.test.as_ref().and_then(Test::overview),
        }
    }

    pub fn release_controls(&mut self, keeps_ropes: bool, context: &GameContext) {
        let held = context.session.state.command.buttons;
        self.input.reset(if keeps_ropes { held } else { Buttons::default() });
    }

    pub fn apply_tuning(&mut self, context: &mut GameContext) {
        self.attempt.apply_tuning(context);
    }

    /// False in a test that starts part of the way along, or that is only for dropping rings.
    fn is_whole_run(&self) -> bool {
        self.test.as_ref().is_none_or(|test| test.kind == TestKind::FromStart)
    }

    fn turn_camera(&mut self, step: TimeStep, game_speed: f64, context: &mut GameContext) {
        let GameContext { session, profile, .. } = context;
        session.camera.turn(self.input.take_turn(step.seconds, &profile.settings));
        if profile.is_guided() || session.state.race.finished {
            let goal = session.next_ring().map(|ring| session.world.rings[ring].center);
            session.camera.follow_travel(
                session.state.ball.velocity,
                goal,
                step.seconds * game_speed,
            );
        }
    }

    fn tick(&mut self, command: Command, context: &mut GameContext) {
        let session = &mut context.session;
        let (from, had_birds_up) = (session.state.ball.position, session.has_birds_up());
        session.tick(command);
        if context.profile.settings.game_speed.fraction() < 1.0 {
            session.recorder.note(Practice::SlowMotion);
        }
        if session.has_birds_up() && !had_birds_up {
            context.feedback.cues.push(Cue::Wings);
        }
        context.feedback.cues.push_tick(&context.session);
        for index in 0..context.session.events.len() {
            self.on_event(context.session.events[index], command, context);
        }

        let GameContext { session, progress, feedback, .. } = context;
        if session.course.is_none() && !session.events.contains(&Event::Returned) {
            progress.finds.collect_along([from, session.state.ball.position], feedback);
        }
        feedback.events.flush(&session.state);
    }

    fn on_event(&mut self, event: Event, command: Command, context: &mut GameContext) {
        let GameContext { session, feedback, .. } = context;
        feedback.events.log(GameEvent::Ball(event));
        self.attempt.lesson = self.attempt.lesson.after(&event, &session.state, &session.tuning);
        match event {
            Event::Ring { .. } if self.attempt.split(session).is_some_and(|it| it.is_ahead()) => {
                feedback.cues.push(Cue::AheadAtSplit)
            }
            Event::Finished { .. } if self.is_whole_run() => self.attempt.finish(context),
            Event::Missed { side } | Event::Slipped { side } | Event::Released { side }
                if command.holds(side.button())
                    && session.state.hooks[side as usize].phase == Phase::Idle =>
            {
                self.input.release(side.button())
            }
            _ => {}
        }
    }
}

/// Whether the autopilot has failed the course that is being played, and proven another fit of it.
fn is_superseded(context: &GameContext) -> bool {
    let is_built_in = |id: &CourseId| !matches!(id.slot, Slot::Custom(_));
    let playing = context.session.course_id().filter(is_built_in);
    playing.is_some_and(|id| context.progress.course(id.slot).id != id)
}
