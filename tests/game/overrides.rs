//! Tests override files: the small TOML file beside an asset that replaces the game's guesses.

use super::fixtures::*;
use super::program::Sandbox;

#[test]
fn each_key_changes_the_preview() {
    let sandbox = Sandbox::new();
    write_sky(&sandbox.path("sky.hdr"), |_, y| (y % 8 > 4).then_some(0.1));
    write_map(&sandbox.path("wall_diff.png"), [180, 160, 140]);
    write_map(&sandbox.path("wall_nor_gl.png"), [128, 200, 230]);
    write_prop(&sandbox.path(""));
    let wall = "wall_diff.png --sky sky.hdr";
    let cases = [
        (wall, "sky", &["exposure = 1", "turn = 90", "haze = 50", "night = true"][..]),
        (wall, "wall", &["tint = [255, 0, 0]", "windows = 'none'", "normal_convention = 'dx'"]),
        ("sign.gltf", "sign", &["size = 0.5", "tint = [0, 0, 255]", "turn = 70"]),
    ];
    for (subject, name, lines) in cases {
        let preview = |line: &str| {
            sandbox.write(&format!("{name}.toml"), line);
            let flags = "--out a.png --quality low --size 160x90";
            sandbox.run(&format!("assets preview {subject} {flags}")).succeeded();
            pixels(&sandbox.path("a.png"))
        };
        let plain = preview("");
        for line in lines {
            assert!(difference(&preview(line), &plain) > 0.1, "{name}: {line}");
        }
    }
}

#[test]
fn a_size_is_found_beside_a_folder_named_like_its_role_and_an_absurd_credit_size_is_ignored() {
    let sandbox = Sandbox::new();
    write_map(&sandbox.path("art/metal/metal/albedo.png"), [99; 3]);
    let size = || sandbox.run("assets check art --json").json()["scans"][0]["size"].clone();
    sandbox.write("art/metal/metal/credit.toml", "size = 1e30");
    assert_eq!(size(), 1.5);
    sandbox.write("art/metal/metal.toml", "size = 4");
    assert_eq!(size(), 4.0);
}

#[test]
fn overrides_are_found_in_a_zip_and_beside_a_deep_kit_and_never_outside_the_folder() {
    let sandbox = Sandbox::new();
    let wall = [("wall_diff.png", map_bytes("png", [99; 3])), ("wall.toml", "size = 4".into())];
    sandbox.write("art/facade/download.zip", zipped(&wall));
    write_prop(&sandbox.path("art/props/street/kit/pack/Models/GLTF format/signs"));
    sandbox.write("art/props/street/kit.toml", "size = 3");
    sandbox.write("art/props/street/singe.toml", "size = 5");
    write_prop(&sandbox.path("art/props/roof"));
    sandbox.write("sign.toml", "not for the game");

    let outcome = sandbox.run("assets check art --json");
    assert_eq!(outcome.stderr.matches("no asset takes").count(), 1, "{}", outcome.stderr);
    assert!(outcome.stderr.contains("singe.toml: no asset takes"));
    let report = outcome.json();
    assert_eq!([&report["scans"][0]["size"], &report["props"][1]["size"]], [4.0, 3.0]);
}
