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
    let window = Window::open(&sandbox, "--blocks 6");
    window.screenshot(&sandbox.path("start.png"));
    assert_is_a_picture(&sandbox.path("start.png"));

    // Up and to the right, which from the gate is a wall on the +z side of the avenue.
    window.send("mousemove_relative -- 70 -80 mousemove_relative -- 50 -60 sleep 0.5 mousedown 1");
    let bite = window.wait_for("bit");
    let (start, anchor) = (vector(&bite, "position"), vector(&bite, "anchor"));
    assert!(bite["side"] == "left" && anchor.y > start.y + 8.0 && anchor.z > 10.0, "{bite}");

    // Every event says where the ball is, so a tap of the other hook asks.
    window.send("keydown w");
    let mut probes = (0..300).map(|_| {
        window.send("sleep 0.1 key k");
        window.wait_for("fired")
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
    let restart = window.wait_for("restarted");
    assert!(vector(&restart, "position").distance(start) < 0.01 && restart["t"] == 0.0);

    // The click that comes back from a pause fires nothing.
    window.send("key Escape");
    window.wait_for("paused");
    window.send("click 1 key space");
    assert_eq!(
        window
            .until("jumped")
            .iter()
            .map(|event| event["event"].as_str().unwrap())
            .collect::<Vec<_>>(),
        ["resumed", "jumped"]
    );
    assert!(window.quit().success());
}

#[test]
fn a_saved_tuning_applies_at_once_and_a_bad_one_leaves_the_last() {
    let sandbox = Sandbox::new();
    sandbox.write("feel.toml", "");
    let window = Window::open(&sandbox, "--blocks 1 --tuning feel.toml");
    // v² = 2 g h, less a tick of gravity.
    let jumps_at = |speed: f64| {
        window.send("key r key space");
        assert!((vector(&window.wait_for("jumped"), "velocity").y - speed).abs() < 0.2);
    };
    sandbox.write("feel.toml", "gravity = 10\njump_height = 20\ndrag = 0\n");
    window.wait_for("tuning_reloaded");
    jumps_at(20.0);
    sandbox.write("feel.toml", "gravity = 10\njump_hight = 5\n");
    let message = window.wait_for("tuning_refused")["message"].to_string();
    assert!(
        ["feel.toml", "line 2", "jump_height"].iter().all(|word| message.contains(word)),
        "{message}"
    );
    jumps_at(20.0);
    assert!(window.quit().success());
}
