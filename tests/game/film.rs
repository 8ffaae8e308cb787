//! Tests of `grapnel film`.

use std::process::Command;

use serde_json::{Value, json};

use super::fixtures::assert_is_a_picture;
use super::program::{Outcome, Sandbox, repository};

const FILM: &str = "film a.run --quality low --size 161x91 --from 2 --to 2.5 --fps 6";

fn with_a_run() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.run", std::fs::read(repository("tests/samples/edition1/one-block.run")).unwrap());
    sandbox
}

#[test]
fn stills_are_numbered_and_the_chase_camera_gives_what_shot_does() {
    let sandbox = with_a_run();
    let outcome = sandbox.run(&format!("{FILM} --out chase-{{frame}}.png --json"));
    assert!(outcome.stderr.contains("frame 3 of 3"), "{}", outcome.stderr);
    assert_eq!(
        outcome.json()["files"],
        json!(["chase-00000.png", "chase-00001.png", "chase-00002.png"])
    );
    sandbox.run("shot --run a.run --quality low --size 161x91 --time 2 --out shot.png").succeeded();
    sandbox.run(&format!("{FILM} --camera trackside --out side-{{frame}}.png")).succeeded();
    assert_is_a_picture(&sandbox.path("side-00002.png"));
    let read = |name: &str| std::fs::read(sandbox.path(name)).unwrap();
    assert!(
        read("shot.png") == read("chase-00000.png") && read("shot.png") != read("side-00000.png")
    );
}

#[test]
fn a_video_has_every_frame_and_sound_of_the_same_length() {
    let sandbox = with_a_run();
    sandbox.run_on(&format!("{FILM} --camera orbit --out"), "my film: 100%.mp4").succeeded();
    let video = sandbox.path("my film: 100%.mp4");
    let probe =
        Outcome::of(Command::new("ffprobe").args(["-show_streams", "-of", "json"]).arg(&video))
            .json();
    let seconds = |stream: &Value| stream["duration"].as_str().unwrap().parse::<f64>().unwrap();
    let [picture, sound] = [0, 1].map(|index| &probe["streams"][index]);
    assert!(
        picture["nb_frames"] == "3"
            && sound["channels"] == 2
            && (seconds(sound) - 0.5).abs() < 0.03,
        "{probe}"
    );
    let mut measure = Command::new("ffmpeg");
    let levels =
        Outcome::of(measure.arg("-i").arg(&video).args("-af volumedetect -f null -".split(' ')))
            .stderr;
    let peak: f64 =
        levels.split("max_volume: ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
    assert!((-40.0..-0.5).contains(&peak), "{peak} dB");
}

#[test]
fn a_film_that_cannot_be_made_says_why_and_leaves_the_old_file() {
    let sandbox = with_a_run();
    Outcome::of(sandbox.command(&format!("{FILM} --out a.mp4")).env("PATH", ""))
        .refused(1, &["a.mp4", "ffmpeg", "{frame}"]);
    sandbox.run(&format!("{FILM} --out a.png")).refused(2, &["{frame}"]);
    sandbox.run(&format!("{FILM} --out none/a.mp4")).refused(1, &["none/a.mp4"]);
    sandbox.run("film a.run --from 9999 --out a.mp4").refused(1, &["a.run", "--from"]);
    sandbox.write("old.nonsense", "kept");
    sandbox.run(&format!("{FILM} --out old.nonsense")).refused(1, &["old.nonsense", "ffmpeg"]);
    assert_eq!(std::fs::read(sandbox.path("old.nonsense")).unwrap(), b"kept");
    assert!(
        sandbox
            .path("")
            .read_dir()
            .unwrap()
            .flatten()
            .all(|it| !it.file_name().to_string_lossy().starts_with('.'))
    );
}
