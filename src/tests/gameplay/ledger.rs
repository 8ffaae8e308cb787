//! The energy ledger names the right cause, and a tick's work is bounded.

use std::path::Path;

use crate::files::TomlFile;
use crate::records::Scenario;
use crate::sim::{Cause, Rope, State};

/// A file of tests/scenarios, with `heading` put before it.
fn scenario(name: &str, heading: &str) -> Scenario {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/scenarios/{name}.toml"));
    let text = format!("{heading}\n{}", std::fs::read_to_string(&path).unwrap());
    Scenario::load(&TomlFile::from_bytes(&path, text.as_bytes()), &Default::default()).unwrap()
}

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

#[test]
fn two_ropes_over_overlapping_cylinders_keep_within_their_work() {
    let [unbounded, bounded] = ["edition = 1", "edition = 2"].map(|edition| {
        let scenario = scenario("slow_tick", edition);
        let (mut playback, mut most) = (scenario.play(), 0);
        while playback.advance() {
            most = playback.state.ropes().map(Rope::work).fold(most, u32::max);
        }
        f64::from(most)
    });
    let bound = crate::sim::Tuning::default().rope_work;
    println!("{unbounded} units of work in a tick, and {bounded} under a bound of {bound}");
    // The search that passes the bound is finished, and each later move still checks its one span.
    assert!(unbounded > 1.5 * bound && bounded < 1.1 * bound);
}
