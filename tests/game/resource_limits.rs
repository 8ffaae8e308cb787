//! Tests that files which are too large, or which point outside their folder, are refused by name
//! when the game has little memory or disk.

use std::process::Command;

use super::fixtures::*;
use super::program::{Outcome, Sandbox};

/// Runs `grapnel` from a shell that has first run `limits`, which holds `ulimit` commands.
fn run_limited(sandbox: &Sandbox, limits: &str, arguments: &str) -> Outcome {
    let script = format!("ulimit -c 0; {limits}; exec \"$0\" {arguments}");
    Outcome::of(
        Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_grapnel")])
            .current_dir(sandbox.path(""))
            .env("GRAPNEL_HOME", sandbox.path("home"))
            .env("RAYON_NUM_THREADS", "2"),
    )
}

#[test]
fn oversized_and_escaping_files_are_refused_under_a_memory_cap() {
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
    sandbox.write("dense.gltf", gltf.replace(r#""count":6"#, r#""count":3000003"#));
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

    let capped = |arguments: &str| run_limited(&sandbox, "ulimit -d 300000", arguments);
    for (path, cause) in [
        ("wide_diff.tga", "16384"),
        ("large_diff.tga", "no memory"),
        ("wide.hdr", "16384"),
        ("escaping.zip", "outside"),
        ("bomb.zip", "2 GiB"),
        ("cut.zip", "cut short"),
        ("huge.glb", "2048 MiB"),
        ("escaping.gltf", "outside"),
        ("dense.gltf", "million"),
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
