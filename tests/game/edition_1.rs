//! Tests that edition 1's runs, scenarios and medals never change. Every expected value was printed
//! by the game at commit 0b15dfc, and is kept in tests/samples/edition1. Never change one.

use rayon::prelude::*;
use serde_json::Value;

use super::program::{Sandbox, repository};

/// The entries of one table of `expected.json`.
fn expected(table: &str) -> Vec<(String, Value)> {
    let text = std::fs::read(repository("tests/samples/edition1/expected.json")).unwrap();
    let all: Value = serde_json::from_slice(&text).unwrap();
    let entries: Vec<_> = all[table].as_object().unwrap().clone().into_iter().collect();
    assert!(!entries.is_empty());
    entries
}

/// Later versions may add keys, so only those of `expected` are compared.
#[track_caller]
fn assert_has_the_keys_of(found: &Value, expected: &Value, name: &str) {
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&found[key], value, "`{key}` of {name}");
    }
}

#[test]
fn stored_runs_verify_with_their_times_hashes_and_classes() {
    for (name, verdict) in expected("runs") {
        let run = repository(&format!("tests/samples/edition1/{name}.run"));
        assert_has_the_keys_of(
            &Sandbox::new().run_on("verify --json", run).json(),
            &verdict,
            &name,
        );
    }
}

/// The checksum covers the events and the hash of every tick, which end each line.
#[test]
fn scenarios_give_the_same_ticks() {
    for (name, checksum) in expected("scenarios") {
        let scenario = repository(&format!("tests/scenarios/{name}.toml"));
        let mut found = crc32fast::Hasher::new();
        for line in Sandbox::new().run_on("sim", scenario).succeeded().stdout.lines() {
            found.update(line.split_once(r#""events":"#).unwrap().1.as_bytes());
        }
        assert_eq!(format!("{:08x}", found.finalize()), checksum, "{name}");
    }
}

#[test]
fn the_autopilot_flies_the_same_runs_and_sets_the_same_medals() {
    expected("flights").par_iter().for_each(|(flags, flight)| {
        let found = Sandbox::new().run(&format!("autopilot --edition 1 --json {flags}")).json();
        assert_has_the_keys_of(&found, flight, flags);
    });
}
