//! Replays a run, and records its path and every incident that wasted energy.

use std::ops::Range;

use anyhow::{Context, Result, ensure};
use glam::{DVec2, DVec3};
use strum::EnumCount;

use super::Mistake;
use crate::city::Course;
use crate::math::Vector;
use crate::records::{Recorder, Run};
use crate::sim::{Cause, DT, Event, Side, State, Tuning};

pub const TICKS_PER_SAMPLE: u32 = 4;
pub const SAMPLE_TIME: f64 = TICKS_PER_SAMPLE as f64 * DT;
/// A loss of speed costs time for about this long, until drag has evened it out (s).
const RECOVERY_TIME: f64 = 4.0;
/// A slower ball is costed as if it had this speed, because the winch soon gives that much back (m/s).
const MIN_SPEED: f64 = 25.0;
/// A rope is too short if the ball covers its length in this time (s). That limit is kept between
/// these lengths, because a long rope is no mistake at any speed (m).
const SHORT_ROPE_TIME: f64 = 0.6;
const SHORT_ROPE: [f64; 2] = [16.0, 24.0];
/// Flight with no rope is wasteful after this long (s), and then loses this fraction of its time.
const FREE_FLIGHT: f64 = 1.2;
const COASTING_LOSS: f64 = 0.35;
/// The time that a missed hook, a return to the last ring, and a second on the ground each cost (s).
const MISS_COST: f64 = 0.25;
const RETURN_COST: f64 = 4.0;
const ROLLING_LOSS: f64 = 0.6;

pub struct Telemetry {
    /// The start, and then the ball after every [`TICKS_PER_SAMPLE`] ticks.
    pub samples: Vec<Sample>,
    pub incidents: Vec<Incident>,
    /// The ticks at which a hook was fired.
    pub shots: Vec<u32>,
}

pub struct Sample {
    pub position: DVec3,
    /// How many rings have been taken, and the index of the last of them in the course.
    pub rings: usize,
    pub last_ring: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct Incident {
    pub mistake: Mistake,
    pub seconds: f64,
    /// An estimate of the time that it will cost (s).
    pub cost: f64,
    /// The measure that [`Mistake::advice`] quotes.
    pub figure: f64,
}

/// What is remembered of a rope from its bite.
#[derive(Clone, Copy, Default)]
struct Bite {
    seconds: f64,
    length: f64,
    speed: f64,
    /// What the ledger had lost to catches by then (J/kg).
    caught: f64,
}

struct Observer<'a> {
    telemetry: Telemetry,
    tuning: &'a Tuning,
    before: State,
    bites: [Bite; 2],
    /// When the ball last had a rope or the ground (s).
    supported_at: f64,
    /// When each kind of mistake was last noted (s).
    noted_at: [f64; Mistake::COUNT],
}

/// The index of the sample that is nearest to `seconds`, in a list of `count` samples.
pub fn sample_index(seconds: f64, count: usize) -> usize {
    ((seconds / SAMPLE_TIME).round() as usize).min(count - 1)
}

impl Telemetry {
    pub fn of(run: &Run, course: &Course) -> Result<Self> {
        let tuning = run.header.playable_tuning().context("it was made under other rules")?;
        let before = State::resting_on(course.start, &course.world);
        let telemetry =
            Self { samples: vec![Sample::of(&before)], incidents: Vec::new(), shots: Vec::new() };
        let mut observer = Observer {
            telemetry,
            tuning: &tuning,
            before,
            bites: Default::default(),
            supported_at: 0.0,
            noted_at: [0.0; Mistake::COUNT],
        };
        let watch = |state: &State, events: &[Event]| observer.watch(state, events);
        let replay = Recorder::replay(course, &tuning, &run.commands, |_| DVec2::ZERO, watch);
        ensure!(
            replay.splits == run.header.splits && observer.before.race.finished,
            "replaying it gives another result; `grapnel verify` says where"
        );
        Ok(observer.telemetry)
    }

    /// The index of the sample that is nearest to `seconds`.
    pub fn index_at(&self, seconds: f64) -> usize {
        sample_index(seconds, self.samples.len())
    }

    /// The samples between taking `rings` rings and taking one more.
    pub fn leg(&self, rings: usize) -> Range<usize> {
        let first_with = |rings: usize| self.samples.partition_point(|sample| sample.rings < rings);
        first_with(rings)..first_with(rings + 1)
    }

    /// The distance flown between two times, as on a map (m).
    pub fn level_distance(&self, [from, to]: [f64; 2]) -> f64 {
        let samples = &self.samples[self.index_at(from)..=self.index_at(to.max(from))];
        samples.array_windows().map(|[a, b]| (b.position - a.position).level().length()).sum()
    }

    pub fn incidents_within(&self, [from, to]: [f64; 2]) -> impl Iterator<Item = &Incident> {
        self.incidents.iter().filter(move |it| (from..=to).contains(&it.seconds))
    }
}

impl Sample {
    fn of(state: &State) -> Self {
        Self {
            position: state.ball.position,
            rings: state.race.rings,
            last_ring: state.race.last_ring(),
        }
    }
}

impl Observer<'_> {
    fn watch(&mut self, state: &State, events: &[Event]) {
        if state.tick.is_multiple_of(TICKS_PER_SAMPLE) || state.race.finished {
            self.telemetry.samples.push(Sample::of(state));
        }
        for event in events {
            match *event {
                Event::Fired { .. } => self.telemetry.shots.push(self.before.tick),
                Event::Bit { side, anchor } => {
                    let length = anchor.distance(state.ball.position);
                    let speed = state.ball.velocity.length();
                    let caught = -self.before.ledger.of(Cause::Catch);
                    self.bites[side as usize] =
                        Bite { seconds: state.seconds(), length, speed, caught };
                }
                Event::Released { side } => self.judge_swing(side, events),
                Event::Missed { .. } => self.note(Mistake::MissedHook, MISS_COST, 0.0),
                Event::Returned if events.iter().any(|it| matches!(it, Event::Splashed { .. })) => {
                    self.note(Mistake::Splashed, RETURN_COST, 0.0)
                }
                Event::Returned => self.note(Mistake::MissedRing, RETURN_COST, 0.0),
                _ => {}
            }
        }
        self.judge_losses(state, events);
        self.before.clone_from(state);
    }

    /// A swing wastes the part of a fling that its time on the rope should have earned, and did not.
    fn judge_swing(&mut self, side: Side, events: &[Event]) {
        let (before, tuning, bite) = (&self.before, self.tuning, self.bites[side as usize]);
        let Some(rope) = before.hooks[side as usize].rope() else { return };
        // A second rope is only a bonus, so the swing is judged by its fullest.
        let is_second = before.ropes().any(|other| other.charge() > rope.charge());
        if is_second || before.is_pulling() || before.grounded || tuning.charge_time == 0.0 {
            return;
        }
        let strength = |event: &Event| match *event {
            Event::Flung { strength, .. } => strength,
            _ => 0.0,
        };
        let paid: f64 = events.iter().map(strength).sum();
        let due = ((before.seconds() - bite.seconds) / tuning.charge_time).min(1.0);
        let cost = self.time_for(tuning.fling * (due - paid).max(0.0));
        let climb = rope.climb(before.ball);
        if bite.length < (SHORT_ROPE_TIME * bite.speed).clamp(SHORT_ROPE[0], SHORT_ROPE[1]) {
            // A short rope also snatches the ball, which the ledger counts as a catch.
            let cost =
                cost + self.time_for((-before.ledger.of(Cause::Catch) - bite.caught).max(0.0));
            let incident = Incident {
                mistake: Mistake::RopeTooShort,
                seconds: bite.seconds,
                cost,
                figure: bite.length,
            };
            self.telemetry.incidents.push(incident);
        } else if climb > tuning.fling_until {
            self.note(Mistake::LetGoLate, cost, climb);
        } else {
            self.note(Mistake::LetGoEarly, cost, paid);
        }
    }

    /// Notes what the ledger says that this tick lost to a surface or a pull, and any coasting.
    fn judge_losses(&mut self, state: &State, events: &[Event]) {
        let lost = |cause: Cause| (self.before.ledger.of(cause) - state.ledger.of(cause)).max(0.0);
        let (impact, pull) = (self.time_for(lost(Cause::Impact)), self.time_for(lost(Cause::Pull)));
        let slowed = (self.before.ball.velocity.length() - state.ball.velocity.length()).max(0.0);
        let is_on_floor =
            |event: &Event| matches!(event, Event::Hit { normal, .. } if normal.y > 0.7);
        let is_wet =
            |event: &Event| matches!(event, Event::Skipped { .. } | Event::Splashed { .. });
        if state.grounded || events.iter().any(is_on_floor) {
            // Rolling off the start is no landing.
            let has_set_off = self.bites.iter().any(|bite| bite.length > 0.0);
            self.note(Mistake::Landed, f64::from(has_set_off) * (impact + ROLLING_LOSS * DT), 0.0);
        } else if !events.iter().any(is_wet) {
            self.note(Mistake::ScrapedAWall, impact, slowed);
        }
        self.note(Mistake::Pulled, pull, 0.0);
        if state.grounded || state.is_hooked() {
            self.supported_at = state.seconds();
        }
        let flight = state.seconds() - self.supported_at;
        // A long fall is a dive, which gains speed.
        if flight > FREE_FLIGHT && slowed > 0.0 {
            self.note(Mistake::Coasted, COASTING_LOSS * DT, DT);
        }
    }

    /// The time that losing `energy` (J/kg) costs: Δv = ΔE / v, which loses Δv / v of each second.
    fn time_for(&self, energy: f64) -> f64 {
        let speed = self.before.ball.velocity.length().max(MIN_SPEED);
        RECOVERY_TIME * energy / (speed * speed)
    }

    /// A loss that goes on from tick to tick is one incident, whose cost and figure add up.
    fn note(&mut self, mistake: Mistake, cost: f64, figure: f64) {
        /// A loss that resumes within this time is the same incident (s).
        const SAME_INCIDENT: f64 = 0.1;
        if cost <= 0.0 {
            return;
        }
        let (seconds, incidents) = (self.before.seconds(), &mut self.telemetry.incidents);
        let goes_on = seconds - std::mem::replace(&mut self.noted_at[mistake as usize], seconds)
            < SAME_INCIDENT;
        let is_continuous = matches!(
            mistake,
            Mistake::ScrapedAWall | Mistake::Landed | Mistake::Pulled | Mistake::Coasted
        );
        match incidents
            .iter_mut()
            .rfind(|it| it.mistake == mistake)
            .filter(|_| goes_on && is_continuous)
        {
            Some(incident) => {
                (incident.cost, incident.figure) = (incident.cost + cost, incident.figure + figure)
            }
            None => incidents.push(Incident { mistake, seconds, cost, figure }),
        }
    }
}
