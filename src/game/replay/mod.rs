//! The replay mode: the player watches a stored run, and can pause, scrub, change its speed, change the
//! camera, practise what the coach suggests, or take the run over.

mod timeline;

use std::sync::Arc;
use std::time::Duration;

use glam::DVec2;
use strum::VariantArray;

use super::coaching::Coaching;
use super::input::InputEvent;
use super::key_repeat::{Step, wrap_index};
use super::menu::{Item, MenuAction, Page, Screen, pages};
use super::{GameContext, GameEvent, Opening, Transition};
use crate::loading::BackgroundTask;
use crate::play::{Camera, Clock, Director, FrameOptions, Input, Viewer};
use crate::records::{Run, Verdict, Verification};
use crate::settings::{Action, Control};
use crate::ui::{Pointer, ViewerBar};
use crate::view::FreeCamera;

const SPEEDS: [f64; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];
const NORMAL_SPEED_INDEX: usize = 3;
/// How far one press of an arrow, or one repeat of it, seeks (s).
const SEEK_STEP: f64 = 0.5;
/// How fast a held direction turns the orbit camera (degrees a second).
const ORBIT_TURN: f64 = 110.0;
/// A tip is shown from this long before its stretch (s).
const TIP_LEAD: f64 = 1.0;

pub struct ReplayMode {
    pub viewer: Box<Viewer>,
    pub is_paused: bool,
    /// The replay of the whole run, which takes seconds for a long one. `None` once it has ended.
    verifying: Option<BackgroundTask<Verification>>,
    /// True if the player asked to take over before the run was verified.
    wants_takeover: bool,
    speed_index: usize,
    /// True while the timeline is being dragged.
    is_scrubbing: bool,
    /// While it is set, the free camera is shown in place of the director's.
    free_camera: Option<FreeCamera>,
    director: Box<Director>,
    input: Input,
    clock: Clock,
}

impl ReplayMode {
    /// The session must be in the run's city.
    pub fn enter(run: Arc<Run>, context: &mut GameContext) -> Self {
        let viewer = Box::new(Viewer::unverified(run.clone(), &mut context.session));
        let city = context.session.city.clone();
        context.feedback.events.log(GameEvent::Watching);
        let course = run.header.course_id();
        let ghost =
            context.progress.challengers.iter().find(|it| it.header.course_id() == course).cloned();
        let ghost =
            ghost.or_else(|| context.progress.run_of(context.profile.settings.ghost, course));
        context.coaching = Some(Coaching::new(run.clone(), ghost, city.clone()));
        Self {
            viewer,
            is_paused: false,
            verifying: Some(BackgroundTask::start(move |_| Verification::of(&run, &city))),
            wants_takeover: false,
            speed_index: NORMAL_SPEED_INDEX,
            is_scrubbing: false,
            free_camera: None,
            director: Box::default(),
            input: Input::default(),
            clock: Clock::default(),
        }
    }

    pub fn handle(&mut self, event: InputEvent, context: &mut GameContext) -> Option<Transition> {
        match event {
            InputEvent::Press(Control::Escape, _) | InputEvent::Press(_, Some(Action::Pause)) => {
                return Some(Transition::ShowMenu(Screen::Pause));
            }
            InputEvent::Press(_, Some(Action::Scoreboard)) => {
                let course = context.session.start.clone();
                return Some(Transition::ShowMenu(Screen::Scoreboard(course)));
            }
            InputEvent::Press(_, Some(Action::Rewind)) => return Some(Transition::TakeOver),
            InputEvent::Press(_, Some(Action::Interact)) => {
                return Some(Transition::Practise(self.current_tip(context).unwrap_or(0)));
            }
            InputEvent::Press(control, action) => self.press(control, action, context),
            InputEvent::Release(control) => {
                self.input.set(control, false, &context.profile.settings);
                self.is_scrubbing &= control != Control::MouseLeft;
            }
            InputEvent::MouseMotion(counts) => self.input.move_mouse(counts),
            InputEvent::PointerMoved(pointer) => self.scrub(pointer, context),
            InputEvent::Step { step, .. } => self.step(step, context),
            InputEvent::Scroll(_) => {}
        }
        None
    }

    /// `is_in_menu` is true while a menu holds the replay still.
    pub fn advance(
        &mut self,
        elapsed: Duration,
        is_in_menu: bool,
        context: &mut GameContext,
    ) -> Option<Transition> {
        self.poll_verification(context);
        if !is_in_menu {
            self.play(elapsed, context);
        }
        let can_answer = self.viewer.verdict().is_some();
        (can_answer && std::mem::take(&mut self.wants_takeover)).then_some(Transition::TakeOver)
    }

    /// Readies the session for the player to take over. Returns false, with a notice that says why,
    /// if they cannot. A request that comes before the verdict is made again when that arrives.
    pub fn hand_over(&mut self, context: &mut GameContext) -> bool {
        let refusal = match self.viewer.verdict() {
            None => {
                (self.wants_takeover, self.is_paused) = (true, true);
                "Checking the run first…"
            }
            Some(Verdict::Holds) if context.session.state.race.finished => {
                "Go back a little first: this run is over"
            }
            Some(_) if self.viewer.hand_over(&mut context.session) => return true,
            Some(_) => "A run that is only a ghost cannot be taken over",
        };
        context.feedback.notices.show(refusal);
        false
    }

    pub fn frame_options(&self) -> FrameOptions {
        let options = self.director.frame_options(&self.viewer);
        FrameOptions {
            eye: self.free_camera.as_ref().map(FreeCamera::eye).or(options.eye),
            ..options
        }
    }

    pub fn pause_page<'a>(&self, context: &'a GameContext) -> Page<'a> {
        let take_over = Item::action("Take over from here", MenuAction::TakeOver);
        let mut items = Vec::from_iter((!self.viewer.is_only_a_ghost()).then_some(take_over));
        items.extend([
            Item::open("Race this run", Opening::racing(self.viewer.run.clone())),
            Item::action("Play this course", MenuAction::Restart),
            pages::coach::link(context),
            Item::action("Export", MenuAction::Export(self.viewer.run.clone())),
        ]);
        pages::pause(items, context)
    }

    pub fn has_free_camera(&self) -> bool {
        self.free_camera.is_some()
    }

    pub fn release_controls(&mut self) {
        (self.input, self.is_scrubbing) = (Input::default(), false);
    }

    fn camera_name(&self) -> &'static str {
        if self.has_free_camera() { "free" } else { self.director.camera.into() }
    }

    /// The index of the coach's tip for the moment that is shown.
    fn current_tip(&self, context: &GameContext) -> Option<usize> {
        context
            .tips()
            .iter()
            .position(|tip| (tip.from - TIP_LEAD..tip.to).contains(&self.viewer.seconds))
    }

    fn poll_verification(&mut self, context: &mut GameContext) {
        let Some(verification) = self.verifying.as_ref().and_then(BackgroundTask::take) else {
            return;
        };
        if let Verdict::Fails(cause) = verification.verdict {
            let warning = format!("this run does not hold, so it is shown as a ghost: {cause}");
            context.feedback.warn(warning);
        }
        self.verifying = None;
        self.viewer.accept(verification, &mut context.session);
    }

    fn play(&mut self, elapsed: Duration, context: &mut GameContext) {
        let GameContext { session, profile, feedback, sticks, .. } = context;
        let seconds = self.clock.advance(elapsed, 1.0).seconds;
        self.input.sticks = *sticks;
        if let Some(camera) = &mut self.free_camera {
            self.input.fly(camera, seconds, &profile.settings);
        }
        let played = if self.is_paused { 0.0 } else { seconds * SPEEDS[self.speed_index] };
        self.viewer.seek_with(self.viewer.seconds + played, session, seconds, |session| {
            feedback.cues.push_tick(session)
        });
        self.is_paused |= self.viewer.is_at_end();
        // The orbit stands still with the replay, unless the player is steering it.
        let turn = self.input.direction(&profile.settings)
            * DVec2::new(-1.0, 1.0)
            * (ORBIT_TURN * seconds);
        let is_turning = turn != DVec2::ZERO;
        self.director.advance(
            &self.viewer,
            session,
            turn,
            if is_turning { seconds } else { played },
        );
    }

    fn press(&mut self, control: Control, action: Option<Action>, context: &mut GameContext) {
        self.input.set(control, true, &context.profile.settings);
        match (control, action) {
            (_, Some(Action::Jump)) => {
                // At the end, playing means playing again.
                if self.viewer.is_at_end() {
                    self.seek(0.0, context);
                }
                self.is_paused ^= true;
            }
            (_, Some(Action::Restart)) => self.seek(0.0, context),
            (_, Some(Action::LastRing)) => {
                let eye = self.frame_options().eye.unwrap_or(context.session.camera.eye());
                self.free_camera = self.free_camera.is_none().then(|| FreeCamera::from(eye));
            }
            (_, Some(Action::DropRing)) => {
                let next = wrap_index(self.director.camera as usize, 1, Camera::VARIANTS.len());
                (*self.director, self.free_camera) = (Director::new(Camera::VARIANTS[next]), None);
            }
            (Control::MouseLeft, _) if !self.has_free_camera() => {
                self.is_scrubbing = true;
                if let Some(pointer) = context.pointer {
                    self.scrub(pointer, context);
                }
            }
            _ => {}
        }
        self.log(context);
    }

    /// Left and right seek; up and down change the speed.
    fn step(&mut self, step: Step, context: &mut GameContext) {
        match step {
            Step::Across(by) => self.seek(self.viewer.seconds + SEEK_STEP * f64::from(by), context),
            Step::Down(by) => {
                let index = self.speed_index.saturating_add_signed(-by as isize);
                self.speed_index = index.min(SPEEDS.len() - 1);
            }
        }
        self.log(context);
    }

    fn scrub(&mut self, pointer: Pointer, context: &mut GameContext) {
        if let Some(fraction) = ViewerBar::fraction_at(pointer).filter(|_| self.is_scrubbing) {
            self.seek(self.viewer.length() * f64::from(fraction), context);
        }
    }

    fn seek(&mut self, seconds: f64, context: &mut GameContext) {
        self.viewer.seek(seconds, &mut context.session, 0.0);
    }

    fn log(&self, context: &mut GameContext) {
        context.feedback.events.log(GameEvent::Viewer {
            seconds: self.viewer.seconds,
            paused: self.is_paused,
            speed: SPEEDS[self.speed_index],
            free_camera: self.has_free_camera(),
            camera: self.camera_name(),
        });
    }
}
