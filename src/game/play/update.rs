//! One frame of play: turns the camera, and plays or rewinds the ticks that are due.

use std::time::Duration;

use super::{Activity, PlayMode, is_superseded};
use crate::audio::Cue;
use crate::game::menu::Screen;
use crate::game::{GameContext, GameEvent, Transition};
use crate::play::TimeStep;
use crate::records::Practice;
use crate::settings::Action;
use crate::sim::{Command, Event, Phase};

/// Rewinding undoes this many ticks for each one that passes.
const REWIND_RATE: u32 = 2;

impl PlayMode {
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
            Activity::Roam(roam) => roam.on_tick(from, context),
            Activity::Drill(drill) => drill.on_tick(context),
            Activity::Practice(practice) => practice.on_tick(context),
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
            // A toggled hook that has let go by itself must fire again on the next press.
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
