//! Tests that the energy ledger books each move under its own cause, and that its entries add up.

use super::scenario;
use crate::sim::{Cause, State};

#[test]
fn each_move_is_entered_under_its_own_cause_and_no_other() {
    use Cause::*;
    let cases: [(&str, &[Cause]); 12] = [
        ("pendulum", &[]),
        ("one_drag", &[Drag]),
        ("slack", &[Catch]),
        ("graze", &[Impact]),
        ("pump", &[Pump]),
        ("reel", &[Reel, Catch]),
        ("preferred_length", &[Winch]),
        ("pull", &[Pull]),
        ("boost", &[Boost]),
        ("weight_and_float", &[Weight]),
        ("release_grace", &[ReleaseGrace]),
        ("fling", &[Fling]),
    ];
    for (name, causes) in cases {
        let scenario = scenario(name, "");
        let mut playback = scenario.play();
        let energy = |state: &State| state.energy(scenario.tuning.gravity);
        let start = energy(&playback.state);
        while playback.advance() {}
        let all = Cause::SOURCES.into_iter().chain(Cause::LOSSES);
        let entries: Vec<_> = all.map(|cause| (cause, playback.state.ledger.of(cause))).collect();
        let large = entries.iter().filter(|(_, energy)| energy.abs() > 2.0).map(|entry| entry.0);
        assert!(large.eq(causes.iter().copied()), "{name}: {entries:.1?}");
        let sum: f64 = entries.iter().map(|entry| entry.1).sum();
        assert!((sum - (energy(&playback.state) - start)).abs() < 1e-6, "{name}");
    }
}
