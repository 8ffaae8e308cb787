//! The play mode: the player flies the ball. It turns input into ticks and rewinds, and passes each
//! tick to its [`Activity`].

mod attempt;
mod drill;
mod finish;
mod hud;
mod pages;
mod practice;
mod results;
mod rivals;
mod roam;

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

use attempt::Attempt;
use drill::DrillAttempt;
use finish::Finish;
use practice::StretchPractice;
use roam::Roam;

use super::editor::{Test, TestKind};
use super::input::InputEvent;
use super::menu::Screen;
use super::{GameContext, GameEvent, Lesson, Transition};
use crate::audio::Cue;
use crate::city::{Course, CourseId, Slot};
use crate::play::{Clock, FrameOptions, Input, Session, TimeStep};
use crate::records::{Medal, Pose, Practice, Run};
use crate::school::Drill;
use crate::settings::{Action, Control};
use crate::sim::{Buttons, Command, Event, Phase, Side};

/// Rewinding undoes this many ticks for each one that passes.
const REWIND_RATE: u32 = 2;
/// The most runs that can be raced at once.
const MOST_CHALLENGERS: usize = 6;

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
        Side::BOTH.into_iter().for_each(|side| input.release(side.button()));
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
        challengers.truncate(MOST_CHALLENGERS);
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
            Side::BOTH.into_iter().for_each(|side| self.input.release(side.button()));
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

    /// The session that is on the screen: the player's, or a replay or demonstration in its place.
    pub fn shown_session<'a>(&'a self, context: &'a GameContext) -> &'a Session {
        let other = match &self.activity {
            Activity::Drill(drill) => drill.first_lap(),
            _ => self.finish.as_ref().and_then(|finish| finish.replay()),
        };
        other.unwrap_or(&context.session)
    }

    pub fn handle(&mut self, event: InputEvent, context: &mut GameContext) -> Option<Transition> {
        match event {
            // Whatever the bindings say, Esc gives the cursor back.
            InputEvent::Press(Control::Escape, _) => return self.press(Action::Pause, context),
            InputEvent::Press(control, Some(action)) => {
                if let Some(transition) = self.press(action, context) {
                    return Some(transition);
                }
                self.set_control(control, true, context)
            }
            InputEvent::Release(control) => self.set_control(control, false, context),
            InputEvent::MouseMotion(counts) => self.input.move_mouse(counts),
            InputEvent::Scroll(notches) => self.input.scroll(notches),
            InputEvent::Press(_, None) | InputEvent::PointerMoved(_) | InputEvent::Step { .. } => {}
        }
        None
    }

    fn set_control(&mut self, control: Control, down: bool, context: &GameContext) {
        let mut settings = Cow::Borrowed(&context.profile.settings);
        // One-button play never has two ropes out, so that drill gives each hook its own button.
        if matches!(&self.activity, Activity::Drill(drill) if drill.lesson.drill == Drill::TwoHooks)
        {
            settings.to_mut().one_button = false;
        }
        self.input.set(control, down, &settings);
    }

    fn press(&mut self, action: Action, context: &mut GameContext) -> Option<Transition> {
        let is_whole_run = self.is_whole_run();
        match (action, &mut self.activity) {
            (Action::Restart, _) => return Some(Transition::Restart),
            (Action::Pause, Activity::Test(_)) => return Some(Transition::BackToEditor),
            (Action::Pause, _) => return Some(Transition::ShowMenu(Screen::Pause)),
            (Action::Map, Activity::Roam(_)) => return Some(Transition::ShowMenu(Screen::Map)),
            (Action::Interact, Activity::Roam(roam)) => return roam.start_course(),
            (Action::Scoreboard, _) if is_whole_run => {
                return Some(Transition::ShowMenu(Screen::Scoreboard(
                    context.session.start.clone(),
                )));
            }
            (Action::DropRing, Activity::Test(test)) => test.drop_ring(context),
            _ => self.stop_waiting(),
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
        let (was_over, has_started) =
            (self.is_over(context), context.session.state.race.has_started());
        if !has_started && self.is_whole_run() && is_superseded(context) {
            return Some(Transition::Restart);
        }
        self.input.sticks = context.sticks;
        let is_tilted =
            self.input.sticks[0].length() > context.profile.settings.move_dead_zone.fraction();
        if is_tilted {
            self.stop_waiting();
        }
        if self.is_whole_run() {
            self.attempt.follow_progress(context);
        }
        self.turn_camera(step, speed, context);

        let can_rewind = has_started
            && !self.attempt.tuning_changed
            && !matches!(self.activity, Activity::Drill(_));
        if self.input.holds(Action::Rewind) && can_rewind {
            let session = &mut context.session;
            session.rewind(session.state.tick.saturating_sub(REWIND_RATE * step.ticks).max(1));
            session.recorder.note(Practice::Rewind);
            if let Activity::Roam(roam) = &mut self.activity {
                roam.drop_chain();
            }
        } else if !self.is_waiting() {
            let heading = context.session.camera.heading();
            let auto_aim = context.profile.is_guided();
            for _ in 0..step.ticks {
                let (aim, settings) = (context.session.aim(), &context.profile.settings);
                let command = self.input.take_command(aim, heading, auto_aim, settings);
                self.tick(command, context);
            }
        }
        context.session.update_camera(step.blend, step.seconds);
        if let Activity::Drill(drill) = &mut self.activity {
            drill.advance(step.seconds, context);
            if drill.is_due_to_restart() {
                self.restart_drill(context);
            }
        }
        if was_over || !self.is_over(context) {
            return None;
        }
        if matches!(self.activity, Activity::Race | Activity::Test(_)) {
            self.finish = Some(Box::default());
        }
        Some(Transition::ShowMenu(Screen::Results))
    }

    pub fn frame_options(&self, context: &GameContext) -> FrameOptions {
        let replay = self.finish.as_ref().and_then(|finish| finish.replay());
        let session = replay.unwrap_or(&context.session);
        let ghosts = self.ghosts(session).into_iter().map(|(pose, _, medal)| (pose, medal));
        let options = FrameOptions {
            is_beside_menu: replay.is_some(),
            ghosts: ghosts.collect(),
            ..FrameOptions::default()
        };
        match &self.activity {
            Activity::Roam(roam) => FrameOptions { beacons: roam.beacons(context), ..options },
            Activity::Test(test) => FrameOptions { overview: test.overview(), ..options },
            _ => options,
        }
    }

    /// Where each ghost is, with its name and the medal that it stands for.
    fn ghosts(&self, session: &Session) -> Vec<(Pose, &str, Option<Medal>)> {
        let seconds = session.run_seconds();
        match &self.activity {
            Activity::Drill(drill) => {
                Vec::from_iter(drill.ghost().map(|pose| (pose, "Demo", None)))
            }
            Activity::Practice(practice) => vec![practice.ghost(seconds)],
            _ if !session.state.race.has_started() => Vec::new(),
            _ => self
                .attempt
                .ghosts
                .iter()
                .map(|it| (it.pose(seconds), it.name.as_str(), it.medal))
                .collect(),
        }
    }

    pub fn release_controls(&mut self, keeps_ropes: bool, context: &GameContext) {
        let held = context.session.state.command.buttons;
        self.input.reset(if keeps_ropes { held } else { Buttons::default() });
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

    /// Whether the activity has reached its results.
    fn is_over(&self, context: &GameContext) -> bool {
        match &self.activity {
            Activity::Drill(drill) => drill.is_over(),
            Activity::Practice(practice) => practice.gain.is_some(),
            _ => context.session.state.race.finished,
        }
    }

    fn turn_camera(&mut self, step: TimeStep, game_speed: f64, context: &mut GameContext) {
        let is_over = self.is_over(context);
        let turn = self.input.take_turn(step.seconds, &context.profile.settings);
        // The player's own camera must not be turned while it is not the one that they see.
        if matches!(&self.activity, Activity::Drill(drill) if drill.first_lap().is_some()) {
            return;
        }
        let GameContext { session, profile, .. } = context;
        session.camera.turn(turn);
        if profile.is_guided() || is_over {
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

        match &mut self.activity {
            Activity::Roam(roam) => roam.watch(from, context),
            Activity::Drill(drill) => drill.watch(context),
            Activity::Practice(practice) => practice.watch(context),
            Activity::Race | Activity::Test(_) => {}
        }
        context.feedback.events.flush(&context.session.state);
    }

    fn on_event(&mut self, event: Event, command: Command, context: &mut GameContext) {
        let GameContext { session, feedback, .. } = context;
        feedback.events.log(GameEvent::Ball(event));
        match event {
            Event::Ring { .. } if self.attempt.split(session).is_some_and(|it| it.is_ahead()) => {
                feedback.cues.push(Cue::AheadAtSplit)
            }
            Event::Finished { .. } if self.is_whole_run() => {
                self.attempt.finish(context);
                if matches!(self.activity, Activity::Race) {
                    context.coaching = self.attempt.coaching(context);
                }
            }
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
