//! Tests the commands that write and read run files: `autopilot`, `verify`, `scores` and `shot
//! --run`.

use std::process::Command;

use super::fixtures::{assert_is_a_picture, difference, pixels};
use super::program::{Outcome, Sandbox, repository};

const FLY: &str = "autopilot --seed 77 --blocks 8 --course 2";

#[test]
fn the_autopilots_run_is_repeatable_verifies_and_can_be_filmed() {
    let sandbox = Sandbox::new();
    let [flown, again] =
        ["a", "b"].map(|name| sandbox.run(&format!("{FLY} --json --out {name}.run")).json());
    assert!(
        flown["finished"] == true && flown["rings"] == 8 && flown["hash"] == again["hash"],
        "{flown}"
    );
    let verdict = sandbox.run("verify a.run --json").json();
    assert_eq!(
        [&verdict["valid"], &verdict["seconds"], &verdict["hash"]],
        [&true.into(), &flown["seconds"], &flown["hash"]]
    );

    sandbox
        .run("shot --run a.run --time 3,9 --out {time}.png --quality low --size 160x90")
        .succeeded();
    let frames = ["0003.000.png", "0009.000.png"].map(|name| sandbox.path(name));
    frames.iter().for_each(|frame| assert_is_a_picture(frame));
    assert!(difference(&pixels(&frames[0]), &pixels(&frames[1])) > 10.0);
    sandbox.run("shot --run a.run --time 999 --out late.png").refused(1, &["a.run", "--time"]);

    let whole = std::fs::read(sandbox.path("a.run")).unwrap();
    sandbox.write("cut.run", &whole[..whole.len() / 2]);
    let refusal = sandbox.run("verify cut.run --json");
    refusal.refused(1, &["cut.run", "damaged"]);
    assert_eq!(refusal.stdout.trim(), r#"{"valid":false,"seconds":null,"hash":null}"#);
}

#[test]
fn a_run_of_a_newer_format_is_neither_valid_nor_false() {
    let sandbox = Sandbox::new();
    let mut newer = std::fs::read(repository("tests/samples/v1/runs/1-16/course01.run")).unwrap();
    newer.truncate(newer.len() - 4);
    newer[8..12].fill(0xff);
    newer.extend(crc32fast::hash(&newer).to_le_bytes());
    sandbox.write("newer.run", &newer);
    let refusal = sandbox.run("verify newer.run --json");
    refusal.refused(1, &["newer.run", "update the game"]);
    assert_eq!(refusal.stdout.trim(), r#"{"valid":null,"seconds":null,"hash":null}"#);
}

#[test]
fn a_course_that_cannot_be_finished_says_so_and_saves_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("short.toml", "reach = 1\nroll_speed = 0\n");
    let outcome = sandbox.run("autopilot --blocks 1 --tuning short.toml --json --out a.run");
    outcome.refused(1, &["no way past ring 1"]);
    assert!(outcome.stdout.contains(r#""finished":false"#) && !sandbox.path("a.run").exists());
}

#[test]
fn a_save_that_is_killed_or_runs_out_of_room_leaves_the_old_file() {
    let sandbox = Sandbox::new();
    sandbox.write("a.run", "the old run");
    // Past the limit on a file's size, the kernel kills the writer. With the signal ignored by
    // `trap`, the write fails instead.
    for (trap, reports_error) in [("", false), ("trap '' XFSZ;", true)] {
        let script = format!("{trap} ulimit -c 0; ulimit -f 2; exec \"$0\" {FLY} --out a.run");
        let outcome = Outcome::of(
            Command::new("sh")
                .args(["-c", &script, env!("CARGO_BIN_EXE_grapnel")])
                .current_dir(sandbox.path("")),
        );
        assert_eq!(
            (outcome.code.is_some(), outcome.stderr.contains("error: a.run")),
            (reports_error, reports_error),
            "{}",
            outcome.stderr
        );
        assert_eq!(std::fs::read(sandbox.path("a.run")).unwrap(), b"the old run");
    }
}

#[test]
fn a_save_goes_through_a_link() {
    let sandbox = Sandbox::new();
    sandbox.write("kept/a.run", "the old run");
    std::os::unix::fs::symlink("kept/a.run", sandbox.path("link.run")).unwrap();
    sandbox.run(&format!("{FLY} --out link.run")).succeeded();
    sandbox.run("verify kept/a.run").succeeded();
    assert!(sandbox.path("link.run").is_symlink());
}

#[test]
fn the_scores_print_five_runs_of_a_class_and_the_json_has_them_all() {
    let sandbox = Sandbox::new();
    let sample = std::fs::read(repository("tests/samples/v1/runs/1-16/course01.run")).unwrap();
    (0..7).for_each(|copy| sandbox.write(&format!("home/runs/1-16/{copy}.run"), &sample));
    let printed = sandbox.run("scores --seed 1").succeeded().stdout;
    let listed = sandbox.run("scores --seed 1 --json").json();
    assert_eq!(printed.matches("Autopilot").count(), 5);
    assert_eq!(listed["courses"][0]["runs"].as_array().unwrap().len(), 7);
}

#[test]
fn a_folder_of_runs_that_cannot_be_read_is_not_taken_for_an_empty_one() {
    let sandbox = Sandbox::new();
    sandbox.write("home/runs/1-16", "a file in its place");
    let warnings = sandbox.run("scores --seed 1").succeeded().stderr;
    assert!(warnings.contains("1-16: a file stands where a folder is needed"), "{warnings}");
}
