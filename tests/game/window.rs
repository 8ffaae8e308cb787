//! Tests that play in the real window, with real key and mouse events.

use std::process::Command;
use std::time::Instant;

use glam::DVec3;
use serde_json::Value;

use super::fixtures::assert_is_a_picture;
use super::program::{Outcome, Sandbox, repository};
use super::xvfb::{Window, XServer, wait_until};

fn vector(event: &Value, key: &str) -> DVec3 {
    serde_json::from_value(event[key].clone()).unwrap()
}

#[test]
fn a_player_hooks_swings_lets_go_restarts_and_quits() {
    let sandbox = Sandbox::new();
    let window = Window::open(&sandbox, "--blocks 6 --course 1");
    window.screenshot(&sandbox.path("start.png"));
    assert_is_a_picture(&sandbox.path("start.png"));

    // The game starts facing a wall, so looking up must make the hook bite higher.
    window.send("mousedown 1");
    let low = vector(&window.wait_for("bit"), "anchor");
    window.send("mouseup 1 key r");
    let start = vector(&window.wait_for("started"), "position");
    window.send("mousemove_relative -- 0 -20 mousemove_relative -- 0 -20 sleep 0.5 mousedown 1");
    let bite = window.wait_for("bit");
    let anchor = vector(&bite, "anchor");
    assert!(bite["side"] == "left" && anchor.y > low.y + 1.0, "{bite}");

    // Every event carries the ball's position, so the screenshot key serves to poll it.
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
    assert!(vector(&restart, "position").distance(start) < 0.01 && restart["t"] == 0.0);

    // The click that closes the pause screen must not fire a hook.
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
    // A jump leaves the ground at the speed given by v² = 2 g h, less a tick of gravity.
    let jumps_at = |speed: f64| {
        window.send("key r key space");
        assert!((vector(&window.wait_for("jumped"), "velocity").y - speed).abs() < 0.2);
    };
    sandbox.write("feel.toml", "gravity = 10\njump_height = 5\ndrag = 0\n");
    window.wait_for("tuning_reloaded");
    jumps_at(10.0);
    sandbox.write("feel.toml", "gravity = 10\njump_hight = 9\n");
    let message = window.wait_for("warning")["message"].to_string();
    assert!(
        ["feel.toml", "line 2", "jump_height"].iter().all(|word| message.contains(word)),
        "{message}"
    );
    jumps_at(10.0);
    assert!(window.quit().success());
}

#[test]
fn from_an_empty_home_a_rebound_key_is_still_there_next_time() {
    let sandbox = Sandbox::new();
    let window = Window::open(&sandbox, "--blocks 2");
    assert!(window.opening.iter().any(|event| event["row"] == "Play with a mouse"));
    window.send("key Return");
    assert_eq!(window.wait_for("drill")["drill"], "swing");
    window.wait_for("ready");
    assert_eq!(window.menu("Escape Down"), "Paused/Skip school");
    window.send("key Return");
    assert_eq!(window.wait_for("started")["course"], 1);
    window.wait_for("ready");
    assert_eq!(window.menu("Escape Up Up Up Return Down Return"), "Bindings/Left hook");
    assert_eq!(window.menu("Down Down Down Down Down Down"), "Bindings/Jump, pull");
    window.send("key Return key g");
    assert_eq!(window.wait_for("menu")["value"], "G");
    window.send("key Escape key Escape key Escape");
    window.wait_for("resumed");
    assert!(window.quit().success());

    let window = Window::open(&sandbox, "--blocks 2");
    assert_eq!(window.menu("Down Return Down Down"), "Courses/2  Back Streets 2");
    window.send("key Return");
    assert_eq!(window.wait_for("started")["course"], 2);
    // Space is no longer bound, so no jump may come before the hook that J fires.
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
    // A click seeks to the end of the timeline, and Left goes half a second back.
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
fn launches_survive_being_resized_while_they_load() {
    let server = XServer::start();
    let mut tool = Command::new(repository("tools/resize-launches"));
    tool.args(["2", "--blocks", "2"]).env("GRAPNEL", env!("CARGO_BIN_EXE_grapnel"));
    let report = Outcome::of(tool.env("DISPLAY", &server.display).env_remove("WAYLAND_DISPLAY"));
    assert!(report.stdout.contains("2 of 2 launches survived"), "{}", report.stdout);
}

#[test]
fn a_minimised_window_pauses_draws_nothing_and_comes_back() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("--blocks 1 --roam --size 640x360");
    command.env("RUST_LOG", "grapnel::platform=trace");
    command.stderr(std::fs::File::create(sandbox.path("log")).unwrap());
    let window = Window::open_on(XServer::start(), command);
    let _manager = window.start_window_manager();
    // Counts the frames and the event loop's wake-ups in about a second, each as a rate.
    let rates = || {
        let log = || std::fs::read_to_string(sandbox.path("log")).unwrap();
        let (start, old_length) = (Instant::now(), log().len());
        window.send("sleep 1");
        let new_lines = log().split_off(old_length);
        ["a frame was presented", "the event loop woke up"]
            .map(|line| new_lines.matches(line).count() as f64 / start.elapsed().as_secs_f64())
    };
    wait_until(|| rates().iter().all(|&rate| rate > 0.0));

    window.send("search --name Grapnel windowactivate --sync windowminimize --sync");
    assert_eq!(window.wait_for("menu")["title"], "Paused");
    wait_until(|| rates()[0] == 0.0);
    // An idle game wakes twice for each of its 20 updates a second, and a slow machine wakes less.
    // A loop that spins wakes thousands of times.
    let [frames, wake_ups] = rates();
    assert!(frames == 0.0 && wake_ups < 100.0, "{frames} frames and {wake_ups} wake-ups a second");

    window.send("search --name Grapnel windowactivate --sync sleep 1");
    window.send("key r");
    window.wait_for("started");
    window.screenshot(&sandbox.path("back.png"));
    assert_is_a_picture(&sandbox.path("back.png"));
}

#[test]
fn alt_enter_and_f11_both_toggle_full_screen() {
    let sandbox = Sandbox::new();
    let window = Window::open(&sandbox, "--blocks 1 --roam");
    let _manager = window.start_window_manager();
    window.send("search --name Grapnel windowactivate --sync");
    for (keys, is_on) in [("alt+Return", true), ("F11", false)] {
        window.send(&format!("key {keys}"));
        wait_until(|| window.has_size("900x700") == is_on);
        let settings = std::fs::read_to_string(sandbox.path("home/settings.toml")).unwrap();
        assert!(settings.contains(&format!("full_screen = {is_on}")), "{settings}");
    }
}

#[test]
fn the_default_size_follows_the_scale_factor() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("--blocks 1 --roam");
    // A factor under 1 keeps the window within the test's small screen.
    command.env("WINIT_X11_SCALE_FACTOR", "0.5");
    let window = Window::open_on(XServer::start(), command);
    assert!(window.has_size("640x360"));
}

#[test]
fn without_raw_input_the_cursor_is_centred_on_capture_and_turns_the_view_without_limit() {
    let sandbox = Sandbox::new();
    sandbox.write("home/settings.toml", "raw_mouse = false");
    let window = Window::open(&sandbox, "--blocks 1 --course 1");
    let is_centred = || window.send("getmouselocation").starts_with("x:160 y:90 ");
    window.menu("Escape");
    window.send("mousemove 310 5 key r");
    window.wait_for("started");
    wait_until(is_centred);

    // The ball rolls the way that the camera faces, and the screenshot event carries its velocity.
    let heading_after_moves = |moves: u32| {
        window.send("key r");
        window.wait_for("started");
        for _ in 0..moves {
            window.send("mousemove_relative 150 0");
            wait_until(is_centred);
        }
        window.send("keydown w");
        let mut velocity = DVec3::ZERO;
        wait_until(|| {
            window.send("key F12");
            velocity = vector(&window.wait_for("screenshot"), "velocity").with_y(0.0);
            velocity.length() > 0.1
        });
        window.send("keyup w");
        velocity.normalize()
    };
    // At 0.1° a pixel, six moves turn the view 90° to the right. Together they are far wider than
    // the window, and the raw motion that comes with them must not count a second time.
    let [ahead, turned] = [0, 6].map(heading_after_moves);
    assert!(turned.distance(ahead.cross(DVec3::Y)) < 0.02, "from {ahead} to {turned}");
}

#[test]
fn on_an_azerty_keyboard_the_same_keys_move_and_prompts_show_their_letters() {
    let (sandbox, server) = (Sandbox::new(), XServer::start());
    server.run("setxkbmap", ["fr"]);
    let command = sandbox.command("--blocks 1 --course 1 --controls trackpad --size 320x180");
    let window = Window::open_on(server, command);
    let mut prompts = window.opening.iter().filter_map(|event| event["text"].as_str());
    assert!(prompts.any(|text| text.contains("[Z Q S D]")), "{:?}", window.opening);
    // Key code 25 is the key where a US keyboard has W.
    window.send("keydown 25 sleep 0.3 key j");
    assert!(vector(&window.wait_for("fired"), "velocity").x > 0.0);
}

#[test]
fn at_any_scale_factor_and_an_odd_size_clicks_land_and_the_crosshair_is_centred() {
    for factor in ["1", "1.25", "1.5", "2"] {
        let sandbox = Sandbox::new();
        let mut command = sandbox.command("--blocks 1 --roam --size 651x367");
        command.env("WINIT_X11_SCALE_FACTOR", factor);
        let window = Window::open_on(XServer::start(), command);
        window.screenshot(&sandbox.path("hud.png"));
        let picture = image::open(sandbox.path("hud.png")).unwrap().to_rgb8();
        assert_eq!(picture.dimensions(), (651, 367));
        // The crosshair is a white dot with a dark rim.
        let blue = |x: u32, y: u32| picture.get_pixel(x, y)[2];
        assert!(
            [(323, 183), (327, 183), (325, 181), (325, 185)]
                .iter()
                .all(|&(x, y)| blue(x, y) < blue(325, 183) - 40),
            "at {factor}"
        );
        window.menu("Escape");
        // This pixel is on the fifth row, at the 0.9 pixels to a point that this window gets.
        window.send("mousemove 100 192 click 1");
        assert!(
            std::iter::repeat_with(|| window.wait_for("menu"))
                .take(2)
                .any(|menu| menu["title"] == "Courses"),
            "at {factor}"
        );
    }
}

#[test]
fn the_game_opens_in_the_last_city_unless_a_flag_says_otherwise() {
    let sandbox = Sandbox::new();
    let seed_of = |flags: &str| {
        let window = Window::open(&sandbox, &format!("--blocks 1 {flags}"));
        window.opening.iter().find_map(|event| event["seed"].as_u64()).unwrap()
    };
    assert!(matches!(["--seed 7", "--daily --roam", ""].map(seed_of), [7, _, 7]));
    assert_eq!(seed_of("--course 1"), 35);
    sandbox.write("home/last-city.txt", "\u{feff} 12\r\n");
    assert_eq!(seed_of(""), 12);
}
