//! Tests that every flag and JSON key of each release is still there. tests/samples/editionN has an
//! `interface.json`, taken from the binary that released that edition. Never change one.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::fixtures::{FLAT_NORMAL, write_map, write_prop, write_sky};
use super::frozen_editions::EDITIONS;
use super::program::{Sandbox, repository};

#[derive(Deserialize)]
struct Interface {
    /// The flags of each command, each with the values that `--help` listed for it.
    flags: BTreeMap<String, BTreeMap<String, Vec<String>>>,
    calls: Vec<Call>,
}

#[derive(Deserialize)]
struct Call {
    call: String,
    /// The type of each value that the call printed, by its path. A `*` stands for a list's items,
    /// and `any` for a value that was `null` or empty.
    keys: BTreeMap<String, String>,
}

fn interface(edition: u32) -> Interface {
    let path = repository(&format!("tests/samples/edition{edition}/interface.json"));
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

/// Whether `value` has something of this type at the path whose steps are `keys`.
fn has(value: &Value, keys: &[&str], kind: &str) -> bool {
    match (keys, value) {
        (["*", rest @ ..], Value::Array(items)) => items.iter().any(|item| has(item, rest, kind)),
        ([key, rest @ ..], _) => value.get(key).is_some_and(|inner| has(inner, rest, kind)),
        ([], Value::Bool(_)) => ["boolean", "any"].contains(&kind),
        ([], Value::Number(_)) => ["number", "any"].contains(&kind),
        ([], Value::String(_)) => ["string", "any"].contains(&kind),
        ([], _) => kind == "any",
    }
}

#[test]
fn every_released_flag_is_offered_with_all_its_values() {
    let sandbox = Sandbox::new();
    for (command, flags) in EDITIONS.into_iter().flat_map(|edition| interface(edition).flags) {
        let help = sandbox.run(&format!("{command} -h")).succeeded().stdout;
        let words_of_lines: Vec<Vec<&str>> =
            help.lines().map(|line| line.trim().split([' ', ',', ']']).collect()).collect();
        for (flag, values) in flags {
            // A line starts with its flag, or with that flag's short form and a comma.
            let line =
                words_of_lines.iter().find(|words| words.iter().take(3).any(|&it| it == flag));
            let words = line.unwrap_or_else(|| panic!("`{command}` has lost {flag}"));
            for value in values {
                assert!(words.contains(&value.as_str()), "`{command} {flag}` has lost {value}");
            }
        }
    }
}

#[test]
fn every_released_call_prints_all_its_keys_with_their_types() {
    for edition in EDITIONS {
        let sandbox = Sandbox::new();
        write_sky(&sandbox.path("art/sky/blue.hdr"), |_, _| None);
        for map in ["diff", "nor_gl", "arm"] {
            write_map(&sandbox.path(&format!("art/facade/wall/wall_{map}.png")), FLAT_NORMAL);
        }
        write_prop(&sandbox.path("art/props/street"));
        sandbox.write("art/props/street/notes.txt", "The game has no use for this file.");
        for name in ["scenario.toml", "tuning.toml"] {
            let sample = repository(&format!("tests/samples/v{edition}/{name}"));
            std::fs::copy(sample, sandbox.path(name)).unwrap();
        }
        std::fs::create_dir_all(sandbox.path("home/runs/35-2")).unwrap();

        for (index, Call { call, keys }) in interface(edition).calls.into_iter().enumerate() {
            let report = sandbox.run(&format!("{call} --json")).json();
            for (path, kind) in keys {
                let steps: Vec<&str> = path.split('/').skip(1).collect();
                assert!(has(&report, &steps, &kind), "`{call}` has no {kind} at {path}: {report}");
            }
            // A later call may compare two reports, which it names by their places in the list.
            sandbox.write(&format!("{index}.json"), report.to_string());
        }
    }
}
