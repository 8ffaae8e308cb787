//! Free roam's style score. Tricks add points and raise a multiplier, until a landing ends the chain.
//!
//! Only travel pays. A chain scores nothing until a hook has bitten far from its first, and each kind
//! of trick pays once for each anchor in a new place. So no wall or rope can be farmed.

use glam::DVec3;

use crate::math::{Ray, Vector};
use crate::sim::{BALL_RADIUS, DT, Event, State};
use crate::world::{Layers, World};

/// Scoring starts at a bite that is this far from the chain's first, which no one wall is (m).
const TRAVEL: f64 = 90.0;
/// An anchor is in a new place if it is this far from every earlier one of the chain (m).
const NEW_PLACE: f64 = 25.0;
/// A near miss or a low pass needs this speed (m/s), and a surface within these gaps (m).
const DARING_SPEED: f64 = 25.0;
const NEAR_MISS_GAP: f64 = 2.0;
const LOW_PASS_GAP: f64 = 5.0;
/// Each counts once the ball has touched nothing for this long, before it and after it (s).
const CLEAN_TIME: f64 = 0.3;
/// The least strength of a fling that is a long arc.
const LONG_ARC: f64 = 0.7;
/// The multiplier rises by one for this many tricks, up to a limit.
const TRICKS_PER_STEP: u32 = 3;
const MAX_MULTIPLIER: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trick {
    LongArc,
    NearMiss,
    LowPass,
    Wrap,
}

#[derive(Default)]
pub struct StyleScore {
    /// The chain's points so far. Each trick's are multiplied as it is made.
    pub points: u32,
    /// The last trick, with what it scored and the time since (s).
    pub last_trick: Option<(Trick, u32, f64)>,
    /// The tricks since the chain began, or since it last crashed into a wall.
    streak: u32,
    anchors: Vec<DVec3>,
    is_travelling: bool,
    /// The tricks that the latest new anchor can still pay for.
    available: Vec<Trick>,
    /// The close passes that will count if the ball stays clear, each with its age (s).
    pending: Vec<(Trick, f64)>,
    since_touch: f64,
    /// Whether each rope had wrapped round a corner, as of the last tick.
    has_wrapped: [bool; 2],
}

impl Trick {
    const ALL: [Self; 4] = [Self::LongArc, Self::NearMiss, Self::LowPass, Self::Wrap];

    pub fn name(self) -> &'static str {
        ["Long arc", "Near miss", "Low pass", "Wrap"][self as usize]
    }

    fn points(self) -> u32 {
        [100, 150, 200, 250][self as usize]
    }
}

impl StyleScore {
    pub fn multiplier(&self) -> u32 {
        (1 + self.streak / TRICKS_PER_STEP).min(MAX_MULTIPLIER)
    }

    /// Takes the tick that led to `state`. Returns the chain's points if it has just ended with some.
    pub fn step(&mut self, state: &State, events: &[Event], world: &World) -> Option<u32> {
        if state.grounded || events.contains(&Event::Returned) {
            return Some(std::mem::take(self).points).filter(|&points| points > 0);
        }
        self.since_touch += DT;
        self.last_trick.iter_mut().for_each(|(_, _, age)| *age += DT);
        events.iter().for_each(|event| self.react_to(event));
        self.has_wrapped = state
            .hooks
            .each_ref()
            .map(|hook| hook.rope().is_some_and(|it| it.wrap_progress() > 0.5));

        self.pending.iter_mut().for_each(|(_, age)| *age += DT);
        if let Some(index) = self.pending.iter().position(|&(_, age)| age > CLEAN_TIME) {
            let (trick, _) = self.pending.remove(index);
            self.score(trick);
        }
        if self.since_touch > CLEAN_TIME && state.ball.velocity.level().length() > DARING_SPEED {
            let is_new = |trick: &Trick| self.pending.iter().all(|(other, _)| other != trick);
            let pass = close_pass(state.ball.position, world).filter(is_new);
            self.pending.extend(pass.map(|trick| (trick, 0.0)));
        }
        None
    }

    fn react_to(&mut self, event: &Event) {
        match *event {
            Event::Bit { anchor, .. } => {
                let distance = |other: &DVec3| (anchor - *other).level().length();
                if self.anchors.iter().all(|other| distance(other) > NEW_PLACE) {
                    self.is_travelling |=
                        self.anchors.first().is_some_and(|it| distance(it) > TRAVEL);
                    self.available =
                        Trick::ALL.into_iter().filter(|_| self.is_travelling).collect();
                    self.anchors.push(anchor);
                }
            }
            Event::Flung { side, strength, .. } => {
                if strength >= LONG_ARC {
                    self.score(Trick::LongArc);
                }
                if self.has_wrapped[side as usize] {
                    self.score(Trick::Wrap);
                }
            }
            Event::Skipped { .. } => self.score(Trick::LowPass),
            Event::Hit { .. } => {
                self.streak *= u32::from(!event.is_hard_hit());
                self.since_touch = 0.0;
                self.pending.clear();
            }
            _ => {}
        }
    }

    fn score(&mut self, trick: Trick) {
        let Some(index) = self.available.iter().position(|&available| available == trick) else {
            return;
        };
        self.available.remove(index);
        let points = trick.points() * self.multiplier();
        (self.points, self.streak) = (self.points.saturating_add(points), self.streak + 1);
        self.last_trick = Some((trick, points, 0.0));
    }
}

fn close_pass(ball: DVec3, world: &World) -> Option<Trick> {
    let beside = world.nearest_surface(ball, BALL_RADIUS + NEAR_MISS_GAP, Layers::SOLID);
    let down = Ray { origin: ball, direction: DVec3::NEG_Y, length: BALL_RADIUS + LOW_PASS_GAP };
    match beside.filter(|surface| surface.normal.y < 0.7) {
        Some(_) => Some(Trick::NearMiss),
        None => world.ray(down, Layers::MASSIVE).map(|_| Trick::LowPass),
    }
}
