//! Tests that the files of every earlier version of the formats still open. tests/samples has a
//! folder for each version, with every key that the version had. Never change or remove a sample.

use std::process::Command;

use serde_json::{Value, json};

use super::fixtures::{assert_is_a_picture, write_map, write_prop, write_sky};
use super::program::{Outcome, Sandbox, repository};

/// A sandbox whose home folder is a copy of one version's samples.
fn home_of(version: &str) -> Sandbox {
    let (sandbox, folder) = (Sandbox::new(), repository("tests/samples").join(version));
    Outcome::of(Command::new("cp").arg("-R").args([folder, sandbox.path("home")])).succeeded();
    sandbox
}

#[test]
fn runs_and_finds_open() {
    let sandbox = home_of("v1");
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
    for version in ["v1", "v2"] {
        let end = home_of(version).run("sim home/scenario.toml --tuning home/tuning.toml --json");
        assert_eq!(end.json()["t"], 1.0);
    }
}

#[test]
fn the_look_and_the_overrides_open() {
    let sandbox = home_of("v1");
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

#[test]
fn the_second_versions_runs_finds_course_and_code_open() {
    let sandbox = home_of("v2");
    let outcome = sandbox.run("scores --blocks 2 --json");
    assert_eq!(outcome.stderr, "");
    let scores = outcome.json();
    let found = ["/found", "/courses/0/runs/0/rank", "/courses/24/runs/0/rank"];
    assert_eq!(json!(found.map(|key| scores.pointer(key))), json!([2, 1, 1]));

    let code = std::fs::read_to_string(sandbox.path("home/course-code.txt")).unwrap();
    for course in ["home/courses/drop.toml", code.trim()] {
        let listed = sandbox.run_on("courses --json", course).json();
        assert_eq!(listed["courses"][0]["course"], scores["courses"][24]["course"]);
    }
}

#[test]
fn the_second_versions_look_and_packed_look_open() {
    let sandbox = home_of("v2");
    write_map(&sandbox.path("home/assets/facade/wall/wall_diff.png"), [200, 60, 40]);
    sandbox.write("home/assets/facade/wall.toml", "size = 2.5");
    write_prop(&sandbox.path("home/assets/props/street"));
    for flags in ["--look town --camera hero", "--assets home/packed-look.zip --blocks 2"] {
        let shot = format!("shot --out a.png --quality low --size 160x90 --json {flags}");
        let problems = sandbox.run(&shot).json()["problems"].take();
        // The samples' scans are one flat colour, which is worth a warning and no more.
        let is_about_a_map = |it: &Value| it["file"].as_str().unwrap().ends_with("_diff.png");
        assert!(problems.as_array().unwrap().iter().all(is_about_a_map), "{problems}");
        assert_is_a_picture(&sandbox.path("a.png"));
    }
}
