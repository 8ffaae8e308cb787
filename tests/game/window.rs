//! Plays in the real window, with real key and mouse events.

use glam::DVec3;
use serde_json::Value;

use super::fixtures::assert_is_a_picture;
use super::program::Sandbox;
use super::xvfb::Window;

fn vector(event: &Value, key: &str) -> DVec3 {
    serde_json::from_value(event[key].clone()).unwrap()
}

#[test]
fn a_player_hooks_swings_lets_go_restarts_and_quits() {
    let sandbox = Sandbox::new();
    let window = Window::open(&sandbox, "--blocks 6 --course 1");
    window.screenshot(&sandbox.path("start.png"));
    assert_is_a_picture(&sandbox.path("start.png"));

    // The game starts facing a wall. Looking up must move the bite up it.
    window.send("mousedown 1");
    let low = vector(&window.wait_for("bit"), "anchor");
    window.send("mouseup 1 key r");
    window.wait_for("started");
    window.send("mousemove_relative -- 0 -20 mousemove_relative -- 0 -20 sleep 0.5 mousedown 1");
    let bite = window.wait_for("bit");
    let (start, anchor) = (vector(&bite, "position"), vector(&bite, "anchor"));
    assert!(bite["side"] == "left" && anchor.y > low.y + 1.0, "{bite}");

    // Every event says where the ball is, so the screenshot key asks.
    window.send("keydown w");
    let mut probes = (0..300).map(|_| {
        window.send("sleep 0.1 key F12");
        window.wait_for("screenshot")
    });
    assert!(probes.any(|probe| vector(&probe, "position").x > start.x + 25.0));
    window.send("mouseup 1 keyup w");
    let release = std::iter::repeat_with(|| window.wait_for("released"))
        .find(|event| event["side"] == "left")
        .unwrap();
    assert!(
        vector(&release, "position").y > 5.0 && vector(&release, "velocity").length() > 5.0,
        "{release}"
    );

    window.send("key r");
    let restart = window.wait_for("started");
    assert!(vector(&restart, "position").distance(start) < 0.1 && restart["t"] == 0.0);

    // The click that comes back from a pause fires nothing.
    window.menu("Escape");
    window.send("mousemove 300 170 click 1 key space");
    assert!(window.until("jumped").iter().all(|event| event["event"] != "fired"));
    assert!(window.quit().success());
}

#[test]
fn a_saved_tuning_applies_at_once_and_a_bad_one_leaves_the_last() {
    let sandbox = Sandbox::new();
    sandbox.write("feel.toml", "");
    let window = Window::open(&sandbox, "--blocks 1 --roam --tuning feel.toml");
    // v² = 2 g h, less a tick of gravity.
    let jumps_at = |speed: f64| {
        window.send("key r key space");
        assert!((vector(&window.wait_for("jumped"), "velocity").y - speed).abs() < 0.2);
    };
    sandbox.write("feel.toml", "gravity = 10\njump_height = 20\ndrag = 0\n");
    window.wait_for("tuning_reloaded");
    jumps_at(20.0);
    sandbox.write("feel.toml", "gravity = 10\njump_hight = 5\n");
    let message = window.wait_for("warning")["message"].to_string();
    assert!(
        ["feel.toml", "line 2", "jump_height"].iter().all(|word| message.contains(word)),
        "{message}"
    );
    jumps_at(20.0);
    assert!(window.quit().success());
}

#[test]
fn from_an_empty_home_a_rebound_key_is_still_there_next_time() {
    let sandbox = Sandbox::new();
    let window = Window::open(&sandbox, "--blocks 2");
    assert!(window.opening.iter().any(|event| event["row"] == "Play with a mouse"));
    window.send("key Return");
    assert_eq!(window.wait_for("started")["course"], 1);
    assert_eq!(window.menu("Escape Up Up Up Return Down Return"), "Bindings/Left hook");
    assert_eq!(window.menu("Down Down Down Down Down Down"), "Bindings/Jump, pull");
    window.send("key Return key g");
    assert_eq!(window.wait_for("menu")["value"], "G");
    window.send("key Escape key Escape key Escape");
    window.wait_for("resumed");
    assert!(window.quit().success());

    let window = Window::open(&sandbox, "--blocks 2");
    assert_eq!(window.menu("Down Return Down"), "Courses/2  Round the Block");
    window.send("key Return");
    assert_eq!(window.wait_for("started")["course"], 2);
    // The old key comes first, and must do nothing.
    window.send("key space key j");
    assert!(window.until("fired").iter().all(|event| event["event"] != "jumped"));
    window.send("key r key g");
    window.wait_for("jumped");
    window.send("key F12");
    assert_is_a_picture(window.wait_for("screenshot")["file"].as_str().unwrap().as_ref());
    assert!(window.quit().success());
}

#[test]
fn a_run_is_watched_taken_over_and_finished_in_the_window_and_then_verifies() {
    let sandbox = Sandbox::new();
    sandbox.run("autopilot --blocks 6 --out pilot.run").succeeded();
    let window = Window::open(&sandbox, "replay pilot.run --size 640x360");
    window.send("key space");
    assert_eq!(window.wait_for("viewer")["paused"], true);
    // To the end of the timeline, and then half a second back.
    window.send("mousemove 635 310 click 1");
    let end = window.wait_for("viewer")["seconds"].as_f64().unwrap();
    window.send("key Left");
    assert_eq!(window.wait_for("viewer")["seconds"], end - 0.5);
    window.send("key z");
    window.wait_for("taken_over");
    window.send("key Return");
    let saved = window.wait_for("saved");
    let verdict = sandbox.run_on("verify --json", saved["file"].as_str().unwrap()).json();
    assert_eq!(
        [&verdict["valid"], &verdict["seconds"], &verdict["hash"]],
        [&true.into(), &saved["seconds"], &saved["hash"]]
    );
    assert_eq!(verdict["labels"][0], "takeover");
}

#[test]
fn losing_the_focus_pauses_and_forgets_held_keys_and_no_size_stops_the_run() {
    let sandbox = Sandbox::new();
    let window = Window::open(&sandbox, "--blocks 1 --roam");
    window.send("keydown s sleep 0.3 search --name Grapnel windowunmap --sync");
    assert_eq!(window.wait_for("menu")["title"], "Paused");
    window.send("keyup s search --name Grapnel windowmap --sync windowfocus --sync key r");
    window.wait_for("started");
    for size in ["1 1", "800 1", "333 187"] {
        window.send(&format!("search --name Grapnel windowsize --sync {size} sleep 0.4"));
    }
    window.send("key space");
    let jump = window.wait_for("jumped");
    assert!(vector(&jump, "velocity").with_y(0.0).length() < 1e-6, "{jump}");
    window.screenshot(&sandbox.path("after.png"));
    assert_is_a_picture(&sandbox.path("after.png"));
    assert!(window.quit().success());
}

#[test]
fn a_minimised_window_pauses_and_rests_and_comes_back() {
    let sandbox = Sandbox::new();
    let window = Window::open(&sandbox, "--blocks 1 --roam --size 640x360");
    let _manager = window.manage();
    let work_in_a_while = || {
        let before = window.work_done();
        window.send("sleep 2");
        window.work_done() - before
    };
    let shown = work_in_a_while();
    window.send("search --name Grapnel windowminimize --sync");
    assert_eq!(window.wait_for("menu")["title"], "Paused");
    let hidden = (0..3).map(|_| work_in_a_while()).min().unwrap();
    println!("{shown} shown, {hidden} hidden");
    assert!(4 * hidden < shown);

    window.send("search --name Grapnel windowactivate --sync sleep 1");
    window.send("key r");
    window.wait_for("started");
    window.screenshot(&sandbox.path("back.png"));
    assert_is_a_picture(&sandbox.path("back.png"));
}

#[test]
fn on_an_azerty_keyboard_the_same_keys_move_and_prompts_show_their_letters() {
    let sandbox = Sandbox::new();
    let window =
        Window::open_after(&sandbox, "--blocks 1 --course 1 --controls trackpad", |display, _| {
            assert!(
                std::process::Command::new("setxkbmap")
                    .args(["-display", display, "fr"])
                    .status()
                    .unwrap()
                    .success()
            );
        });
    assert!(
        window
            .opening
            .iter()
            .any(|event| event["text"].as_str().is_some_and(|text| text.contains("[Z Q S D]"))),
        "{:?}",
        window.opening
    );
    // 25 is the key where a US keyboard has W.
    window.send("keydown 25 sleep 0.3 key j");
    assert!(vector(&window.wait_for("fired"), "velocity").x > 0.0);
}

#[test]
fn at_any_scale_factor_and_an_odd_size_clicks_land_and_the_crosshair_is_centred() {
    for factor in ["1", "1.25", "1.5", "2"] {
        let sandbox = Sandbox::new();
        let window = Window::open_after(&sandbox, "--blocks 1 --roam --size 651x367", |_, game| {
            game.env("WINIT_X11_SCALE_FACTOR", factor);
        });
        window.screenshot(&sandbox.path("hud.png"));
        let picture = image::open(sandbox.path("hud.png")).unwrap().to_rgb8();
        assert_eq!(picture.dimensions(), (651, 367));
        // A white dot in a dark rim.
        let blue = |x: u32, y: u32| picture.get_pixel(x, y)[2];
        assert!(
            [(323, 183), (327, 183), (325, 181), (325, 185)]
                .iter()
                .all(|&(x, y)| blue(x, y) < blue(325, 183) - 40),
            "at {factor}"
        );
        window.menu("Escape");
        // The third row, at 0.9 pixels to a point.
        window.send("mousemove 100 138 click 1");
        assert!(
            std::iter::repeat_with(|| window.wait_for("menu"))
                .take(2)
                .any(|menu| menu["title"] == "Courses"),
            "at {factor}"
        );
    }
}
