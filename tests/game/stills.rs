//! Tests `grapnel shot` and `grapnel assets check`, with assets that the tests generate.

use super::fixtures::*;
use super::program::{Outcome, Sandbox};

#[test]
fn vulkan_and_gl_draw_the_same_picture_in_32_calls_or_fewer() {
    let sandbox = Sandbox::new();
    for options in [
        "--blocks 4 --view all --quality medium --size 480x270",
        "--blocks 32 --quality low --size 320x180",
    ] {
        let pictures = [("vulkan", "Vulkan"), ("gl", "Gl")].map(|(backend, name)| {
            let shot = Outcome::of(
                sandbox
                    .command(&format!("shot --out a.png --json {options}"))
                    .env("WGPU_BACKEND", backend),
            )
            .json();
            assert!(shot["adapter"].as_str().unwrap().contains(name), "{shot}");
            assert!(
                (12..=32).contains(&shot["draw_calls"].as_u64().unwrap())
                    && shot["nonfinite_pixels"] == 0,
                "{shot}"
            );
            assert!(
                shot["triangles"].as_u64() > shot["instances"].as_u64()
                    && shot["pieces"].as_u64() > shot["buildings"].as_u64()
            );
            assert_is_a_picture(&sandbox.path("a.png"));
            pixels(&sandbox.path("a.png"))
        });
        assert!(
            difference(&pictures[0], &pictures[1]) < 2.0,
            "{}",
            difference(&pictures[0], &pictures[1])
        );
    }
}

#[test]
fn the_smallest_and_largest_cities_take_32_calls_or_fewer() {
    for blocks in [1, 64] {
        let shot = Sandbox::new()
            .run(&format!(
                "shot --out a.jpg --json --view all --quality low --size 320x180 --blocks {blocks}"
            ))
            .json();
        assert!(
            shot["draw_calls"].as_u64().unwrap() <= 32 && shot["nonfinite_pixels"] == 0,
            "{shot}"
        );
    }
}

#[test]
fn every_view_sky_and_debug_view_is_a_picture_of_its_own() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("shot --out {{view}}.png --view all {QUICK}")).succeeded();
    let mut names = vec!["street", "swing", "roof", "skyline", "sun", "wall", "aerial"];
    let others = [
        "--sky noon",
        "--sky dusk",
        "--debug layers",
        "--debug normals",
        "--debug shadow",
        "--debug overdraw",
        "--eye -90,60,-200 --target 0,40,0",
    ];
    for (name, flags) in ["a", "b", "c", "d", "e", "f", "g"].into_iter().zip(others) {
        sandbox.run(&format!("shot --out {name}.png {flags} {QUICK}")).succeeded();
        names.push(name);
    }
    let paths: Vec<_> = names.iter().map(|name| sandbox.path(&format!("{name}.png"))).collect();
    for (index, path) in paths.iter().enumerate() {
        assert_is_a_picture(path);
        assert_eq!(image::image_dimensions(path).unwrap(), (160, 90));
        assert!(
            paths[..index].iter().all(|other| difference(&pixels(path), &pixels(other)) > 4.0),
            "{}",
            names[index]
        );
    }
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

#[test]
fn scans_are_found_by_their_downloaded_names_and_used_in_the_city() {
    let sandbox = Sandbox::new();
    let maps = [
        ("facade/rough_concrete_diff_1k.JPG", [255, 0, 255]),
        ("facade/rough_concrete_nor_gl_1k.png", [128, 128, 255]),
        ("facade/rough_concrete_arm_1k.jpg", [255, 200, 0]),
        ("road/Road007_1K-JPG/Road007_1K-JPG_Color.jpg", [0, 255, 0]),
        ("road/Road007_1K-JPG/Road007_1K-JPG_NormalDX.jpg", [128, 128, 255]),
    ];
    maps.into_iter()
        .for_each(|(name, color)| write_map(&sandbox.path("my assets").join(name), color));
    write_sky(&sandbox.path("my assets/sky/blue.hdr"), |_, _| None);
    sandbox.write("my assets/facade/._rough_concrete_diff_1k.jpg", "litter");

    let report = sandbox.run_on("assets check --json", "my assets").json();
    assert_eq!(
        (&report["skies"][0]["width"], &report["skies"][0]["height"]),
        (&256.into(), &128.into())
    );
    let scans = &report["scans"];
    assert_eq!(
        [&scans[0]["name"], &scans[0]["roughness"], &scans[1]["normal_convention"]],
        ["rough_concrete", "rough_concrete_arm_1k.jpg", "dx"]
    );
    assert!(
        scans[1]["roughness"].is_null()
            && report["problems"][0]["severity"] == "warning"
            && report["problems"][1].is_null()
    );

    sandbox
        .run_on(
            &format!("shot --out a.png --eye 0,30,0 --target 0,0,0 {QUICK} --assets"),
            "my assets",
        )
        .succeeded();
    let road = mean(&pixels(&sandbox.path("a.png")));
    assert!(road.y > road.x + 15.0, "{road}");
}
