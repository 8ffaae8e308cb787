//! Tests that the runs, scenarios and medals of each edition never change. The expected values are in
//! tests/samples/editionN, as that edition's release printed them. Never change one.

use rayon::prelude::*;
use serde_json::Value;

use super::program::{Sandbox, repository};

pub const EDITIONS: [u32; 2] = [1, 2];

/// The entries of one table of every edition's `expected.json`, each with its edition.
fn expected(table: &str) -> Vec<(u32, String, Value)> {
    let of_edition = |edition: u32| {
        let path = repository(&format!("tests/samples/edition{edition}/expected.json"));
        let all: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
        let entries = all[table].as_object().unwrap().clone();
        assert!(!entries.is_empty());
        entries.into_iter().map(move |(name, value)| (edition, name, value))
    };
    EDITIONS.into_iter().flat_map(of_edition).collect()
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
    for (edition, name, verdict) in expected("runs") {
        let run = format!("tests/samples/edition{edition}/{name}.run");
        let found = Sandbox::new().run_on("verify --json", repository(&run)).json();
        assert_has_the_keys_of(&found, &verdict, &run);
    }
}

/// The checksum covers the events and the hash of every tick, which end each line.
#[test]
fn scenarios_give_the_same_ticks() {
    for (edition, name, checksum) in expected("scenarios") {
        let path = repository(&format!("tests/scenarios/{name}.toml"));
        let (text, sandbox) = (std::fs::read_to_string(path).unwrap(), Sandbox::new());
        // A scenario that names no edition is of the first, and is played in the later ones too.
        let needs_key = edition > 1 && !text.lines().any(|line| line.starts_with("edition"));
        sandbox
            .write("a.toml", if needs_key { format!("edition = {edition}\n{text}") } else { text });
        let mut found = crc32fast::Hasher::new();
        for line in sandbox.run("sim a.toml").succeeded().stdout.lines() {
            found.update(line.split_once(r#""events":"#).unwrap().1.as_bytes());
        }
        assert_eq!(format!("{:08x}", found.finalize()), checksum, "{name} in edition {edition}");
    }
}

#[test]
fn the_autopilot_flies_the_same_runs_and_sets_the_same_medals() {
    expected("flights").par_iter().for_each(|(edition, flags, flight)| {
        let command = format!("autopilot --edition {edition} --json {flags}");
        assert_has_the_keys_of(&Sandbox::new().run(&command).json(), flight, &command);
    });
}
