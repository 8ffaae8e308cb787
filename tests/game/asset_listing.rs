//! Tests that `assets check` accounts for every file, and agrees with `--assets` on what is used.

use serde_json::Value;

use super::fixtures::*;
use super::program::Sandbox;

/// The text under `key` for the listed file whose path ends with `name`.
#[track_caller]
fn verdict<'a>(report: &'a Value, name: &str, key: &str) -> &'a str {
    let is_named = |entry: &&Value| entry["file"].as_str().unwrap().ends_with(name);
    let entry = report["files"].as_array().unwrap().iter().find(is_named).expect(name);
    entry[key].as_str().unwrap_or_else(|| panic!("{entry}"))
}

#[test]
fn every_file_of_a_folder_or_its_zip_has_a_use_or_a_reason() {
    let (map, (gltf, leaf)) = (map_bytes("png", FLAT_NORMAL), model("leaf.png"));
    let files = [
        ("look.toml", vec![], "use", "a look"),
        ("looks/night.toml", vec![], "use", "a look"),
        ("CREDITS.txt", vec![], "use", "credits"),
        ("scans.toml", vec![], "use", "fetch"),
        ("facade/a/a_diff.webp", map_bytes("webp", [99; 3]), "use", "colour map of `a`"),
        ("facade/a/a_nor_gl.png", map.clone(), "use", "normal map"),
        ("facade/a.toml", "size = 4".into(), "use", "overrides of `a`"),
        ("props/placed/sign.gltf", gltf.into(), "use", "the prop `sign`"),
        ("props/placed/leaf.png", leaf, "use", "part of `sign`"),
        ("props/placed/spare.png", map.clone(), "reason", "no model"),
        ("facade/a/a_nor_dx.png", map.clone(), "reason", "the same map"),
        ("facade/a/a_disp.png", map.clone(), "reason", "flat"),
        ("facade/a/a_spec.png", map.clone(), "reason", "no use"),
        ("facade/a/a.png", map.clone(), "reason", "preview"),
        ("facade/b_rough.png", map.clone(), "reason", "no colour map"),
        ("facade/c_diff.dds", vec![0], "reason", "DDS files cannot be read"),
        ("facade/car.glb", vec![0], "reason", "only from props"),
        ("facade/.DS_Store", vec![0], "reason", "hidden"),
        ("facade/notes.txt", vec![0], "reason", "does not read"),
        ("old/d_diff.png", map, "reason", "no folder that the game reads"),
    ];
    let sandbox = Sandbox::new();
    files.iter().for_each(|(name, bytes, ..)| sandbox.write(&format!("art/{name}"), bytes));
    sandbox.write("art.zip", zipped(&files.clone().map(|(name, bytes, ..)| (name, bytes))));
    for path in ["art", "art.zip", "--assets art.zip"] {
        let report = sandbox.run(&format!("assets check --json {path}")).json();
        assert_eq!(report["files"].as_array().unwrap().len(), files.len(), "{report}");
        assert_eq!(report["scans"][0]["size"], 4.0);
        for (name, _, key, words) in &files {
            let text = verdict(&report, name, key);
            assert!(text.contains(words), "{path}, {name}: {text}");
        }
    }
}

#[test]
fn a_download_that_assets_would_not_use_is_not_called_used() {
    let sandbox = Sandbox::new();
    write_map(&sandbox.path("download/a_diff.png"), [99; 3]);
    sandbox.write("download.zip", zipped(&[("a_diff.png", map_bytes("png", [99; 3]))]));
    for path in ["download", "download.zip"] {
        let report = sandbox.run(&format!("assets check --json {path}")).json();
        assert_eq!(report["scans"][0]["name"], "a");
        assert!(verdict(&report, "a_diff.png", "reason").contains("would be the colour map"));
        assert!(report["problems"].to_string().contains("`--assets` would use none of it"));
        let used = sandbox.run(&format!("assets check --json --assets {path}")).json();
        assert!(used["scans"][0].is_null());
    }
}

#[test]
fn a_damaged_map_is_named_and_its_scan_is_listed_as_unused() {
    let sandbox = Sandbox::new();
    write_map(&sandbox.path("art/road/a_diff.png"), [99; 3]);
    sandbox.write("art/road/a_disp.png", &map_bytes("png", [99; 3])[..60]);
    let outcome = sandbox.run("assets check art --json");
    outcome.refused(1, &["a_disp.png", "damaged"]);
    let report = serde_json::from_str(&outcome.stdout).unwrap();
    assert!(verdict(&report, "a_diff.png", "reason").contains("a_disp.png"));
    assert!(verdict(&report, "a_disp.png", "reason").contains("not loaded"));
}
