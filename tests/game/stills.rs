//! Tests `grapnel shot`: its views, its draw calls, and that both back ends draw the same picture.

use super::fixtures::*;
use super::program::{Outcome, Sandbox};

#[test]
fn vulkan_and_gl_draw_the_same_picture_in_64_calls_or_fewer() {
    let sandbox = Sandbox::new();
    for options in [
        "--blocks 4 --view all --quality medium --size 480x270",
        "--blocks 32 --quality low --size 320x180",
        "--blocks 3 --view street --sky rain --quality ultra --size 240x136",
        "--blocks 3 --view street --quality high --size 240x136",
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
                (12..=64).contains(&shot["draw_calls"].as_u64().unwrap())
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
fn an_opengl_with_no_compute_shaders_says_so_and_draws_the_same_picture() {
    let sandbox = Sandbox::new();
    let shoot = |file: &str, version: &str, extensions: &str| {
        let mut command =
            sandbox.command(&format!("shot --out {file} --blocks 2 --quality high --size 160x90"));
        command.envs([
            ("WGPU_BACKEND", "gl"),
            ("MESA_GL_VERSION_OVERRIDE", version),
            ("MESA_EXTENSION_OVERRIDE", extensions),
        ]);
        (Outcome::of(&mut command).succeeded().stderr, pixels(&sandbox.path(file)))
    };
    let (new, old) =
        (shoot("new.png", "4.5", ""), shoot("old.png", "4.1", "-GL_ARB_compute_shader"));
    assert!(old.0.contains("no compute shaders") && !new.0.contains("compute"), "{}", old.0);
    assert!(difference(&new.1, &old.1) < 0.5);
}

#[test]
fn vulkans_validation_layers_report_nothing() {
    let sandbox = Sandbox::new();
    for flags in ["--quality low", "--quality ultra --sky rain"] {
        let mut command =
            sandbox.command(&format!("shot --out a.png --blocks 2 --size 160x90 {flags}"));
        command.envs([
            ("WGPU_BACKEND", "vulkan"),
            ("WGPU_VALIDATION", "1"),
            ("VK_LOADER_DEBUG", "layer"),
        ]);
        let outcome = Outcome::of(&mut command).succeeded();
        let log = &outcome.stderr;
        assert!(log.contains("Insert instance layer \"VK_LAYER_KHRONOS_validation"), "{log}");
        assert!(!log.contains("VUID") && !log.contains("VALIDATION ["), "{log}");
    }
}

#[test]
fn at_night_under_a_twentieth_of_a_frame_of_play_is_near_black() {
    let sandbox = Sandbox::new();
    sandbox.run("autopilot --course 12 --out ace.run").succeeded();
    for quality in ["low", "high"] {
        let flags =
            format!("--quality {quality} --size 320x180 --out {quality}-{{time}}.png --json");
        let report =
            sandbox.run(&format!("shot --run ace.run --time 2,6,10,14,19,24 {flags}")).json();
        for file in report["files"].as_array().unwrap() {
            let picture = pixels(&sandbox.path(file.as_str().unwrap()));
            let is_black =
                |pixel: &&glam::Vec3| pixel.dot(glam::Vec3::new(0.2126, 0.7152, 0.0722)) < 16.0;
            let black = picture.iter().filter(is_black).count();
            assert!(20 * black < picture.len(), "{file}: {black} of {}", picture.len());
        }
    }
}

#[test]
fn the_smallest_and_largest_cities_take_64_calls_or_fewer() {
    for blocks in [1, 64] {
        let shot = Sandbox::new()
            .run(&format!(
                "shot --out a.jpg --json --view all --quality low --size 320x180 --blocks {blocks}"
            ))
            .json();
        assert!(
            shot["draw_calls"].as_u64().unwrap() <= 64 && shot["nonfinite_pixels"] == 0,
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
fn every_place_has_a_view_and_a_city_without_it_says_what_it_has() {
    let sandbox = Sandbox::new();
    let shot = |flags: &str| {
        let flags = format!("shot --view all --json --quality low --size 160x90 {flags}");
        sandbox.run(&flags).json()
    };
    let (views, chase) = (shot("--out {view}.png"), shot("--out chase-{view}.png --chase"));
    let files: Vec<&str> =
        views["files"].as_array().unwrap().iter().filter_map(|it| it.as_str()).collect();
    assert!(files.len() == 7 + 15 && files.contains(&"suspension-bridge.png"), "{files:?}");
    for report in [&views, &chase] {
        assert!(report["draw_calls"].as_u64().unwrap() <= 64 && report["nonfinite_pixels"] == 0);
    }
    for file in &files[7..] {
        let paths = [file.to_string(), format!("chase-{file}")].map(|name| sandbox.path(&name));
        paths.iter().for_each(|path| assert_is_a_picture(path));
        assert!(difference(&pixels(&paths[0]), &pixels(&paths[1])) > 4.0, "{file}");
    }
    sandbox
        .run("shot --out a.png --view harbour --blocks 6")
        .refused(1, &["no harbour", "suspension-bridge"]);
    sandbox.run("shot --out a.png --view wheel --edition 1 --blocks 2").refused(1, &["no places"]);
}
