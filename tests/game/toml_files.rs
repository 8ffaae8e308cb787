//! Tests scenario and tuning files in the encodings that editors save, and with the mistakes that
//! people make.

use super::program::{Sandbox, repository};

const CLEAN: &str =
    "seconds = 0.5\n\n[tuning]\ngravity = 9.0 # low\n\n[player]\nposition = [0, 50, 0]\n";

#[test]
fn a_file_saved_any_usual_way_gives_the_same_run() {
    let sandbox = Sandbox::new();
    let run = |bytes: Vec<u8>| {
        sandbox.write("a.toml", bytes);
        sandbox.run("sim a.toml").succeeded().stdout
    };
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(order).collect()
    };
    let latin_1_comment = [b"# caf\xe9\n", CLEAN.as_bytes()].concat();
    let texts = [
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace(' ', "\u{a0}"),
        CLEAN.replace("9.0", "9"),
    ];
    for saved in texts.map(String::into_bytes).into_iter().chain([
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        latin_1_comment,
    ]) {
        assert_eq!(run(saved), run(CLEAN.into()));
    }
}

#[test]
fn a_mistake_is_reported_with_its_line_and_its_fix() {
    let sandbox = Sandbox::new();
    for (right, wrong, words) in [
        ("gravity", "gravety", ["line 4", "`gravity`"]),
        ("9.0", "9,81", ["line 4", "9.81"]),
        ("9.0", "\"9\"", ["line 4", "quotes"]),
        ("9.0", "\"#9\" # 9", ["line 4", "= \"#9\""]),
        ("9.0", "nan", ["line 4", "from 0"]),
        ("gravity = 9.0", "ground_on_lips = 2", ["line 4", "true or false"]),
        ("seconds", "edition = 3\nseconds", ["line 1", "from 1 to 2"]),
        ("0.5", "3601", ["line 1", "3600"]),
        ("50, 0]", "50, 0]\nleft_anchor = [0, 60, 0]\nleft_length = -3", ["line 9", "above 0"]),
        ("[0, 50, 0]", "[0, 0, 0]", ["line 7", "inside"]),
    ] {
        sandbox.write("a.toml", CLEAN.replace(right, wrong));
        sandbox.run("sim a.toml").refused(1, &["a.toml", words[0], words[1]]);
    }
}

#[test]
fn a_tuning_file_overrides_the_defaults_and_a_scenario_overrides_it() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", CLEAN);
    sandbox.write("feel.toml", "gravity = 50\ndrag = 0\n");
    let fall =
        sandbox.run("sim a.toml --tuning feel.toml --json").json()["velocity"][1].as_f64().unwrap();
    assert!((fall + 9.0 * 0.5).abs() < 1e-9);
}

#[test]
fn a_scenario_can_turn_on_the_assists_that_a_tuning_file_turned_off() {
    let sandbox = Sandbox::new();
    let hooked = "seconds = 2\nplayer = { position = [60, 95, 0], left_anchor = [0, 100, 0] }\n";
    sandbox.write("plain.toml", hooked);
    sandbox.write("on.toml", format!("{hooked}tuning.assists = true"));
    sandbox.write("off.toml", "assists = false");
    let [usual, on, off] =
        ["plain.toml", "on.toml --tuning off.toml", "plain.toml --tuning off.toml"]
            .map(|words| sandbox.run(&format!("sim {words} --json")).json()["hash"].clone());
    assert!(usual == on && usual != off);
}

#[test]
fn every_default_tuning_value_has_a_comment_and_can_be_copied_as_it_stands() {
    let defaults = std::fs::read_to_string(repository("assets/tuning.toml")).unwrap();
    for line in defaults.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        assert!(line.split_once('#').is_some_and(|(_, comment)| comment.len() > 15), "{line}");
    }
    let sandbox = Sandbox::new();
    sandbox.write("feel.toml", defaults);
    let run = |flags: &str| sandbox.run_on(flags, repository("tests/scenarios/fling.toml")).json();
    assert_eq!(run("sim --json --tuning feel.toml"), run("sim --json"));
}
