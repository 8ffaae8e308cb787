//! Tests of looks in the binary: choosing one, its stills, and packing it.

use super::fixtures::*;
use super::program::Sandbox;

const SMALL: &str = "--blocks 2 --quality low --size 160x90";

/// A folder with two facades and two props, of which the look `town` uses one each.
fn write_art(sandbox: &Sandbox) {
    write_map(&sandbox.path("art/facade/green_brick_diff.png"), [0, 200, 0]);
    sandbox.write("art/facade/credit.toml", "authors = ['Ann']\nlicence = 'CC0'");
    sandbox.write(
        "art/facade/blue.zip",
        zipped(&[("blue_brick_diff.png", map_bytes("png", [0, 0, 200]))]),
    );
    write_prop(&sandbox.path("art/props/placed"));
    write_sky(&sandbox.path("art/sky/blue.hdr"), |_, _| None);
    let look = "sky = 'noon'\nball = 'sign'\nsigns = ['Zoë']\n\
                [everywhere]\nscans = ['blue_brick']\nvariation = 0\n\
                [cities.35-2-2]\n\
                cameras.hero = { eye = [-150, 150, -150], target = [0, 60, 0], fov = 50 }\n\
                props.neon = { model = 'built-in sign', position = [-60, 100, -60], scale = 8, turn = 45 }";
    sandbox.write("art/looks/town.toml", look);
}

#[test]
fn a_packed_look_gives_the_same_picture_and_holds_only_what_it_uses() {
    let sandbox = Sandbox::new();
    write_art(&sandbox);
    let still = |name: &str, flags: &str| {
        // The camera brings its own city.
        sandbox
            .run(&format!("shot --camera hero --quality low --size 160x90 --out {name} {flags}"))
            .succeeded();
        pixels(&sandbox.path(name))
    };
    let original = still("a.png", "--assets art --look town");
    assert!(original.iter().filter(|it| it.x > it.y + 60.0).count() > 20, "the sign glows");
    let packed = sandbox.run("assets pack --assets art --look town --out town.zip --json").json();
    assert_eq!(packed["assets"], serde_json::json!(["blue_brick", "sign"]));
    assert_eq!(difference(&original, &still("b.png", "--assets town.zip")), 0.0);

    let missing = sandbox.run("shot --out c.png --assets art --look twon");
    assert!(missing.stderr.contains("it has default, town"), "{}", missing.stderr);
    let missing = sandbox.run("shot --out c.png --assets town.zip --look town --camera her");
    assert!(missing.stderr.contains("it has hero"), "{}", missing.stderr);
}

#[test]
fn a_still_can_be_clean_narrow_supersampled_and_linear() {
    let sandbox = Sandbox::new();
    let still = |name: &str, flags: &str| {
        let summary = sandbox.run(&format!("shot {SMALL} --out {name} --json {flags}")).json();
        summary["instances"].as_u64().unwrap()
    };
    assert!(still("plain.png", "") > still("clean.png", "--clean") + 15);
    still("fine.png", "--supersample 3");
    let [plain, fine] = ["plain.png", "fine.png"].map(|name| pixels(&sandbox.path(name)));
    let roughness = |picture: &[glam::Vec3]| -> f32 {
        picture.array_windows().map(|&[left, right]| left.distance_squared(right)).sum()
    };
    assert!(difference(&plain, &fine) < 12.0 && roughness(&fine) < 0.9 * roughness(&plain));

    // The narrow view is all but filled by the sun's glare, which only linear light can hold.
    still("sun.exr", "--eye 0,400,0 --target=-93,434,-13 --fov 20");
    let image = exr::prelude::read_first_flat_layer_from_file(sandbox.path("sun.exr")).unwrap();
    let red = &image.layer_data.channel_data.list[2].sample_data;
    assert!(red.len() == 160 * 90 && red.values_as_f32().any(|value| value > 2.0));
}

#[test]
fn edited_buildings_add_no_draw_calls() {
    let sandbox = Sandbox::new();
    let edit = |number: u32| {
        format!(
            "[cities.35-2-2.buildings.{number}]\nwalls = {{ size = {number}, windows = 'pier', tint = [255, 0, 0] }}\nroofs.turn = {number}\n"
        )
    };
    sandbox.write("art/looks/edited.toml", (1..=6).map(edit).collect::<String>());
    let [plain, edited] = ["default", "edited"].map(|look| {
        sandbox
            .run(&format!(
                "shot {SMALL} --view aerial --assets art --look {look} --out {look}.png --json"
            ))
            .json()
    });
    assert_eq!(
        [&plain["draw_calls"], &edited["problems"]],
        [&edited["draw_calls"], &serde_json::json!([])]
    );
    assert!(
        difference(&pixels(&sandbox.path("default.png")), &pixels(&sandbox.path("edited.png")))
            > 0.2
    );
}
