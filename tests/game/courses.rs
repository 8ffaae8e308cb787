//! Tests `grapnel courses`, and course files and codes as the other commands take them.

use serde_json::{Value, json};

use super::program::{Sandbox, repository};

fn sample() -> String {
    std::fs::read_to_string(repository("tests/cases/drop.toml")).unwrap()
}

#[test]
fn the_list_has_each_editions_courses_and_the_daily_is_todays() {
    let sandbox = Sandbox::new();
    for (edition, count) in [(1, 12), (2, 24)] {
        let list = sandbox.run(&format!("courses --json --edition {edition}")).json();
        let courses = list["courses"].as_array().unwrap();
        assert!(courses.iter().map(|it| it["course"].as_u64().unwrap()).eq(1..=count));
        assert_eq!([&courses[0]["name"], &courses[0]["sky"]], ["Grand Avenue", "golden"]);
        let has_shape = |ring: &Value| {
            ring["center"][2].is_f64() && ring["normal"][2].is_f64() && ring["radius"].is_f64()
        };
        assert!(courses.iter().all(|it| {
            it["rings"].as_array().unwrap().iter().filter(|it| has_shape(it)).count() == 8
        }));
    }
    let daily = sandbox.run("courses daily --json").json();
    assert_eq!(daily["seed"], sandbox.run("scores --daily --json").json()["seed"]);
    let christmas = sandbox.run("courses daily --seed 20261225 --json").json();
    assert_eq!(
        [&christmas["courses"][0]["course"], &christmas["courses"][0]["name"]],
        ["daily", "Daily 2026-12-25"]
    );
    sandbox.run("courses 13 --edition 1").refused(2, &["1 to 12"]);
    sandbox.run("autopilot --course 25").refused(2, &["1 to 24"]);
}

#[test]
fn a_built_in_course_flies_the_same_from_its_file_and_the_run_carries_it() {
    let sandbox = Sandbox::new();
    sandbox.run("courses 15 --out dive.toml").succeeded();
    let built_in = sandbox.run("autopilot --course 15 --json").json();
    let from_file = sandbox.run("autopilot --course dive.toml --out dive.run --json").json();
    assert!(built_in["hash"] == from_file["hash"] && from_file["name"] == "The Dive");

    let stranger = Sandbox::new();
    assert_eq!(stranger.run_on("verify --json", sandbox.path("dive.run")).json()["valid"], true);
    stranger.run_on("courses --out again.toml", sandbox.path("dive.run")).succeeded();
    assert_eq!(
        std::fs::read(stranger.path("again.toml")).unwrap(),
        std::fs::read(sandbox.path("dive.toml")).unwrap()
    );
}

#[test]
fn proving_a_course_gives_its_time_or_the_ring_that_was_not_reached() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", sample());
    let proven = |flags: &str| {
        sandbox.run(&format!("courses a.toml --json {flags}")).json()["courses"][0]["proven"]
            .clone()
    };
    assert_eq!(["", "--prove", ""].map(proven), [json!(null), json!(true), json!(true)]);
    sandbox.write("a.toml", sample().replace("[22, 255, 0]", "[22, 900, 0]"));
    sandbox.run("courses a.toml --prove").refused(1, &["could not reach ring 2"]);
    sandbox.run("courses a.toml --seed 9").refused(2, &["another city"]);
}

#[test]
fn a_bad_course_is_refused_with_its_line_and_its_cause() {
    let sandbox = Sandbox::new();
    let ring = "[[ring]]\ncenter = [0, 200, 0]\nnormal = [1, 0, 0]\nradius = 5\n";
    let cases = [
        ("[12, 285, 0]", "[0, -1, 0]", ["line 19", "ring 1 is inside a solid"]),
        ("[12, 285, 0]", "[-30, 290, 30]", ["line 19", "ring 1 is inside a solid"]),
        ("[22, 255, 0]", "[0, -30, 0]", ["line 24", "ring 2 is under the water"]),
        ("[22, 255, 0]", "[900, 255, 0]", ["line 24", "ring 2 is outside the city"]),
        ("[0, 300, 0]", "[0, -3, 0]", ["line 15", "the start is inside a solid"]),
        ("[0, 1, 0]", "[0, 0, 0]", ["line 20", "not all 0"]),
        ("radius = 25", "radius = -2", ["line 21", "from 1 to 40"]),
        ("radius = 25", "raduis = 25", ["line 21", "the nearest is `radius`"]),
        ("\"dusk\"", "\"dawn\"", ["line 5", "unknown value"]),
        ("format = 1", "format = 2\nlaps = 3", ["line 2", "newer version"]),
        ("edition = 2", "edition = 1", ["line 9", "edition 2 or later"]),
        ("[60, 320, 30]", "[60, 320, -30]", ["line 33", "needs a length"]),
        (
            "[[grapple_point]]",
            &format!("{}[[grapple_point]]", ring.repeat(63)),
            ["line 278", "ring 65 is one too many"],
        ),
    ];
    for (from, to, words) in cases {
        sandbox.write("bad.toml", sample().replacen(from, to, 1));
        sandbox.run("courses bad.toml").refused(1, &["bad.toml, line", words[0], words[1]]);
    }
    // The game itself reports the fault before it looks for a display.
    sandbox.write("bad.toml", sample().replace("[12, 285, 0]", "[0, -1, 0]"));
    sandbox.run("--course bad.toml").refused(1, &["line 19", "inside a solid"]);

    sandbox.write("good.toml", sample());
    let code = sandbox.run("courses good.toml --json").json()["courses"][0]["code"]
        .as_str()
        .unwrap()
        .to_owned();
    sandbox.run_on("courses", &code).succeeded();
    sandbox.run_on("courses", &code[..code.len() - 3]).refused(1, &["cut short"]);
}

#[test]
fn a_name_stays_plain_text() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", sample().replace("\"Drop\"", r#""\u001b[2J<b>%s{}\n\u202e../x""#));
    assert_eq!(sandbox.run("courses a.toml --json").json()["courses"][0]["name"], "[2J<b>%s{}../x");
}
