//! Tests scans, props and `look.toml` as artists really save them, the limits on them, and the
//! export.

use std::process::Command;

use serde_json::{Value, json};

use super::fixtures::*;
use super::program::{Outcome, Sandbox};

const FLAT_NORMAL: [u8; 3] = [128, 128, 255];
/// The flags for a camera that looks straight down on a crossing.
const ROAD_VIEW: &str = "--eye 0,30,0 --target 0,0,0";

fn shot(sandbox: &Sandbox, flags: &str) -> (Value, Vec<glam::Vec3>) {
    let counts =
        sandbox.run(&format!("shot --out a.png --json --assets art {QUICK} {flags}")).json();
    (counts, pixels(&sandbox.path("a.png")))
}

/// Runs `grapnel` from a shell that has first run `limits`.
fn run_limited(sandbox: &Sandbox, limits: &str, words: &str) -> Outcome {
    let script = format!("ulimit -c 0; {limits}; exec \"$0\" {words}");
    Outcome::of(
        Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_grapnel")])
            .current_dir(sandbox.path(""))
            .env("GRAPNEL_HOME", sandbox.path("home"))
            .env("RAYON_NUM_THREADS", "2"),
    )
}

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
    // The six warnings are two guesses, and two missing maps in each of two scans.
    let problems = report["problems"].to_string();
    assert_eq!(
        ["warning", "taken for DirectX", "taken for a colour map"]
            .map(|words| problems.matches(words).count()),
        [6, 1, 1],
        "{problems}"
    );
}

#[test]
fn a_part_of_the_folder_is_checked_as_the_game_reads_it_and_a_loop_of_links_ends() {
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
fn a_still_does_without_what_is_broken_and_lists_it() {
    let sandbox = Sandbox::new();
    sandbox.write("art/look.toml", "fog = 99");
    let outcome = sandbox.run(&format!("shot --out a.png --json --assets art {QUICK}"));
    assert!(outcome.stderr.contains("warning: art/look.toml, line 1"), "{}", outcome.stderr);
    assert_eq!(outcome.json()["problems"][0]["severity"], "error");
}

#[test]
fn every_sky_has_a_name_of_its_own() {
    let sandbox = Sandbox::new();
    for name in ["dawn.exr", "dawn.hdr", "dusk.hdr"] {
        write_sky(&sandbox.path(&format!("art/sky/{name}")), |_, _| None);
    }
    sandbox
        .run("shot --out a.png --assets art --sky sunset")
        .refused(1, &["one of dawn, dawn.hdr, dusk, golden, noon\n"]);
}

#[test]
fn what_is_past_a_limit_or_points_outside_is_refused_within_a_little_memory() {
    let sandbox = Sandbox::new();
    let tga = |side: u16| {
        [
            &[0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0][..],
            &side.to_le_bytes(),
            &side.to_le_bytes(),
            &[24, 0],
        ]
        .concat()
    };
    sandbox.write("wide_diff.tga", tga(16_385));
    sandbox.write("large_diff.tga", tga(16_384));
    sandbox.write("wide.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 20000 +X 40000\n");
    sandbox.write("escaping.zip", zipped(&[("../a_diff.png", map_bytes("png", FLAT_NORMAL))]));
    let mut bomb = zipped(&[("a_diff.png", map_bytes("png", FLAT_NORMAL))]);
    let listing = bomb.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
    bomb[listing + 24..listing + 28].copy_from_slice(&(3_u32 << 30).to_le_bytes());
    sandbox.write("bomb.zip", &bomb);
    sandbox.write("cut.zip", &bomb[..40]);
    std::fs::File::create(sandbox.path("huge.glb")).unwrap().set_len(3 << 30).unwrap();
    sandbox.write("escaping.gltf", model("../a.png").0);
    let (gltf, _) = model("a.png");
    sandbox.write("fine.gltf", gltf.replace(r#""count":6"#, r#""count":3000003"#));
    let chain: Vec<String> = (1..300).map(|next| format!(r#"{{"children":[{next}]}},"#)).collect();
    sandbox.write(
        "deep.gltf",
        gltf.replace(r#""nodes":[{"#, &format!(r#""nodes":[{}{{"#, chain.concat())),
    );
    sandbox.write("long/look.toml", "#".repeat(2 << 20));
    sandbox.write("nan/look.toml", "fog = nan");
    sandbox.write("crate_2k.fbx", "");
    sandbox.write("hour.toml", "seconds = 3601");
    sandbox
        .write("fast.toml", "seconds = 1\n[player]\nposition = [0, 9, 0]\nvelocity = [1001, 0, 0]");
    sandbox.write("far.toml", "seconds = 1\n[player]\nposition = [100001, 9, 0]");

    let capped = |words: &str| run_limited(&sandbox, "ulimit -d 300000", words);
    for (path, cause) in [
        ("wide_diff.tga", "16384"),
        ("large_diff.tga", "no memory"),
        ("wide.hdr", "16384"),
        ("escaping.zip", "outside"),
        ("bomb.zip", "2 GiB"),
        ("cut.zip", "cut short"),
        ("huge.glb", "2048 MiB"),
        ("escaping.gltf", "outside"),
        ("fine.gltf", "million"),
        ("deep.gltf", "256 levels"),
        ("long", "1 MiB"),
        ("nan", "line 1"),
        ("crate_2k.fbx", "`grapnel assets fetch crate`"),
    ] {
        capped(&format!("assets check {path}")).refused(1, &[path, cause]);
    }
    ["hour.toml", "fast.toml", "far.toml"]
        .into_iter()
        .for_each(|path| capped(&format!("sim {path}")).refused(1, &[path, "line"]));
    capped("export --out a.glb --blocks 65").refused(2, &["--blocks"]);
}

/// A run-length encoded Radiance panorama of one colour. The file is small at any `width`.
fn flat_hdr(width: u16) -> Vec<u8> {
    let header = format!("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {} +X {width}\n", width / 2);
    let channels =
        [100, 140, 200, 128].map(|value| [128 + 64, value].repeat(usize::from(width / 64)));
    let row = [vec![2, 2], width.to_be_bytes().into(), channels.concat()].concat();
    [header.into_bytes(), row.repeat(usize::from(width / 2))].concat()
}

#[test]
fn a_sky_that_does_not_fit_in_memory_is_refused_by_name() {
    let sandbox = Sandbox::new();
    sandbox.write("8k.hdr", flat_hdr(8192));
    sandbox.write("4k.hdr", flat_hdr(4096));
    exr::prelude::write_rgb_file(sandbox.path("4k.exr"), 4096, 2048, |_, _| (1_f32, 1_f32, 1_f32))
        .unwrap();
    let check = |file: &str, megabytes: u32| {
        let limits = format!("ulimit -d {}", megabytes * 1000);
        run_limited(&sandbox, &limits, &format!("assets check {file}"))
    };
    // The first two do not fit while they are decoded, and the third only while it is baked.
    for (file, megabytes) in [("8k.hdr", 500), ("4k.exr", 100), ("4k.hdr", 290)] {
        check(file, megabytes).refused(1, &[file, "no memory"]);
    }
    check("4k.hdr", 500).succeeded();
}

#[test]
fn a_bake_that_does_not_fit_the_disk_leaves_nothing_in_the_cache() {
    let sandbox = Sandbox::new();
    // Every bake is larger than this limit on a file's size, so every write fails part way.
    let limits = "trap '' XFSZ; ulimit -f 16";
    run_limited(&sandbox, limits, "export --out a.glb --blocks 1 --quality low")
        .refused(1, &["a.glb"]);
    let count = |folder: &str| sandbox.path(folder).read_dir().unwrap().count();
    assert_eq!(count("home/cache/baked"), 0);
    assert_eq!(count(""), 1, "only the home folder is left");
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
fn the_export_shares_meshes_and_has_the_citys_size_and_its_painted_maps() {
    let sandbox = Sandbox::new();
    write_prop(&sandbox.path("art/props/roof"));
    let summary =
        sandbox.run("export --out a.glb --blocks 2 --quality low --assets art --json").json();
    let city = gltf::Gltf::open(sandbox.path("a.glb")).unwrap();
    assert_eq!(
        [&summary["nodes"], &summary["meshes"]],
        [&json!(city.nodes().len()), &json!(city.meshes().len())]
    );
    assert!(
        city.nodes().len() > 2 * city.meshes().len()
            && city.materials().any(|it| it.name() == Some("prop"))
    );
    assert!(
        city.materials()
            .filter(|it| it.name() != Some("paint"))
            .all(|it| it.normal_texture().is_some())
    );
    assert!(city.nodes().any(|node| node.transform().decomposed().0[1] > 100.0));
}
