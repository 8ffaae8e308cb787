//! Tests `compare` and `bench frame --against`. tools/check-comparisons tests their verdicts on real
//! times; here the verdicts are on counts, or on times that are written by the test.

use serde_json::{Value, json};

use super::fixtures::QUICK;
use super::program::Sandbox;

fn change<'a>(report: &'a Value, name: &str) -> &'a Value {
    report["changes"].as_array().unwrap().iter().find(|change| change["name"] == name).unwrap()
}

/// A report with only the keys that the first release had.
fn old_report(frame_ms: f64, draw_calls: u32) -> String {
    json!({
        "adapter": "one", "hash": "00", "frames": 60, "draw_calls": draw_calls, "frame_ms": {"p50": frame_ms, "max": 3.0 * frame_ms},
        "passes": [{"name": "scene", "gpu_ms": 0.9 * frame_ms, "draw_calls": draw_calls}], "noise": {"frame_ms.p50": 0.1},
    })
    .to_string()
}

#[test]
fn counts_are_exact_and_separate_times_get_a_verdict_only_with_evidence() {
    let sandbox = Sandbox::new();
    sandbox.write("a.json", old_report(50.0, 18));
    sandbox.write("b.json", old_report(70.0, 19));
    let report = sandbox.run("compare a.json b.json --json").json();
    let verdicts = [
        "frames",
        "draw_calls",
        "passes.scene.draw_calls",
        "frame_ms.p50",
        "passes.scene.gpu_ms",
        "frame_ms.max",
    ];
    assert_eq!(
        verdicts.map(|name| &change(&report, name)["verdict"]),
        ["same", "more", "more", "within noise", "within noise", "noise unknown"]
    );

    for (name, times) in
        [("a.json", [50.0, 52.0, 49.0, 55.0, 51.0]), ("b.json", [70.0, 66.0, 71.0, 69.0, 75.0])]
    {
        sandbox.write(name, times.map(|time| old_report(time, 18)).join("\r\n"));
    }
    let report = sandbox.run("compare a.json b.json --json").json();
    assert_eq!(
        [&report["runs"]["after"], &change(&report, "frame_ms.p50")["verdict"]],
        [&json!(5), &json!("slower")]
    );
}

#[test]
fn a_figure_over_its_limit_fails_the_command_and_a_wrong_limit_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("a.json", old_report(50.0, 18));
    sandbox.write("b.json", old_report(52.0, 9743));
    let gate =
        |limits: &str| sandbox.run(&format!("compare a.json b.json --json --fail-over {limits}"));
    let failed = gate("draw_calls=0,frame_ms.p50=5%");
    failed.refused(1, &["draw_calls rose from 18 to 9743"]);
    assert_eq!(
        serde_json::from_str::<Value>(&failed.stdout).unwrap()["regressions"],
        json!(["draw_calls"])
    );
    gate("frame_ms.p50=3%").refused(1, &["frame_ms.p50", "may be noise"]);
    gate("draw_calls=9725,frame_ms.p50=2").succeeded();
    sandbox.run("compare b.json a.json --fail-over draw_calls=0,frame_ms.p50=0%").succeeded();
    gate("drawcalls=0").refused(2, &["drawcalls", "draw_calls"]);
    for limit in ["draw_calls", "draw_calls=-1", "draw_calls=NaN"] {
        gate(limit).refused(2, &["draw_calls=0"]);
    }

    let still = |x: u32, _| image::Rgb([if x == 0 { 40 } else { 0 }; 3]);
    image::RgbImage::new(10, 10).save(sandbox.path("a.png")).unwrap();
    image::RgbImage::from_fn(10, 10, still).save(sandbox.path("b.png")).unwrap();
    sandbox.run("compare a.png b.png --fail-over changed_percent=10%,max=40,mean=4").succeeded();
    sandbox
        .run("compare a.png b.png --fail-over changed_percent=9")
        .refused(1, &["changed_percent"]);
    sandbox.run("compare a.png b.png --fail-over mean=5%").refused(2, &["levels"]);
}

#[test]
fn against_draws_both_in_one_process_and_names_what_differs() {
    let sandbox = Sandbox::new();
    let against = |flags: &str, added: &str| {
        sandbox
            .run_on(&format!("bench frame {QUICK} --frames 12 --off fog {flags} --against"), added)
    };
    let report = against("--json --rows a.csv", "--size 80x45 --off 'shadow-cache'").json();
    let expected = json!([
        {"name": "size", "before": "160x90", "after": "80x45"},
        {"name": "off", "before": "fog", "after": "shadow-cache,fog"},
    ]);
    assert_eq!(report["different_settings"], expected);
    for name in [
        "frame_ms.p50",
        "cpu_ms.p50",
        "stages.cull.cpu_ms",
        "passes.scene.gpu_ms",
        "passes.tone map.gpu_ms",
        "draw_calls",
    ] {
        let [low, ratio, high] = ["/interval/0", "/ratio", "/interval/1"]
            .map(|it| change(&report, name).pointer(it).unwrap().as_f64().unwrap());
        assert!(low <= ratio && ratio <= high, "{name}");
    }
    let shadows = change(&report, "passes.shadow.draw_calls");
    assert!(
        shadows["before"] == 0.0
            && shadows["verdict"] == "more"
            && report["hash"] == report["against"]["hash"]
    );
    assert!(
        std::fs::read_to_string(sandbox.path("a.csv")).unwrap().contains("against_shadow_gpu_ms")
    );

    sandbox.write("a.json", report.to_string());
    sandbox.write("b.json", report["against"].to_string());
    assert_eq!(sandbox.run("compare a.json b.json --json").json()["different_settings"], expected);

    against("--fail-over draw_calls=0", "--off batching").refused(1, &["draw_calls rose"]);
    against("--fail-over frame_ms.p99=5%", "").refused(2, &["frame_ms.p99", "800"]);
    // The rows are written after the last frame, so this was refused before it.
    against("--fail-over draw_cals=0 --rows b.csv", "").refused(2, &["draw_cals", "draw_calls"]);
    assert!(!sandbox.path("b.csv").exists());
    against("", "--frames 3").refused(2, &["--frames", "--against"]);
    against("", "--off nothing").refused(2, &["nothing"]);
    sandbox.run("bench frame --fail-over draw_calls=0").refused(2, &["--against"]);
}
