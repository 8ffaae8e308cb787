//! Tests of hot reload: asset files change while the real window is open.

use glam::Vec3;

use super::fixtures::*;
use super::program::Sandbox;
use super::xvfb::Window;

/// The pixels of a screenshot that the game takes now.
fn screenshot(window: &Window) -> Vec<Vec3> {
    window.send("key F12");
    pixels(window.wait_for("screenshot")["file"].as_str().unwrap().as_ref())
}

const GREEN: usize = 1;
const BLUE: usize = 2;

/// The fraction of the picture in which `channel` is clearly the strongest colour.
fn fraction_of(window: &Window, channel: usize) -> f32 {
    let picture = screenshot(window);
    picture
        .iter()
        .filter(|pixel| {
            (0..3).all(|other| other == channel || pixel[channel] > pixel[other] + 25.0)
        })
        .count() as f32
        / picture.len() as f32
}

#[test]
fn a_scan_is_added_replaced_broken_mended_and_removed_under_a_paused_run() {
    let sandbox = Sandbox::new();
    sandbox.write("art/look.toml", "");
    let window = Window::open(&sandbox, "--blocks 2 --course 1 --assets art");
    // Reeling starts the clock, and leaves the ball where it is.
    window.send("key e sleep 0.5");
    window.menu("Escape");
    let (before, mut hashes) = (screenshot(&window), Vec::new());
    // `put` moves a finished file into place, so that each step is one change. It checks how many
    // assets the reload baked, and returns the reload's warnings.
    let mut put = |name: &str, bytes: &[u8], baked: u64| {
        sandbox.write("draft", bytes);
        std::fs::create_dir_all(sandbox.path(name).parent().unwrap()).unwrap();
        std::fs::rename(sandbox.path("draft"), sandbox.path(name)).unwrap();
        let events = window.until("reloaded");
        assert_eq!(events.last().unwrap()["baked"], baked, "{name}");
        hashes.push(events.last().unwrap()["hash"].clone());
        events.iter().filter_map(|event| event["message"].as_str()).collect::<String>()
    };

    // The ball starts on paving, which fills much of the picture.
    let [green, blue] = [[0, 255, 0], [0, 0, 255]].map(|color| map_bytes("jpg", color));
    put("art/pavement/p_diff.jpg", &green, 1);
    assert!(fraction_of(&window, GREEN) > 0.05);
    assert!(
        put("art/pavement/p_diff.jpg", &blue[..blue.len() - 9], 0).contains("the old one stays")
    );
    assert!(fraction_of(&window, GREEN) > 0.05);
    put("art/pavement/p_diff.jpg", &blue, 1);
    assert!(fraction_of(&window, GREEN) < 0.01);
    put("art/pavement/p_diff.jpg", &green, 0);
    // A broken file must leave the old map on screen even when there is no cache to fall back on.
    std::fs::rename(sandbox.path("home/cache"), sandbox.path("cache")).unwrap();
    sandbox.write("home/cache", "in the way");
    sandbox.write("draft", &blue[..99]);
    std::fs::rename(sandbox.path("draft"), sandbox.path("art/pavement/p_diff.jpg")).unwrap();
    window.wait_for("reloaded");
    assert!(fraction_of(&window, GREEN) > 0.05);
    std::fs::remove_file(sandbox.path("home/cache")).unwrap();
    std::fs::rename(sandbox.path("cache"), sandbox.path("home/cache")).unwrap();
    put("art/pavement/p_diff.jpg", &green, 0);
    put("art/pavement/p.toml", b"tint = [0, 0, 0]", 1);
    assert!(fraction_of(&window, GREEN) < 0.01);

    let zip = zipped(&[("a_diff.jpg", green)]);
    put("art/pavement/a.zip", &zip, 1);
    put(
        "art/look.toml",
        ["downtown", "avenues", "midtown"]
            .map(|it| format!("districts.{it}.scans = ['a']\n"))
            .concat()
            .as_bytes(),
        0,
    );
    assert!(put("art/pavement/a.zip", &zip[..99], 0).contains("cut short"));
    assert!(fraction_of(&window, GREEN) > 0.05);

    put("art/look.toml", b"saturation = 0", 0);
    assert!(put("art/look.toml", b"saturation = 1,5", 0).contains("comma"));
    assert_eq!(fraction_of(&window, BLUE), 0.0);
    put("art/look.toml", b"", 0);
    std::fs::rename(sandbox.path("art/pavement"), sandbox.path("gone")).unwrap();
    window.wait_for("reloaded");
    assert_eq!(difference(&screenshot(&window), &before), 0.0);

    write_sky(&sandbox.path("a.hdr"), |_, _| None);
    put("art/sky/a.hdr", &std::fs::read(sandbox.path("a.hdr")).unwrap(), 1);
    assert!(difference(&screenshot(&window), &before) > 5.0);
    let (gltf, png) = model("leaf.png");
    put("art/props/street/sign.zip", &zipped(&[("sign.gltf", gltf.into()), ("leaf.png", png)]), 1);
    // No reload has changed the state of the run.
    assert!(hashes.iter().all(|hash| *hash == hashes[0]));
}
