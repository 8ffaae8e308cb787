//! Tests that a bad file, a bad flag or a missing device gives one clear message and never a panic.

use std::io::Read;
use std::process::Stdio;

use super::fixtures::{QUICK, write_sky};
use super::program::{Outcome, Sandbox, repository};

#[test]
fn a_missing_or_unreadable_file_is_named_with_its_cause() {
    let sandbox = Sandbox::new();
    write_sky(&sandbox.path("whole.exr"), |_, _| None);
    sandbox.write("cut.exr", &std::fs::read(sandbox.path("whole.exr")).unwrap()[..600]);
    sandbox.write("text.hdr", "not a picture");
    sandbox.write("folder.toml/file", "");
    for (command, words) in [
        ("sim gone.toml", ["gone.toml", "no such file"]),
        ("sim folder.toml", ["folder.toml", "a folder"]),
        ("--tuning gone.toml", ["gone.toml", "no such file"]),
        ("--assets gone", ["gone", "no such file"]),
        ("--sky gone.hdr", ["gone.hdr", "no such file"]),
        ("shot --out a.png --sky sunset", ["sunset", "golden, noon, dusk"]),
        ("shot --out a.png --sky cut.exr", ["cut.exr", "again"]),
        ("shot --out a.png --sky text.hdr", ["text.hdr", "not a JPEG, PNG, HDR or EXR"]),
        (&format!("shot --out gone/a.png {QUICK}"), ["gone/a.png", "does not exist"]),
        ("assets check gone.hdr", ["gone.hdr", "no such file"]),
        ("assets check cut.exr whole.exr", ["cut.exr", "again"]),
    ] {
        sandbox.run(command).refused(1, &words);
    }
    assert!(!sandbox.path("a.png").exists());
}

#[test]
fn a_wrong_call_exits_with_2_and_names_the_flag() {
    for (command, word) in [
        ("--sede 1", "--seed"),
        ("--seed -1", "-1"),
        ("--blocks 65", "--blocks"),
        ("shot", "--out"),
        ("shot --out a.gif", ".png"),
        ("shot --out a.png --size 0x9", "--size"),
        ("shot --out a.png --view top", "aerial"),
        ("shot --out a.png --eye 1,2,3", "--target"),
        ("shot --out a.png --eye 1,nan,3 --target 0,0,0", "--eye"),
        ("shot --out a.png --off gravity", "bloom"),
        ("shot --out a.png --eye 1,2,3 --target 1,2,3", "same point"),
        ("shot --out a.png --run a.run --time 1,2", "{time}"),
        ("assets preview a.zip --out a.png --as sky", "--as"),
    ] {
        Sandbox::new().run(command).refused(2, &[word]);
    }
}

#[test]
fn no_display_and_no_adapter_each_take_one_line() {
    let sandbox = Sandbox::new();
    let mut driverless = sandbox.command("shot --out a.png");
    driverless
        .env("WGPU_BACKEND", "vulkan")
        .env("VK_ICD_FILENAMES", "none.json")
        .env("VK_DRIVER_FILES", "none.json");
    for (outcome, words) in [
        (sandbox.run(""), ["no display", "grapnel shot"]),
        (Outcome::of(&mut driverless), ["no graphics adapter", "mesa-vulkan-drivers"]),
    ] {
        outcome.refused(1, &words);
        assert_eq!(outcome.stderr.lines().count(), 1, "{}", outcome.stderr);
    }
}

#[test]
fn a_scenario_can_name_the_largest_seed() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.toml",
        format!("seconds = 1\nblocks = 1\nseed = {}\ntuning.gravity = 9", u64::MAX),
    );
    assert_eq!(sandbox.run("sim a.toml --json").json()["t"], 1.0);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("sim");
    let mut child = command
        .arg(repository("tests/scenarios/no_creep.toml"))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_closed_pipe_does_not_hide_a_failure() {
    let sandbox = Sandbox::new();
    sandbox.write("a.run", "not a run");
    // The pipe's reader is dropped at once.
    let (_, writer) = std::io::pipe().unwrap();
    let output = sandbox.command("verify a.run --json").stdout(writer).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn a_flag_before_its_command_and_a_course_by_name_are_told_what_to_write() {
    let sandbox = Sandbox::new();
    sandbox.run("--seed 7 courses").refused(2, &["flags go after the command"]);
    sandbox.run("courses Flatiron").refused(1, &["Flatiron", "a number, `daily`"]);
}
