//! Tests `bench`, `--shaders` and the switches of F3. No test here asserts on a duration.

use serde_json::Value;

use super::fixtures::{QUICK, mean, pixels};
use super::program::{Outcome, Sandbox, repository};
use super::xvfb::Window;

fn bench(sandbox: &Sandbox, name: &str, flags: &str) -> Value {
    let report = sandbox.run(&format!("bench frame --json {QUICK} {flags}")).json();
    sandbox.write(name, report.to_string());
    report
}

#[test]
fn the_baseline_flies_the_same_flight_and_draws_the_same_picture_in_thousands_of_calls() {
    let sandbox = Sandbox::new();
    let (tuned, baseline) = (
        bench(&sandbox, "a.json", "--frames 4"),
        bench(&sandbox, "b.json", "--frames 4 --baseline"),
    );
    assert!(
        tuned["hash"] == baseline["hash"]
            && tuned["draw_calls"].as_u64() <= Some(32)
            && baseline["draw_calls"].as_u64() > Some(3000)
    );
    assert_eq!([&tuned["passes"][0]["name"], &baseline["passes"][0]["name"]], ["scene", "shadow"]);
    for figure in [
        "/frame_ms/p50",
        "/frame_ms/p99",
        "/cpu_ms/max",
        "/passes/0/gpu_ms",
        "/passes/0/draw_calls",
        "/startup_ms",
        "/gpu_mb",
    ] {
        assert!(tuned.pointer(figure).unwrap().as_f64().unwrap() > 0.0, "{figure}");
    }
    let changes = sandbox.run("compare a.json b.json --json").json();
    let named = |name: &str| {
        changes["changes"].as_array().unwrap().iter().find(|change| change["name"] == name).unwrap()
    };
    assert!(
        named("frame_ms.p50")["noise"].is_f64()
            && named("draw_calls")["ratio"].as_f64() > Some(100.0)
            && changes["same_flight"] == true
    );
    assert!(
        sandbox.run("compare a.json b.json").succeeded().stdout.contains("passes.scene.draw_calls")
    );
    sandbox.write("t.json", "{}");
    sandbox.run("compare a.json t.json").refused(1, &["t.json", "bench"]);

    for (name, off) in [("a", ""), ("b", "--off batching,shadow-cache"), ("c", "--off shadows")] {
        sandbox.run(&format!("shot --out {name}.png {QUICK} {off}")).succeeded();
    }
    assert_eq!(sandbox.run("compare a.png b.png --json").json()["max"], 0);
    assert!(
        sandbox.run("compare a.png c.png --json").json()["changed_percent"].as_f64() > Some(5.0)
    );
    assert!(mean(&pixels(&sandbox.path("difference.png"))).x > 1.0);
    sandbox.run("compare a.png c.png --out ./a.png").refused(1, &["a.png", "--out"]);
    assert_eq!(sandbox.run("compare a.png b.png --json").json()["max"], 0);
    sandbox.run("compare a.png a.json").refused(1, &["a.png", "one kind"]);
}

#[test]
fn steady_frames_make_nothing_on_the_gpu_and_each_gain_is_given() {
    let sandbox = Sandbox::new();
    assert_eq!(bench(&sandbox, "a.json", "--frames 150")["objects_made"], 0);
    let report = bench(&sandbox, "a.json", "--frames 6 --gains");
    let gains = report["gains"].as_array().unwrap();
    let names: Vec<&str> = gains.iter().map(|gain| gain["name"].as_str().unwrap()).collect();
    assert_eq!(
        names.join(" "),
        "batching shared-bindings shadow-cache culling occlusion sorting dropping baseline"
    );
    for gain in gains {
        let [low, ratio, high] =
            [&gain["cpu_interval"][0], &gain["cpu_ratio"], &gain["cpu_interval"][1]]
                .map(|it| it.as_f64().unwrap());
        assert!(low <= ratio && ratio <= high, "{gain}");
    }
    // A call for each piece changes no more state than batches do. Binding for each piece does.
    let [calls, changes] = ["draw_calls", "state_changes"]
        .map(|key| [0, 1].map(|it| gains[it][key].as_u64().unwrap()));
    assert!(
        calls[0] == calls[1]
            && changes[0] <= report["state_changes"].as_u64().unwrap()
            && changes[1] > 3 * calls[1],
        "{calls:?} {changes:?}"
    );
}

#[test]
fn the_trace_has_real_times_counters_and_the_start_up() {
    let sandbox = Sandbox::new();
    bench(&sandbox, "a.json", "--frames 4 --trace t.json");
    let trace: Value =
        serde_json::from_slice(&std::fs::read(sandbox.path("t.json")).unwrap()).unwrap();
    let named = |name: &'static str| {
        trace["traceEvents"].as_array().unwrap().iter().filter(move |event| event["name"] == name)
    };
    let spans = |name| -> Vec<[f64; 2]> {
        named(name)
            .map(|it| ["ts", "dur"].map(|key| it[key].as_f64().unwrap()))
            .map(|[start, length]| [start, start + length])
            .collect()
    };
    let [frames, submits, scenes, tone_maps] = ["frame", "submit", "scene", "tone map"].map(spans);
    assert_eq!(
        [frames.len(), scenes.len(), named("draw_calls").filter(|it| it["ph"] == "C").count()],
        [4; 3]
    );
    assert!(
        spans("Building the city")[0][1] < spans("start-up")[0][1]
            && spans("start-up")[0][1] <= frames[0][0]
    );
    for index in 0..4 {
        // The GPU works only between a frame's submission and its end, and frames do not touch.
        assert!(
            submits[index][0] < scenes[index][0] && tone_maps[index][1] <= frames[index][1] + 1.0
        );
        assert!(index == 0 || frames[index - 1][1] < frames[index][0]);
    }
}

#[test]
fn a_run_has_a_row_for_each_frame_and_shot_shows_the_worst() {
    let sandbox = Sandbox::new();
    sandbox.run("autopilot --blocks 3 --course 1 --out a.run").succeeded();
    for flags in [
        "--run a.run",
        "--blocks 3 --off fog,glass",
        "--blocks 3 --eye -9,50,0 --target 0,40,0",
        "--blocks 3 --view roof",
    ] {
        let report = sandbox
            .run(&format!(
                "bench frame --quality low --size 160x90 --frames 20 --rows a.csv --json {flags}"
            ))
            .json();
        let text = std::fs::read_to_string(sandbox.path("a.csv")).unwrap();
        let rows: Vec<Vec<&str>> = text.lines().map(|line| line.split(',').collect()).collect();
        let column = |name: &str| rows[0].iter().position(|it| *it == name).unwrap();
        let worst = rows[1..]
            .iter()
            .max_by_key(|row| (row[column("frame_ms")].parse::<f64>().unwrap() * 1e4) as u64)
            .unwrap();
        assert_eq!((rows.len(), worst[0]), (21, &*report["worst_frame"]["frame"].to_string()));

        let command = shlex::split(report["worst_frame"]["command"].as_str().unwrap()).unwrap();
        let shot = Outcome::of(sandbox.command("").args(&command[1..]).arg("--json")).json();
        for count in ["draw_calls", "instances", "triangles"] {
            assert_eq!(shot[count].to_string(), worst[column(count)], "{flags}");
        }
    }
}

#[test]
fn the_shaders_are_written_out_whole_and_an_edit_is_not_lost() {
    let sandbox = Sandbox::new();
    let written =
        sandbox.run("shaders --out wgsl --json").json()["files"].as_array().unwrap().len();
    assert_eq!(written, std::fs::read_dir(repository("shaders")).unwrap().count());
    sandbox.run("shaders --out wgsl").succeeded();
    sandbox.write("wgsl/glas.wgsl", "");
    let warning =
        sandbox.run(&format!("shot --out a.png {QUICK} --shaders wgsl")).succeeded().stderr;
    assert!(warning.contains("glas.wgsl") && warning.contains("`glass.wgsl`"), "{warning}");
    sandbox.write("wgsl/fog.wgsl", "// mine");
    sandbox.run("shaders --out wgsl").refused(1, &["fog.wgsl", "--force"]);
    assert_eq!(std::fs::read(sandbox.path("wgsl/fog.wgsl")).unwrap(), b"// mine");
    sandbox.run("shaders --out wgsl --force").succeeded();
    assert_eq!(
        std::fs::read(sandbox.path("wgsl/fog.wgsl")).unwrap(),
        std::fs::read(repository("shaders/fog.wgsl")).unwrap()
    );
}

#[test]
fn the_solvers_benchmark_keeps_its_cables_within_their_stretch() {
    let report = Sandbox::new().run("bench solver --blocks 2 --json").json();
    assert_eq!([&report["cables"]["chains"], &report["cables"]["links"]], [1024, 30]);
    assert!(
        (0.001..0.5).contains(&report["cables"]["stretch_percent"].as_f64().unwrap()),
        "{report}"
    );
    assert!(
        ["/cables/step_ms", "/ray_ns", "/tick_us"].iter().all(|figure| report
            .pointer(figure)
            .unwrap()
            .as_f64()
            > Some(0.0))
    );
}

#[test]
fn a_saved_shader_shows_at_once_and_a_bad_one_is_named_and_leaves_the_last() {
    let sandbox = Sandbox::new();
    let original = std::fs::read_to_string(repository("shaders/tonemap.wgsl")).unwrap();
    sandbox.write("wgsl/tonemap.wgsl", &original);
    sandbox.write("home/settings.toml", "");
    let window = Window::open(&sandbox, "--blocks 1 --roam --shaders wgsl");
    let is_grey = || {
        window.send("key F12");
        pixels(window.wait_for("screenshot")["file"].as_str().unwrap().as_ref())
            .iter()
            .all(|pixel| pixel.x == pixel.z)
    };
    assert!(!is_grey());
    sandbox.write("wgsl/tonemap.wgsl", original.replace("SATURATION * post.saturation", "0.0"));
    window.wait_for("shaders_reloaded");
    assert!(is_grey());

    let mistakes = [
        (format!("\n\nconst a = ;\n{original}"), "wgsl/tonemap.wgsl, line 3"),
        (
            format!("fn a() {{\n    let b = vec2f() + vec3f();\n}}\n{original}"),
            "wgsl/tonemap.wgsl, line 2",
        ),
        (original.replace("fn tonemap", "fn other"), "tonemap"),
    ];
    for (text, words) in mistakes {
        sandbox.write("wgsl/tonemap.wgsl", text);
        let message = window.wait_for("warning")["message"].to_string();
        assert!(message.contains(words) && is_grey(), "{message}");
    }
    sandbox
        .run(&format!("shot --out a.png --shaders wgsl {QUICK}"))
        .refused(1, &["wgsl", "tonemap"]);
    // Another city is built while the file is still broken.
    assert_eq!(
        window.menu("Escape Up Up Return Down Down Down Down Down Down Down Return Up Up"),
        "City/Home city"
    );
    assert_eq!(window.menu("Up"), "City/Any city");
    window.send("key Return");
    assert!(
        window.until("ready").iter().any(|event| event["message"].to_string().contains("tonemap"))
    );
}

#[test]
fn the_overlays_switches_change_the_calls_that_are_issued() {
    let sandbox = Sandbox::new();
    let window = Window::open(&sandbox, "--blocks 3 --course 1");
    let press = |key: &str| {
        window.send(&format!("key {key}"));
        window.wait_for("profile")
    };
    // Selecting another switch and coming back reports the counts, and toggles nothing.
    let settles = |wanted: &dyn Fn(u64) -> bool| {
        (0..200).any(|_| wanted(["F6", "F5"].map(press)[1]["draw_calls"].as_u64().unwrap()))
    };
    assert_eq!(press("F3")["switch"], "batching");
    for wanted in [|calls| calls > 300, |calls| calls <= 32] {
        press("F7");
        assert!(settles(&wanted));
    }
    // Turn every switch off and then on again.
    for key in ["F7", "F6"].repeat(2 * 18) {
        press(key);
    }
    assert!(settles(&|calls| (10..=32).contains(&calls)) && window.quit().success());
}

#[test]
fn the_game_benchmark_times_menu_steps_and_seeks_in_a_run_that_holds() {
    let sandbox = Sandbox::new();
    sandbox.run("autopilot --blocks 3 --course 1 --out a.run").succeeded();
    let report = sandbox.run("bench game a.run --json").json();
    for time in [&report["menu_ratio"], &report["seek_ms"]["verified"]["max"]] {
        assert!(time.as_f64().unwrap() > 0.0, "{report}");
    }
}
