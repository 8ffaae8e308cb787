//! Tests that the files of every earlier version of the formats still open. tests/samples has a
//! folder for each version, with every key that the version had. Never change or remove a sample.

use std::process::Command;

use serde_json::json;

use super::fixtures::{assert_is_a_picture, write_map, write_prop, write_sky};
use super::program::{Outcome, Sandbox, repository};

/// A sandbox whose home folder is a copy of the first version's samples.
fn first_version() -> Sandbox {
    let (sandbox, folder) = (Sandbox::new(), repository("tests/samples/v1"));
    Outcome::of(Command::new("cp").arg("-R").args([folder, sandbox.path("home")])).succeeded();
    sandbox
}

#[test]
fn runs_and_finds_open() {
    let sandbox = first_version();
    let outcome = sandbox.run("scores --seed 1 --json");
    assert_eq!(outcome.stderr, "");
    let scores = outcome.json();
    let [run, practice] = [0, 1].map(|place| &scores["courses"][0]["runs"][place]);
    assert_eq!([&run["name"], &run["splits"][7]], [&"Autopilot".into(), &run["seconds"]]);
    // Finds belong to the city that they were found in.
    assert_eq!(sandbox.run("scores --seed 1 --edition 1 --json").json()["found"], 2);
    let labels = practice["labels"].as_array().unwrap();
    assert!(labels.ends_with(&["slow_motion", "rewind", "takeover"].map(Into::into)));
    let shot = "shot --time 20 --out a.png --quality low --size 160x90 --run";
    sandbox.run_on(shot, run["file"].as_str().unwrap()).succeeded();
    assert_is_a_picture(&sandbox.path("a.png"));
}

#[test]
fn a_scenario_and_a_tuning_open() {
    let end = first_version().run("sim home/scenario.toml --tuning home/tuning.toml --json").json();
    assert_eq!(end["t"], 1.0);
}

#[test]
fn the_look_and_the_overrides_open() {
    let sandbox = first_version();
    write_sky(&sandbox.path("home/assets/sky/blue.hdr"), |_, _| None);
    for map in ["diff", "nor_gl", "rough"] {
        write_map(
            &sandbox.path(&format!("home/assets/facade/wall/wall_{map}.png")),
            [128, 128, 255],
        );
    }
    write_prop(&sandbox.path("home/assets/props/street"));
    let report = sandbox.run("assets check --json").json();
    let found = ["/problems", "/skies/0/night", "/scans/0/size"];
    assert_eq!(json!(found.map(|key| report.pointer(key))), json!([[], true, 2.5]));
    // The size is measured from the scaled mesh in single precision, so it is not exact.
    assert!((report["props"][0]["size"].as_f64().unwrap() - 1.5).abs() < 1e-6);
}
