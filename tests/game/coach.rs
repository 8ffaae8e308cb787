//! Tests of `grapnel coach`.

use super::program::{Sandbox, repository};

#[test]
fn the_segments_add_up_and_a_pilot_that_never_holds_on_is_told_so() {
    let sandbox = Sandbox::new();
    sandbox.run("autopilot --blocks 6 --longest-hold 0.6 --out short.run").succeeded();
    let report = sandbox.run("coach short.run --json").json();
    let (behind, segments) =
        (report["behind"].as_f64().unwrap(), report["segments"].as_array().unwrap());
    let lost: f64 = segments.iter().map(|segment| segment["lost"].as_f64().unwrap()).sum();
    assert!(behind > 2.0 && segments.len() == 8 && (lost - behind).abs() < 1e-9, "{report}");
    let tips = report["tips"].as_array().unwrap();
    assert!(tips.len() == 3 && tips.is_sorted_by(|a, b| a["lost"].as_f64() >= b["lost"].as_f64()));
    assert!(tips.iter().any(|tip| tip["cause"] == "let_go_early"), "{report}");

    let text = sandbox.run("coach short.run --against short.run").succeeded().stdout;
    assert!(text.contains("0.000 s behind") && !text.contains("lost"), "{text}");
    let other = repository("tests/samples/v1/runs/1-16/course01.run");
    sandbox
        .run_on("coach short.run --against", other)
        .refused(1, &["short.run", "course01.run", "same course"]);
    sandbox.run("coach short.run --against none.run").refused(1, &["none.run", "no such file"]);
}

/// This run falls off the other side of its start from the Ace, and through the same two wide rings.
#[test]
fn a_run_that_goes_another_way_and_is_as_fast_has_lost_nothing() {
    let report =
        Sandbox::new().run_on("coach --json", repository("tests/cases/other-way.run")).json();
    assert!(
        report["behind"].as_f64() < Some(0.0) && report["tips"] == serde_json::json!([]),
        "{report}"
    );
}
