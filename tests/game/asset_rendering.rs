//! Tests how an artist's scans, skies, props and `look.toml` show in stills and previews.

use serde_json::Value;

use super::fixtures::*;
use super::program::{Outcome, Sandbox};

/// The flags for a camera that looks straight down on a crossing.
const ROAD_VIEW: &str = "--eye 0,30,0 --target 0,0,0";

/// Renders a still with the assets in `art`, and returns its JSON report and its pixels.
fn shot(sandbox: &Sandbox, flags: &str) -> (Value, Vec<glam::Vec3>) {
    let counts =
        sandbox.run(&format!("shot --out a.png --json --assets art {QUICK} {flags}")).json();
    (counts, pixels(&sandbox.path("a.png")))
}

#[test]
fn a_still_skips_a_broken_file_and_reports_it() {
    let sandbox = Sandbox::new();
    sandbox.write("art/look.toml", "fog = 99");
    let outcome = sandbox.run(&format!("shot --out a.png --json --assets art {QUICK}"));
    assert!(outcome.stderr.contains("warning: art/look.toml, line 1"), "{}", outcome.stderr);
    assert_eq!(outcome.json()["problems"][0]["severity"], "error");
}

#[test]
fn more_scans_than_there_is_room_for_are_left_out_and_both_back_ends_draw_the_rest() {
    let sandbox = Sandbox::new();
    for (role, index) in ["facade", "road", "pavement", "roof", "metal"]
        .into_iter()
        .flat_map(|role| (0..16).map(move |index| (role, index)))
    {
        write_map(
            &sandbox.path(&format!("art/{role}/s{index:02}_diff.png")),
            [200, 10 * index, 90],
        );
    }
    write_map(&sandbox.path("art/roof/s00_metal.png"), [255; 3]);
    write_prop(&sandbox.path("art/props/street"));
    let [vulkan, gl] = ["vulkan", "gl"].map(|backend| {
        let outcome = Outcome::of(
            sandbox
                .command(&format!("shot --out a.png --assets art --view all {QUICK}"))
                .env("WGPU_BACKEND", backend),
        )
        .succeeded();
        assert_eq!(outcome.stderr.matches("left out").count(), 2 + 4 * 11);
        pixels(&sandbox.path("a.png"))
    });
    assert!(difference(&vulkan, &gl) < 2.0, "{}", difference(&vulkan, &gl));
}

#[test]
fn a_prop_adds_one_draw_call_a_material_and_is_cut_out() {
    let sandbox = Sandbox::new();
    sandbox.write("art/look.toml", "");
    let (bare, _) = shot(&sandbox, "--view street --off dropping");
    write_prop(&sandbox.path("art/props/street"));
    let (furnished, _) = shot(&sandbox, "--view street --off dropping");
    let more = |key: &str| furnished[key].as_u64().unwrap() - bare[key].as_u64().unwrap();
    assert!(
        more("draw_calls") == 1 && more("instances") > 5 && more("pieces") == 0,
        "{bare} {furnished}"
    );

    // The prop's texture is opaque magenta above and transparent green below, so no green may show.
    sandbox
        .run("assets preview art/props/street/sign.gltf --out a.png --quality low --size 160x90")
        .succeeded();
    let picture = pixels(&sandbox.path("a.png"));
    let count = |is: fn(&&glam::Vec3) -> bool| picture.iter().filter(is).count();
    assert!(
        count(|it| it.x.min(it.z) > it.y + 50.0) > 200
            && count(|it| it.y > it.x.max(it.z) + 40.0) == 0
    );
}

#[test]
fn each_key_of_the_look_changes_the_picture() {
    let sandbox = Sandbox::new();
    let picture = |look: &str, flags: &str| {
        sandbox.write("art/look.toml", look);
        shot(&sandbox, flags).1
    };
    let looks = [
        "sun_bearing = 90",
        "sun_lift = 70",
        "fog = 8",
        "fog_height = 0.1",
        "exposure = 1",
        "contrast = 1.5",
        "saturation = 0",
        "warmth = -1",
        "grime = 3",
    ];
    let plain = picture("", "--view skyline");
    for look in looks {
        assert!(difference(&picture(look, "--view skyline"), &plain) > 0.1, "{look}");
    }
    let [dark, lit] =
        ["lit_windows = 0", "lit_windows = 1"].map(|look| mean(&picture(look, "--sky dusk")).y);
    assert!(lit > dark + 3.0);

    write_map(&sandbox.path("art/road/green_diff.png"), [0, 255, 0]);
    write_map(&sandbox.path("art/road/red_diff.png"), [255, 0, 0]);
    let [green, red] = ["green", "red"].map(|name| {
        let look: Vec<String> = ["downtown", "avenues", "midtown", "old_town"]
            .map(|district| format!("districts.{district}.scans = ['{name}']"))
            .into();
        mean(&picture(&look.join("\n"), ROAD_VIEW))
    });
    assert!(green.y > green.x + 15.0 && red.x > red.y + 15.0, "{green} {red}");
    sandbox.write("art/look.toml", "districts.park.scans = ['gren']");
    assert!(sandbox.run("assets check art").succeeded().stderr.contains("the nearest is `green`"));
}

#[test]
fn a_scan_and_a_sky_are_previewed() {
    let sandbox = Sandbox::new();
    sandbox.write("b.zip", zipped(&[("b_diff.png", map_bytes("png", [0, 200, 0]))]));
    sandbox.run("assets preview b.zip --out a.png --quality low --size 320x180").succeeded();
    let sheet = image::open(sandbox.path("a.png")).unwrap().to_rgb8();
    // The scan's green must show in the colour map on the left and on the tower on the right.
    assert!([(2, 45), (250, 90)].iter().all(|&(x, y)| {
        (y - 8..y + 8).any(|y| sheet[(x, y)][1] > sheet[(x, y)][0].saturating_add(40))
    }));

    write_sky(&sandbox.path("blue.exr"), |_, _| None);
    sandbox.run("assets preview blue.exr --out a.png --size 1000x500").succeeded();
    assert_eq!(image::open(sandbox.path("a.png")).unwrap().to_rgb8()[(270, 168)].0, [255, 124, 8]);
    sandbox.run("assets preview gone.png --out a.png").refused(1, &["gone.png", "no such file"]);
}

#[test]
fn a_sky_with_nan_infinite_or_negative_pixels_still_lights_the_city() {
    let sandbox = Sandbox::new();
    let bad_values = [1e9, f32::INFINITY, f32::NAN, -50.0, f32::NEG_INFINITY];
    write_sky(&sandbox.path("scattered.exr"), |x, y| {
        (y == 20 && x % 50 == 10).then(|| bad_values[1 + x / 50 % 4])
    });
    write_sky(&sandbox.path("on-sun.exr"), |x, y| {
        ((42..=43).contains(&y) && (62..67).contains(&x)).then(|| bad_values[(x + 3) % 5])
    });
    write_sky(&sandbox.path("all-nan.exr"), |_, _| Some(f32::NAN));
    for sky in ["scattered", "on-sun", "all-nan"] {
        assert_eq!(
            sandbox
                .run(&format!("shot --out a.png --json --view skyline --sky {sky}.exr {QUICK}"))
                .json()["nonfinite_pixels"],
            0
        );
        assert_is_a_picture(&sandbox.path("a.png"));
    }
    for sky in sandbox.run("assets check scattered.exr on-sun.exr --json").json()["skies"]
        .as_array()
        .unwrap()
    {
        let sun = |key: &str| sky["sun"][key].as_f64().unwrap();
        assert!(
            (sun("u") - 0.25).abs() * 360.0 < 1.5 && (sun("elevation_deg") - 29.53).abs() < 0.5,
            "{sky}"
        );
    }
}
