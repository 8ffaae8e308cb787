//! The ghost's demonstration of a drill. A scripted pilot tries it with a little seeded variation,
//! and the first clean pass is kept, so a demonstration always passes its own drill's check.

use glam::{DVec2, DVec3};

use super::{Check, Drill, Outcome, Site};
use crate::math::{Random, Vector};
use crate::records::{Recorder, Track};
use crate::sim::{self, Button, Buttons, Command, Event, State, TICKS_PER_SECOND, Tuning};

const MAX_ATTEMPTS: u64 = 200;
const MAX_TICKS: u32 = 10 * TICKS_PER_SECOND;
/// The ghost flies on for this many ticks after the move, so that the player sees what it led to.
const FOLLOW_THROUGH: u32 = TICKS_PER_SECOND;

pub struct Demonstration {
    pub commands: Vec<Command>,
    pub track: Track,
    /// The point that the first hook is fired at.
    pub target: DVec3,
}

/// How the pilot picks its first anchor. It always uses auto-aim for later ones.
#[derive(Clone, Copy, PartialEq)]
pub enum Aiming {
    ByHand,
    /// Tests use this to show that a pad can pass every drill.
    #[cfg(test)]
    Auto,
}

struct Pilot<'a> {
    site: &'a Site,
    aiming: Aiming,
    target: DVec3,
    /// The angles of climb at which it lets go of a rope, and uses a boost or the reel (degrees).
    release_climb: f64,
    trick_climb: f64,
    /// From 0 to 1: how long it waits before its first hook, or before it starts to turn.
    patience: f64,
    releases: u32,
    has_touched_wall: bool,
}

impl Demonstration {
    /// `None` if no attempt passes, which a test rules out for the standard tuning.
    pub fn of(site: &Site, tuning: &Tuning, aiming: Aiming) -> Option<Self> {
        (0..MAX_ATTEMPTS).find_map(|attempt| {
            let mut random = Random::new(attempt, site.drill.key(), 0);
            // The spread grows with each attempt, so the pass that is kept is near the site's target.
            let spread = if site.course.data.grapple_points.is_empty() { 0.1 } else { 0.0 };
            let pilot = Pilot {
                site,
                aiming,
                target: site.target + random.direction() * (spread * attempt as f64),
                release_climb: random.between(16.0, 32.0),
                trick_climb: random.between(-4.0, 10.0),
                patience: random.unit(),
                releases: 0,
                has_touched_wall: false,
            };
            pilot.fly(tuning)
        })
    }

    pub fn seconds(&self) -> f64 {
        self.commands.len() as f64 * sim::DT
    }
}

impl Pilot<'_> {
    fn fly(mut self, tuning: &Tuning) -> Option<Demonstration> {
        let (mut state, mut events) = (self.site.start.clone(), Vec::new());
        let (mut check, mut recorder) = (Check::new(self.site), Recorder::new(&state, DVec2::ZERO));
        let (mut commands, mut last_tick) = (Vec::new(), MAX_TICKS);
        while state.tick < last_tick {
            commands.push(self.command(&state));
            sim::step(
                &mut state,
                commands[commands.len() - 1],
                &self.site.course.world,
                tuning,
                &mut events,
            );
            recorder.record(&state, &events, DVec2::ZERO);
            check.watch(&state, &events, tuning);
            for event in &events {
                self.releases += u32::from(matches!(event, Event::Released { .. }));
                self.has_touched_wall |=
                    matches!(event, Event::Hit { normal, .. } if normal.y < 0.5);
            }
            match check.outcome {
                Some(Outcome::Passed) => last_tick = last_tick.min(state.tick + FOLLOW_THROUGH),
                Some(Outcome::Failed(_)) => return None,
                None if events.iter().any(Event::is_hard_hit) => return None,
                None => {}
            }
        }
        check.outcome?;
        Some(Demonstration { commands, track: recorder.track(), target: self.target })
    }

    fn command(&self, state: &State) -> Command {
        let (drill, ball) = (self.site.drill, state.ball);
        let rope = state.ropes().max_by(|a, b| a.charge().total_cmp(&b.charge()));
        let climb = rope.map_or(-90.0, |rope| rope.climb(ball));
        let is_first = self.releases == 0;
        let is_spent = rope.is_some_and(|rope| {
            rope.charge() > 0.9 && climb > self.release_climb || rope.charge() > 0.2 && climb > 44.0
        });
        let is_held = state.command.holds(Button::Left);
        let wants_hook = match drill {
            Drill::WallKick => false,
            _ if is_held => !is_spent || state.is_pulling(),
            Drill::Chain | Drill::Street if !is_first => {
                ball.velocity.y < 12.0 * self.patience - 4.0
            }
            Drill::Dive => is_first && ball.velocity.y < -38.0 - 14.0 * self.patience,
            _ => is_first,
        };
        let mut buttons = Buttons::default()
            .set(Button::Left, wants_hook)
            .set(Button::AutoAim, !is_first || self.aiming != Aiming::ByHand);
        let mut target = self.target;
        match drill {
            Drill::Pull => buttons = buttons.set(Button::Jump, rope.is_some()),
            Drill::Dive => buttons = buttons.set(Button::Jump, state.tick == 0),
            Drill::WallKick => buttons = buttons.set(Button::Jump, self.has_touched_wall),
            Drill::Boost => {
                let was_boosting = state.command.holds(Button::Boost);
                let is_falling = climb < if was_boosting { self.trick_climb } else { -20.0 };
                buttons = buttons.set(Button::Boost, rope.is_some() && is_falling)
            }
            Drill::Reel => {
                let is_loaded = rope.is_some_and(|rope| rope.charge() > 0.4);
                buttons = buttons.set(Button::ReelIn, is_loaded && climb > self.trick_climb)
            }
            Drill::TwoHooks if state.tick > 0 => {
                buttons = buttons.set(Button::Right, wants_hook);
                let right = self.site.course.data.heading.cross(DVec3::Y);
                target -= right * (2.0 * (target - self.site.start.ball.position).dot(right));
            }
            _ => {}
        }
        let way = self.steering(state).level().normalize_or_zero();
        Command::new(buttons, target - ball.position, DVec2::new(way.x, way.z))
    }

    fn steering(&self, state: &State) -> DVec3 {
        let (course, ball) = (&self.site.course.data, state.ball.position);
        match (self.site.drill, course.rings.first()) {
            (_, Some(ring)) if state.seconds() > self.patience && !state.race.finished => {
                ring.center - ball
            }
            // Auto-aim looks where the stick is held, so each hook is fired towards its own wall.
            (Drill::TwoHooks, _) if state.tick < 2 => {
                course.heading
                    + course.heading.cross(DVec3::Y) * (0.6 * f64::from(state.tick) - 0.3)
            }
            _ => course.heading,
        }
    }
}
