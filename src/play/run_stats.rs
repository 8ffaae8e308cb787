//! Figures that say how a run was flown. Their names are keys of `autopilot --json`.

use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::sim::{Cause, Event, Rope, State, TICKS_PER_SECOND, Tuning};

#[derive(Serialize)]
pub struct RunStats {
    pub hooks_fired: usize,
    pub flings: usize,
    pub pulls: usize,
    pub wraps: usize,
    pub hard_hits: usize,
    pub mean_speed: f64,
    pub top_speed: f64,
    pub airborne_share: f64,
    /// The fraction of the time in which both hooks held.
    pub two_hook_share: f64,
    /// The time from bite to release, summed over both ropes.
    pub rope_seconds: f64,
    /// The fraction of that time that was spent in holds of a second or more.
    pub long_swing_share: f64,
    pub energy: Energy,
}

/// The ball's energy budget, in J/kg. The sources and the losses, which are negative, sum to the change.
#[derive(Serialize)]
pub struct Energy {
    pub change: f64,
    pub sources: Map<String, Value>,
    pub losses: Map<String, Value>,
}

impl RunStats {
    /// `states` has the start, and then the state after each tick.
    pub fn of(states: &[State], events: &[Event], tuning: &Tuning) -> Self {
        let count = |test: fn(&Event) -> bool| events.iter().filter(|event| test(event)).count();
        let mean = |measure: fn(&State) -> f64| {
            states.iter().map(measure).sum::<f64>() / states.len() as f64
        };
        let is_wrapped = |state: &State| state.ropes().any(Rope::is_bent);
        let holds = |side: usize| {
            states.split(move |state| state.hooks[side].rope().is_none()).map(<[State]>::len)
        };
        let holds = || holds(0).chain(holds(1));
        let rope_ticks = holds().sum::<usize>() as f64;
        let long_ticks: usize = holds().filter(|&ticks| ticks >= TICKS_PER_SECOND as usize).sum();
        Self {
            hooks_fired: count(|event| matches!(event, Event::Fired { .. })),
            flings: count(|event| matches!(event, Event::Flung { .. })),
            pulls: count(|event| *event == Event::Pulled),
            wraps: states.array_windows().filter(|[a, b]| !is_wrapped(a) && is_wrapped(b)).count(),
            hard_hits: count(Event::is_hard_hit),
            mean_speed: mean(|state| state.ball.velocity.length()),
            top_speed: states.iter().map(|state| state.ball.velocity.length()).fold(0.0, f64::max),
            airborne_share: mean(|state| f64::from(!state.grounded)),
            two_hook_share: mean(|state| f64::from(state.ropes().count() == 2)),
            rope_seconds: rope_ticks / f64::from(TICKS_PER_SECOND),
            long_swing_share: long_ticks as f64 / rope_ticks.max(1.0),
            energy: Energy::between(&states[0], &states[states.len() - 1], tuning),
        }
    }
}

impl Energy {
    fn between(start: &State, end: &State, tuning: &Tuning) -> Self {
        let entries = |causes: &[Cause]| {
            let entry = |&cause: &Cause| {
                let name = json!(cause).as_str().unwrap_or_default().to_owned();
                (name, json!(end.ledger.of(cause) - start.ledger.of(cause)))
            };
            causes.iter().map(entry).collect()
        };
        Self {
            change: end.energy(tuning.gravity) - start.energy(tuning.gravity),
            sources: entries(&Cause::SOURCES),
            losses: entries(&Cause::LOSSES),
        }
    }
}
