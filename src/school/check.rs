//! Watches an attempt at a drill, tick by tick, and decides whether the move was made.
//!
//! Every check needs a held rope or a timed press, so that mashing the buttons passes none.

use super::{Drill, Site};
use crate::math::trig;
use crate::sim::{Button, Cause, Event, Rope, Side, State, TICKS_PER_SECOND, Tuning};

/// The strength of a fling that shows the move, and of one that counts within another drill.
const GOOD_FLING: f64 = 0.7;
const FAIR_FLING: f64 = 0.3;
/// The least strength of a fling that counts in the drill for two hooks.
const PAIR_FLING: f64 = 0.15;
const CHAIN_LENGTH: u32 = 3;
/// A boost or a reel must be made on a swing that has at least this charge.
const MIN_CHARGE: f64 = 0.4;
/// The least that a boost must add (m/s), and that a reel must (J/kg).
const BOOST_GAIN: f64 = 2.0;
const REEL_GAIN: f64 = 100.0;
/// The height that one pull must gain (m).
const PULL_HEIGHT: f64 = 16.0;
/// The speed of fall that counts as a dive (m/s).
const DIVE_SPEED: f64 = 36.0;
/// Two ropes that are let go within this many ticks are let go together.
const PAIR_TICKS: u32 = TICKS_PER_SECOND / 4;
/// A wall kick does not count if jump was also pressed within this many ticks before it.
const KICK_TICKS: u32 = TICKS_PER_SECOND * 3 / 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Passed,
    /// The attempt cannot go on, for this reason.
    Failed(&'static str),
}

pub struct Check {
    pub outcome: Option<Outcome>,
    /// What was wrong with the last try of the move, if anything.
    pub advice: Option<&'static str>,
    drill: Drill,
    before: State,
    /// The fair flings so far, and the tick of the last.
    flings: u32,
    last_fling: Option<u32>,
    last_jump_press: Option<u32>,
    /// The height at which the current pull began (m).
    pull_start: f64,
    /// What reeling has added on the current rope (J/kg).
    reel_gain: f64,
    has_dived: bool,
}

impl Check {
    pub fn new(site: &Site) -> Self {
        Self {
            outcome: None,
            advice: None,
            drill: site.drill,
            before: site.start.clone(),
            flings: 0,
            last_fling: None,
            last_jump_press: None,
            pull_start: 0.0,
            reel_gain: 0.0,
            has_dived: false,
        }
    }

    /// How many of its repeats the player has made, in a drill that has some.
    pub fn tally(&self) -> Option<String> {
        (self.drill == Drill::Chain).then(|| format!("{} of {CHAIN_LENGTH}", self.flings))
    }

    /// Updates the outcome and the advice from the tick that led to `state`.
    pub fn watch(&mut self, state: &State, events: &[Event], tuning: &Tuning) {
        if self.outcome.is_some() {
            return;
        }
        self.has_dived |= state.ball.velocity.y < -DIVE_SPEED && !state.is_hooked();
        let mut has_passed = self.shows_in_motion(state, tuning);
        for event in events {
            has_passed |= self.shows_in(event, state, tuning);
            self.note(event, state, tuning);
        }
        if state.command.holds(Button::Jump) && !self.before.command.holds(Button::Jump) {
            self.last_jump_press = Some(state.tick);
        }
        self.outcome = if has_passed { Some(Outcome::Passed) } else { self.failure(state, events) };
        self.before.clone_from(state);
    }

    /// Whether a move that lasts several ticks has now been made.
    fn shows_in_motion(&mut self, state: &State, tuning: &Tuning) -> bool {
        let height = state.ball.position.y;
        if !state.is_pulling() {
            self.pull_start = height;
        }
        // Below the cutoff a reel adds speed at any moment, which is not the move.
        if is_charged(state) && state.ball.velocity.length() > tuning.cutoff_speed {
            self.reel_gain += state.ledger.of(Cause::Reel) - self.before.ledger.of(Cause::Reel);
        } else if !state.is_hooked() {
            self.reel_gain = 0.0;
        }
        match self.drill {
            Drill::Pull => height > self.pull_start + PULL_HEIGHT,
            Drill::Reel => self.reel_gain > REEL_GAIN,
            _ => false,
        }
    }

    /// Whether `event` completes the drill's move.
    fn shows_in(&self, event: &Event, state: &State, tuning: &Tuning) -> bool {
        match (self.drill, *event) {
            (Drill::Swing | Drill::Street, Event::Charged { .. }) => true,
            (Drill::Fling, Event::Flung { strength: GOOD_FLING.., .. }) => true,
            (Drill::Chain, Event::Flung { strength: FAIR_FLING.., .. }) => {
                self.flings + 1 >= CHAIN_LENGTH && self.is_new_fling(state)
            }
            (Drill::Steer, Event::Ring { .. }) => self.flings > 0 || is_charged(state),
            (Drill::TwoHooks, Event::Flung { strength: PAIR_FLING.., .. }) => {
                self.had_two_ropes(tuning)
            }
            // A mistimed boost spills the charge, so only a timed one leaves the swing charged.
            (Drill::Boost, Event::Boosted { gain: BOOST_GAIN.. }) => is_charged(state),
            (Drill::Wrap, Event::Flung { side, strength: FAIR_FLING.., .. }) => {
                self.rope_before(side).is_some_and(|rope| rope.wrap_progress() > 0.5)
            }
            (Drill::WallKick, Event::Jumped) => {
                !self.before.grounded
                    && self.last_jump_press.is_none_or(|tick| state.tick - tick > KICK_TICKS)
            }
            (Drill::Dive, Event::Flung { strength: FAIR_FLING.., .. }) => self.has_dived,
            (Drill::Line, Event::Flung { side, strength: FAIR_FLING.., .. }) => {
                self.rope_before(side).is_some_and(|rope| rope.line.is_some())
            }
            (Drill::Skip, Event::Skipped { .. }) => self.flings > 0,
            _ => false,
        }
    }

    /// Whether a fling in this tick is a new one, and not the second rope of the last.
    fn is_new_fling(&self, state: &State) -> bool {
        self.last_fling.is_none_or(|tick| state.tick - tick > PAIR_TICKS)
    }

    /// Counts flings, and works out the advice.
    fn note(&mut self, event: &Event, state: &State, tuning: &Tuning) {
        match *event {
            Event::Flung { strength: FAIR_FLING.., .. } => {
                self.flings += u32::from(self.is_new_fling(state));
                self.last_fling = Some(state.tick);
            }
            Event::Missed { .. } => self.advice = Some("The hook found nothing to bite"),
            Event::Released { side } if !matches!(self.drill, Drill::Pull | Drill::WallKick) => {
                let Some(rope) = self.rope_before(side) else { return };
                let climb = rope.climb(self.before.ball);
                self.advice = match rope.charge() {
                    _ if climb < tuning.fling_from - 4.0 => {
                        Some("Too early: hold on until you rise")
                    }
                    _ if climb > tuning.fling_until + 4.0 => Some("Too late: let go sooner"),
                    ..0.85 => Some("Too short a swing: aim further ahead"),
                    _ => None,
                };
            }
            Event::Boosted { .. } if self.drill == Drill::Boost => {
                self.advice = Some("Mistimed: let boost go just as you stop falling")
            }
            Event::Jumped if self.drill == Drill::WallKick && !self.before.grounded => {
                self.advice = Some("Press jump just once, on the wall")
            }
            _ => {}
        }
    }

    fn failure(&self, state: &State, events: &[Event]) -> Option<Outcome> {
        let may_land = matches!(self.drill, Drill::Street | Drill::Pull);
        // The wall kick starts on a pad, so only a landing after a real fall ends it.
        let has_fallen = self.before.ball.velocity.y < -10.0 || self.drill != Drill::WallKick;
        let reason = match events.iter().find(|it| matches!(it, Event::Splashed { .. })) {
            Some(_) => "Splash! Try again",
            None if events.contains(&Event::Returned) => "Try again",
            None if state.grounded && has_fallen && !may_land => "You landed. Try again",
            None if state.race.finished => "Swing through the ring on a long rope. Try again",
            None => return None,
        };
        Some(Outcome::Failed(reason))
    }

    /// Whether two charged ropes hung far enough apart for the second to add to a fling.
    fn had_two_ropes(&self, tuning: &Tuning) -> bool {
        let [Some(left), Some(right)] = Side::BOTH.map(|side| self.rope_before(side)) else {
            return false;
        };
        let [one, other] = [left, right].map(|rope| rope.tug(self.before.ball.position));
        left.charge().min(right.charge()) >= MIN_CHARGE
            && trig::angle_between(one, other).to_degrees() > 0.75 * tuning.pair_spread
    }

    fn rope_before(&self, side: Side) -> Option<&Rope> {
        self.before.hooks[side as usize].rope()
    }
}

fn is_charged(state: &State) -> bool {
    state.ropes().any(|rope| rope.charge() >= MIN_CHARGE)
}
