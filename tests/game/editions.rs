//! Tests the choice of an edition, and how the commands treat a run from another edition.

use serde_json::{Value, json};

use super::program::{Sandbox, repository};

const CITY: &str = "--seed 77 --blocks 8";

#[test]
fn a_run_verifies_in_its_own_edition_and_ranks_only_on_that_board() {
    let sandbox = Sandbox::new();
    sandbox.write("home/runs/77-8/Thumbs.db", "");
    for (flag, edition) in [("--edition 1", 1), ("", 2)] {
        let file = format!("home/runs/77-8/{edition}.run");
        let flown = sandbox.run(&format!("autopilot {CITY} {flag} --json --out {file}")).json();
        let verdict = sandbox.run(&format!("verify {file} --json")).json();
        let found = ["valid", "edition", "class", "hash"].map(|key| &verdict[key]);
        assert_eq!(json!(found), json!([true, edition, "standard", flown["hash"]]));
    }
    for (flag, own, other) in [("--edition 1", 1, 2), ("", 2, 1)] {
        let scores = sandbox.run(&format!("scores {CITY} {flag} --json")).json();
        let row = |run: &Value| json!(["edition", "class", "rank", "labels"].map(|key| &run[key]));
        let rows: Value =
            scores["courses"][0]["runs"].as_array().unwrap().iter().map(row).collect();
        assert_eq!(
            rows,
            json!([[own, "standard", 1, []], [other, "unranked", null, ["other_rules"]]])
        );
    }
}

#[test]
fn an_edition_that_does_not_exist_is_a_usage_error() {
    for number in ["0", "3", "two"] {
        Sandbox::new()
            .run(&format!("scores --edition {number}"))
            .refused(2, &["--edition", "1 to 2"]);
    }
}

#[test]
fn a_scenario_with_no_edition_is_of_the_first() {
    let sandbox = Sandbox::new();
    let text = std::fs::read_to_string(repository("tests/scenarios/off_the_street.toml")).unwrap();
    let [plain, first, second] = ["", "edition = 1", "edition = 2"].map(|key| {
        sandbox.write("a.toml", format!("{key}\n{text}"));
        sandbox.run("sim a.toml --json").json()["hash"].clone()
    });
    assert!(plain == first && plain != second);
}

#[test]
fn the_autopilot_accounts_for_its_energy_and_can_be_denied_long_swings() {
    let sandbox = Sandbox::new();
    let [unlimited, short_holds] = ["", "--longest-hold 0.6"]
        .map(|flag| sandbox.run(&format!("autopilot {CITY} {flag} --json")).json());
    let number = |value: &Value| value.as_f64().unwrap();
    let sum = |entries: &Value| entries.as_object().unwrap().values().map(number).sum::<f64>();
    let energy = &unlimited["energy"];
    let total = sum(&energy["sources"]) + sum(&energy["losses"]);
    assert!((total / number(&energy["change"]) - 1.0).abs() < 0.01, "{energy}");
    assert!(number(&energy["sources"]["fling"]) > 0.5 * sum(&energy["sources"]), "{energy}");
    assert!(
        number(&unlimited["long_swing_share"]) >= 0.6 && short_holds["long_swing_share"] == 0.0
    );
    sandbox.run("autopilot --longest-hold 0.1").refused(2, &["--longest-hold", "0.2 s"]);
}
