//! Tests that scans, skies and props are found under the names and in the archives that they are
//! downloaded with.

use serde_json::Value;

use super::fixtures::*;
use super::program::Sandbox;

#[test]
fn scans_from_every_source_are_read_as_they_were_downloaded() {
    let sandbox = Sandbox::new();
    let map = |name: &'static str| (name, map_bytes(name.rsplit('.').next().unwrap(), FLAT_NORMAL));
    let poly_haven = [
        "textures/a_diff_4k.jpg",
        "textures/a_nor_gl_4k.png",
        "textures/a_rough_4k.png",
        "__MACOSX/textures/._a_diff_4k.jpg",
    ]
    .map(map);
    sandbox.write(
        "art/Facade/a_4k.blend (1).ZIP",
        zipped(&[&poly_haven[..], &[("a_4k.blend", vec![0])]].concat()),
    );
    sandbox.write(
        "art/Facade/B1_1K-PNG.zip",
        zipped(
            &["B1.png", "B1_1K-PNG_Color.png", "B1_1K-PNG_NormalDX.png", "B1_1K-PNG_Roughness.png"]
                .map(map),
        ),
    );
    sandbox.write("art/Facade/B1.toml", "size = 4");
    for (name, bytes) in [
        "c/c_xyz_2K_Albedo.jpg",
        "c/c_xyz_2K_Normal_LOD0.jpg",
        "c/c_xyz_2K_Gloss.jpg",
        "c/c_xyz_Preview.png",
        "d_Base_color.tga",
        "d_Normal_OpenGL.tif",
        "d_OcclusionRoughnessMetallic.TIFF",
        "壁 1/壁_BaseColor (1).PNG",
        "壁 1/._壁_Normal.png",
        "my photo.JPG",
    ]
    .map(map)
    {
        sandbox.write(&format!("art/Facade/{name}"), bytes);
    }
    sandbox.write("art/Facade/Thumbs.db", "litter");

    let report = sandbox.run("assets check art --json").json();
    let row = |scan: &Value| {
        ["name", "normal_convention", "roughness", "metal"]
            .map(|key| scan[key].as_str().unwrap_or("-"))
            .join(" ")
    };
    assert_eq!(
        report["scans"].as_array().unwrap().iter().map(row).collect::<Vec<_>>(),
        [
            "a gl a_rough_4k.png -",
            "B1 dx B1_1K-PNG_Roughness.png -",
            "c_xyz dx c_xyz_2K_Gloss.jpg -",
            "d gl d_OcclusionRoughnessMetallic.TIFF d_OcclusionRoughnessMetallic.TIFF",
            "my photo - - -",
            "壁 - - -"
        ]
    );
    assert_eq!(report["scans"][1]["size"], 4.0);
    // There are six warnings. The game guesses that `c_xyz` has DirectX normals and that `my photo`
    // is a colour map, and the last two scans each lack a normal map and a roughness map.
    let problems = report["problems"].to_string();
    assert_eq!(
        ["warning", "taken for DirectX", "taken for a colour map"]
            .map(|phrase| problems.matches(phrase).count()),
        [6, 1, 1],
        "{problems}"
    );
}

#[test]
fn a_subfolder_can_be_checked_alone_even_with_a_symlink_loop() {
    let sandbox = Sandbox::new();
    write_map(&sandbox.path("art/pavement/metal/slabs_diff.png"), FLAT_NORMAL);
    write_prop(&sandbox.path("art/props/roof"));
    std::os::unix::fs::symlink("..", sandbox.path("art/props/roof/up")).unwrap();
    let check = |part: &str, key: &str| {
        let report = sandbox.run(&format!("assets check {part} --json")).json();
        report[key].as_array().unwrap().iter().map(|it| it["size"].clone()).collect::<Vec<_>>()
    };
    for part in ["art", "art/pavement", "art/pavement/metal"] {
        assert_eq!(check(part, "scans"), [2.0], "{part}");
    }
    assert_eq!(
        ["art", "art/props", "art/props/roof"].map(|part| check(part, "props").len()),
        [1; 3]
    );
}

#[test]
fn every_sky_has_a_name_of_its_own() {
    let sandbox = Sandbox::new();
    for name in ["dawn.exr", "dawn.hdr", "dusk.hdr"] {
        write_sky(&sandbox.path(&format!("art/sky/{name}")), |_, _| None);
    }
    sandbox
        .run("shot --out a.png --assets art --sky sunset")
        .refused(1, &["one of dawn, dawn.hdr, dusk, golden, noon, night, rain\n"]);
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
