//! One go at a drill of the school: its ghost, its check, its instructions and its menus.

use super::instructions::with_controls;
use crate::audio::Cue;
use crate::game::menu::{Item, MenuAction, Page, Screen, pages};
use crate::game::{Destination, GameContext, GameEvent, Lesson, Opening};
use crate::play::Session;
use crate::records::{Pose, Recorder};
use crate::school::{Aiming, Check, Demonstration, Drill, Outcome, SCHOOL_CITY, Site};
use crate::sim::{DT, Tuning};
use crate::ui::{InputDisplay, Row};

/// The ghost waits this long at the start of each lap (s).
const GHOST_PAUSE: f64 = 0.8;
/// Play goes on for this long after a pass or a failure, so that the player sees what happened (s).
const OUTCOME_TIME: f64 = 1.0;

pub struct DrillAttempt {
    pub lesson: Lesson,
    site: Site,
    check: Check,
    demonstration: Option<Demonstration>,
    /// The ghost's first lap is shown through its own eyes, in this session, until the player acts.
    first_lap: Option<Session>,
    /// The time since the ghost's lap began, and since the attempt was passed or failed (s).
    ghost_seconds: f64,
    outcome_seconds: f64,
}

impl DrillAttempt {
    pub fn start(lesson: Lesson, context: &mut GameContext) -> Self {
        let (city, standard) = (context.session.city.clone(), Tuning::of(SCHOOL_CITY.edition));
        let site = Site::of(lesson.drill, &city, &standard);
        let mut attempt = Self {
            demonstration: Demonstration::of(&site, &standard, Aiming::ByHand),
            check: Check::new(&site),
            first_lap: None,
            ghost_seconds: 0.0,
            outcome_seconds: 0.0,
            lesson,
            site,
        };
        attempt.restart(context);
        let (camera, effects) = (context.session.camera.settings, context.profile.scene.effects);
        let mut first_lap = Session::new(city, None, standard, camera, effects);
        attempt.put_at_start(&mut first_lap);
        attempt.first_lap = Some(first_lap);
        attempt
    }

    pub fn restart(&mut self, context: &mut GameContext) {
        self.put_at_start(&mut context.session);
        let advice = self.check.advice;
        (self.check, self.first_lap) = (Check::new(&self.site), None);
        self.check.advice = advice;
        (self.ghost_seconds, self.outcome_seconds) = (0.0, 0.0);
        context.feedback.events.log(GameEvent::Drill { drill: self.lesson.drill.key() });
    }

    /// The camera starts on the ghost's first anchor. The tuning is always the standard one,
    /// because some moves need an assist that the player may have turned off.
    fn put_at_start(&self, session: &mut Session) {
        session.begin(Some(self.site.course.clone()), Tuning::of(SCHOOL_CITY.edition));
        session.jump_to(self.site.start.clone());
        session.look_at(self.demonstration.as_ref().map_or(self.site.target, |it| it.target));
        session.recorder = Recorder::new(&session.state, session.camera.look());
    }

    pub fn first_lap(&self) -> Option<&Session> {
        self.first_lap.as_ref()
    }

    pub fn end_first_lap(&mut self) {
        if self.first_lap.take().is_some() {
            self.ghost_seconds = 0.0;
        }
    }

    /// Whether the drill has been passed, and its results are due.
    pub fn is_over(&self) -> bool {
        self.check.outcome == Some(Outcome::Passed) && self.outcome_seconds > OUTCOME_TIME
    }

    /// Whether the attempt has failed, and the player has had time to see why.
    pub fn is_due_to_restart(&self) -> bool {
        matches!(self.check.outcome, Some(Outcome::Failed(_)))
            && self.outcome_seconds > OUTCOME_TIME
    }

    pub fn advance(&mut self, seconds: f64, context: &mut GameContext) {
        self.ghost_seconds += seconds;
        if self.ghost_seconds
            > self.demonstration.as_ref().map_or(0.0, Demonstration::seconds) + GHOST_PAUSE
        {
            (self.ghost_seconds, self.first_lap) = (0.0, None);
        }
        if let Some((session, demonstration)) =
            self.first_lap.as_mut().zip(self.demonstration.as_ref())
        {
            let ticks = ((self.ghost_seconds - GHOST_PAUSE) / DT).max(0.0);
            let due = demonstration
                .commands
                .iter()
                .take(ticks as usize)
                .skip(session.state.tick as usize);
            for &command in due {
                session.tick_unrecorded(command);
                context.feedback.cues.push_tick(session);
            }
            session.camera.follow_travel(session.state.ball.velocity, None, seconds);
            session.update_camera(ticks.fract(), seconds);
        }
        self.outcome_seconds += seconds * f64::from(self.check.outcome.is_some());
    }

    /// Checks the tick that has just been played.
    pub fn on_tick(&mut self, GameContext { session, progress, feedback, .. }: &mut GameContext) {
        if self.check.outcome.is_some() {
            return;
        }
        self.check.watch(&session.state, &session.events, &session.tuning);
        if self.check.outcome == Some(Outcome::Passed) {
            let drill = self.lesson.drill.key();
            self.check.advice = None;
            feedback.cues.push(Cue::Fanfare);
            feedback.events.log(GameEvent::DrillPassed { drill });
            progress.career.update(feedback, |career| career.pass(drill));
        }
    }

    pub fn ghost(&self) -> Option<Pose> {
        let is_shown = self.first_lap.is_none() && self.check.outcome.is_none();
        Some(
            self.demonstration
                .as_ref()
                .filter(|_| is_shown)?
                .track
                .at(self.ghost_seconds - GHOST_PAUSE),
        )
    }

    /// What the ghost is pressing.
    pub fn inputs(&self) -> Option<InputDisplay<'static>> {
        let (commands, seconds) =
            (&self.demonstration.as_ref()?.commands, self.ghost_seconds - GHOST_PAUSE);
        let command = commands.get((seconds / DT) as usize).filter(|_| seconds >= 0.0);
        let (command, heading) =
            (command.copied().unwrap_or_default(), self.site.course.data.heading);
        Some(InputDisplay { title: "What the demo presses", command, heading })
    }

    pub fn heading(&self) -> String {
        let Lesson { drill, is_introduction, .. } = self.lesson;
        let count = if is_introduction {
            Drill::LAST_OF_INTRODUCTION as usize + 1
        } else {
            Drill::ALL.len()
        };
        let tally = self.check.tally().map(|tally| format!(", {tally}")).unwrap_or_default();
        format!("School {}/{count}: {}{tally}", drill as usize + 1, drill.text().name)
    }

    pub fn labels(&self) -> Vec<&'static str> {
        let watch = self.first_lap.is_some().then_some("Watch the demo, or press anything to try");
        let skip = self.lesson.is_introduction.then_some("Pause to skip school");
        watch.into_iter().chain(self.check.advice.or(skip)).collect()
    }

    pub fn prompt(&self, GameContext { session, profile, .. }: &GameContext) -> String {
        let ropes = self.first_lap().unwrap_or(session).state.ropes().count();
        let is_hooked = ropes >= if self.lesson.drill == Drill::TwoHooks { 2 } else { 1 };
        let instruction =
            with_controls(self.lesson.drill.text().instructions[usize::from(is_hooked)], profile);
        match self.check.outcome {
            Some(Outcome::Passed) => "That's it!".into(),
            Some(Outcome::Failed(reason)) => reason.into(),
            None if self.first_lap.is_some() => format!("Watch: {instruction}"),
            None => instruction,
        }
    }

    pub fn pause_page<'a>(&self) -> Page<'a> {
        let items = vec![
            Item::new(Row::new("Resume").major(), MenuAction::Back),
            self.leave_item(),
            Item::action("Restart", MenuAction::Restart),
            Item::open("Watch the demo", Opening::Drill(self.lesson)),
            Item::link("All drills", Screen::School(self.lesson.home)),
            Item::link("Settings", Screen::Settings),
            Item::quit(),
        ];
        self.page("Paused", items)
    }

    pub fn results_page<'a>(&self) -> Page<'a> {
        let Lesson { drill, is_introduction, home } = self.lesson;
        let next =
            drill.next().filter(|_| !is_introduction || drill != Drill::LAST_OF_INTRODUCTION);
        let next_item = |drill: Drill| {
            let row = Row::new("Next drill").with_value(drill.text().name);
            Item::new(row, MenuAction::Open(Opening::Drill(Lesson { drill, ..self.lesson })))
        };
        let mut items = vec![
            Item::action("Again", MenuAction::Restart),
            Item::link("All drills", Screen::School(home)),
        ];
        match next {
            Some(next) => items = [vec![next_item(next)], items, vec![self.leave_item()]].concat(),
            None if is_introduction => {
                items.insert(0, Item::action("First race", self.leave_item().action))
            }
            None => items.insert(0, self.leave_item()),
        }
        items[0].row.is_major = true;
        self.page("Well done", items)
    }

    fn leave_item(&self) -> Item {
        let (label, opening) = match self.lesson.is_introduction {
            true => ("Skip school", Opening::Play(Some(0))),
            false => ("Leave school", Opening::Title),
        };
        Item::action(label, MenuAction::GoTo(Destination { city: self.lesson.home, opening }))
    }

    fn page<'a>(&self, title: &'static str, items: Vec<Item>) -> Page<'a> {
        let drill = self.lesson.drill;
        Page::new(title, items).with_card(move |_, _| pages::school::card(drill))
    }
}
