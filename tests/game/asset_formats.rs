//! Tests that each kind of ordinary download in tests/cases/assets is read as its author meant.

use std::path::PathBuf;

use glam::Vec3;
use serde_json::{Value, json};

use super::fixtures::*;
use super::program::{Sandbox, repository};

fn case(name: &str) -> PathBuf {
    repository("tests/cases/assets").join(name)
}

fn check(name: &str) -> Value {
    Sandbox::new().run_on("assets check --json", case(name)).json()
}

/// Renders the cube of a case, after `edit` has changed its JSON.
fn preview(sandbox: &Sandbox, name: &str, edit: impl Fn(&mut Value)) -> image::RgbImage {
    let text = std::fs::read(case(name).join("box.gltf")).unwrap();
    let mut model = serde_json::from_slice(&text).unwrap();
    edit(&mut model);
    sandbox.write("box.gltf", model.to_string());
    // The camera backs away from a large cube, far enough that no part of it fades out.
    sandbox.write("box.toml", "size = 5");
    sandbox.run("assets preview box.gltf --out a.png --quality low --size 160x90").succeeded();
    image::open(sandbox.path("a.png")).unwrap().to_rgb8()
}

fn is_red(pixel: &image::Rgb<u8>) -> bool {
    let [red, green, blue] = pixel.0.map(i32::from);
    red > green.max(blue) + 50 && green < blue + 25
}

#[test]
fn skies_are_read_from_the_right_layer_the_right_way_up_and_by_day() {
    for name in ["exr-wrong-layer/sky.exr", "hdr-rgbe-signature/sky.hdr", "hdr-orientation/sky.hdr"]
    {
        let sky = &check(name)["skies"][0];
        let number = |pointer: &str| sky.pointer(pointer).unwrap().as_f64().unwrap();
        assert!((number("/peak") / 8000.0 - 1.0).abs() < 0.01, "{sky}");
        assert!(
            (number("/sun/u") - 0.27).abs() < 0.01 && number("/sun/elevation_deg") > 0.0,
            "{sky}"
        );
    }
    assert_eq!(check("day-under-leaves/sky.exr")["skies"][0]["night"], false);
}

#[test]
fn a_jpeg_or_png_panorama_is_a_sky_unless_it_is_a_copy_of_a_better_one() {
    let sandbox = Sandbox::new();
    write_sky(&sandbox.path("art/sky/Day_1K-HDR.exr"), |_, _| None);
    let panorama = image::RgbImage::from_pixel(64, 32, [90, 140, 220].into());
    for name in ["art/sky/Day_1K-TONEMAPPED.jpg", "art/sky/Beach.jpg", "art/sky/c.png", "loose.jpg"]
    {
        panorama.save(sandbox.path(name)).unwrap();
    }
    write_map(&sandbox.path("art/sky/square.png"), [9; 3]);
    let report = sandbox.run("assets check art loose.jpg --json").json();
    let skies: Vec<_> =
        report["skies"].as_array().unwrap().iter().map(|sky| &sky["file"]).collect();
    assert_eq!(
        skies,
        ["art/sky/Day_1K-HDR.exr", "art/sky/Beach.jpg", "art/sky/c.png", "loose.jpg"]
    );
    assert!(report["problems"].to_string().contains("square.png: it is not twice as wide"));
}

#[test]
fn models_have_the_triangles_and_the_size_of_their_rest_pose() {
    for (name, triangles, size) in [
        ("gltf-skin/model.gltf", 12, Some([0.3, 2.0, 0.3])),
        ("gltf-morph-weights/model.gltf", 12, Some([1.0, 2.0, 1.0])),
        ("gltf-instancing/model.gltf", 48, None),
        ("gltf-custom-attribute/box.gltf", 12, Some([1.0; 3])),
        ("gltf-optimised/model.gltf", 12, Some([1.0; 3])),
        ("gltf-parent-folder", 12, Some([1.0; 3])),
    ] {
        let report = check(name);
        let prop = &report["props"][0];
        let [min, max] =
            ["min", "max"].map(|key| serde_json::from_value::<Vec3>(prop[key].clone()).unwrap());
        assert_eq!(
            (&prop["triangles"], &report["problems"]),
            (&json!(triangles), &json!([])),
            "{name}"
        );
        assert!(size.is_none_or(|size| (max - min).distance(size.into()) < 1e-3), "{prop}");
    }
}

#[test]
fn a_uri_may_go_up_and_change_case_inside_its_download_and_never_leaves_it() {
    let (sandbox, png) = (Sandbox::new(), model("").1);
    let gltf = |uri: &str| model(uri).0.into_bytes();
    let kit = [("models/a.gltf", gltf("../Textures/LEAF.png")), ("textures/leaf.png", png.clone())];
    sandbox.write("art/props/roof/kit.zip", zipped(&kit));
    for (name, bytes) in &kit {
        sandbox.write(&format!("art/props/roof/kit/{name}"), bytes);
        sandbox.write(&format!("loose/{name}"), bytes);
    }
    let report = sandbox.run("assets check art loose --json").json();
    assert_eq!(report["props"].as_array().unwrap().len(), 3);

    sandbox.write("art/props/roof/other/secret.png", png);
    std::os::unix::fs::symlink("../other", sandbox.path("art/props/roof/kit/link")).unwrap();
    std::os::unix::fs::symlink("link/secret.png", sandbox.path("art/props/roof/kit/s.png"))
        .unwrap();
    for uri in ["../../other/secret.png", "../link/secret.png", "../LINK/Secret.png", "../s.png"] {
        sandbox.write("art/props/roof/kit/models/a.gltf", gltf(uri));
        sandbox.run("assets check art").refused(1, &["a.gltf", "outside its folder"]);
    }
    sandbox.write("up.zip", zipped(&[("a.gltf", gltf("../art/props/roof/other/secret.png"))]));
    sandbox.run("assets check up.zip").refused(1, &["a.gltf", "outside its folder"]);
}

#[test]
fn each_vendors_names_give_one_scan_with_all_its_maps() {
    for (name, maps) in [
        (
            "poliigon",
            "Wall01_COL_2K_METALNESS.png Wall01_NRM_2K_METALNESS.png Wall01_ROUGHNESS_2K_METALNESS.png - -",
        ),
        ("unreal", "T_Wall_D.png T_Wall_N.png - - -"),
        (
            "unity",
            "Wall_BaseMap.png Wall_Normal.png Wall_MaskMap.png Wall_MaskMap.png Wall_MaskMap.png",
        ),
        ("norm-occ", "Wall_001_COLOR.jpg Wall_001_NORM.jpg Wall_001_ROUGH.jpg Wall_001_OCC.jpg -"),
    ] {
        let report = check(&format!("names-{name}"));
        let [scan] = &report["scans"].as_array().unwrap()[..] else { panic!("{report}") };
        let keys = ["color", "normal", "roughness", "occlusion", "metal"];
        assert_eq!(keys.map(|key| scan[key].as_str().unwrap_or("-")).join(" "), maps);
        assert!(report["files"].as_array().unwrap().iter().all(|file| file["use"].is_string()));
    }
}

#[test]
fn emission_glows_and_a_see_through_surface_is_seen() {
    let sandbox = Sandbox::new();
    let red_pixels = |edit: fn(&mut Value)| {
        let picture = preview(&sandbox, "gltf-emissive", edit);
        picture.pixels().filter(|pixel| is_red(pixel) && pixel[0] > 200).count() as f32
    };
    // The cube's albedo is black, so all of its red is emission.
    let solid = red_pixels(|_| {});
    assert!(solid > 1000.0, "{solid}");
    let faint = red_pixels(|model| {
        model["materials"][0]["alphaMode"] = json!("BLEND");
        model["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"][3] = json!(0.3);
    });
    assert!((0.25..0.4).contains(&(faint / solid)), "{faint} of {solid}");
}

#[test]
fn a_clamped_texture_has_one_red_stripe_and_then_blue_to_the_edge() {
    let sandbox = Sandbox::new();
    // This stretch of a row crosses the cube's front, from left to right.
    let colors = |edit: fn(&mut Value)| {
        let picture = preview(&sandbox, "gltf-wrap-mode", edit);
        let letter = |pixel: image::Rgb<u8>| match pixel.0 {
            _ if is_red(&pixel) => Some('r'),
            [red, _, blue] => (blue.saturating_sub(red) > 50).then_some('b'),
        };
        let mut letters: Vec<char> = (63..110).filter_map(|x| letter(picture[(x, 45)])).collect();
        letters.dedup();
        String::from_iter(letters)
    };
    assert_eq!(colors(|_| {}), "rb");
    assert!(colors(|model| model["samplers"][0] = json!({})).starts_with("rbrb"));
}
