//! Pins the hashes of ten-minute scenarios, so that a change of one bit in the rules, or a
//! difference between builds or platforms, fails a test.

use glam::DVec3;
use serde::Deserialize;

use super::checker::{DT, Hook, Tick};
use super::program::{Sandbox, repository};

/// The inputs of a scenario file.
#[derive(Deserialize)]
struct Script {
    input: Vec<Input>,
}

#[derive(Deserialize)]
struct Input {
    at: f64,
    #[serde(default)]
    hold: Vec<String>,
    aim_at: Option<DVec3>,
}

/// The one key of a line of `grapnel sim` that `Tick` leaves out.
#[derive(Deserialize)]
struct TickHash {
    hash: String,
}

/// One tick of a played scenario: the state before it, the input during it, and the state after it.
struct Step<'a> {
    before: &'a Tick,
    input: &'a Input,
    after: &'a Tick,
}

/// Tells whether something happened in a step.
type Detector = fn(&Step) -> bool;

/// The effect of each button and of each kind of aim, as it shows in the output of `grapnel sim`.
const EFFECTS: [(&str, Detector); 12] = [
    ("the left hook bit by manual aim", |step| step.bit_where_aimed(|tick| &tick.left)),
    ("the right hook bit by manual aim", |step| step.bit_where_aimed(|tick| &tick.right)),
    // With no `aim_at` the aim is straight down, so only auto-aim can find an anchor above.
    ("a hook bit by auto-aim", |step| {
        let is_above = step.after.left.anchor.is_some_and(|it| it.y > step.after.position.y);
        step.holds("auto_aim") && step.input.aim_at.is_none() && step.after.has("bit") && is_above
    }),
    ("a hook missed", |step| step.after.has("missed")),
    ("the ball jumped", |step| step.after.has("jumped")),
    ("the ball was pulled", |step| step.after.has("pulled")),
    ("a boost was spent", |step| step.after.has("boosted")),
    ("rope was reeled in", |step| step.holds("reel_in") && step.reeled_at(-REEL_SPEED)),
    ("rope was reeled out", |step| step.holds("reel_out") && step.reeled_at(REEL_SPEED)),
    ("a ring was taken", |step| step.after.has("ring")),
    ("Back returned the ball to the start", |step| step.went_back() && step.after.rings == 0),
    ("Back returned the ball to a ring", |step| step.went_back() && step.after.rings > 0),
];

/// The speed of reeling in both editions (m/s).
const REEL_SPEED: f64 = 10.0;

/// The scenario is of edition 1, so this hash never changes.
#[test]
fn ten_minutes_of_play_give_the_same_bits_in_every_build() {
    let end =
        Sandbox::new().run_on("sim --json", repository("tests/scenarios/ten_minutes.toml")).json();
    assert_eq!((end["t"].as_f64(), end["hash"].as_str()), (Some(600.0), Some("1ddd87b8bbd95aea")));
}

#[test]
fn ten_minutes_of_every_button_give_the_same_bits_in_edition_1() {
    assert_eq!(play_every_button(1), "53e40a38");
}

#[test]
fn ten_minutes_of_every_button_give_the_same_bits_in_edition_2() {
    assert_eq!(play_every_button(2), "b7485cea");
}

/// Plays the scenario in `edition`, asserts that each of `EFFECTS` happened, and returns a
/// checksum of every tick's hash. The last hash alone would not do, because Back erases most of the
/// state that came before it.
fn play_every_button(edition: u32) -> String {
    let path = repository("tests/scenarios/ten_minutes_every_button.toml");
    let (text, sandbox) = (std::fs::read_to_string(path).unwrap(), Sandbox::new());
    let text = with_aims_moved(&text, start_of(edition, &sandbox) - start_of(1, &sandbox));
    sandbox.write("scenario.toml", format!("edition = {edition}\n{text}"));
    let output = sandbox.run("sim scenario.toml").succeeded().stdout;
    let ticks: Vec<Tick> = output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let inputs = toml::from_str::<Script>(&text).unwrap().input;
    let steps: Vec<Step> = ticks
        .array_windows()
        .map(|[before, after]| {
            let begun = inputs.partition_point(|input| input.at < before.t + DT / 2.0);
            Step { before, input: &inputs[begun - 1], after }
        })
        .collect();

    for (effect, happened) in EFFECTS {
        let count = steps.iter().filter(|step| happened(step)).count();
        println!("edition {edition}: {effect} in {count} ticks");
        assert!(count > 0, "in edition {edition}, it never happened that {effect}");
    }
    assert_eq!(ticks[ticks.len() - 1].t, 600.0);
    let mut checksum = crc32fast::Hasher::new();
    for line in output.lines() {
        checksum.update(serde_json::from_str::<TickHash>(line).unwrap().hash.as_bytes());
    }
    format!("{:08x}", checksum.finalize())
}

/// Where the ball starts in the scenario's city.
fn start_of(edition: u32, sandbox: &Sandbox) -> DVec3 {
    sandbox.write("start.toml", format!("edition = {edition}\nseconds = 0\nseed = 35"));
    serde_json::from_value(sandbox.run("sim start.toml --json").json()["position"].take()).unwrap()
}

/// The script aims at the walls near edition 1's gate, and a later city has its gate elsewhere.
fn with_aims_moved(text: &str, shift: DVec3) -> String {
    let mut scenario: toml::Table = text.parse().unwrap();
    let inputs = scenario["input"].as_array_mut().unwrap();
    for aim in inputs.iter_mut().filter_map(|input| input.get_mut("aim_at")) {
        let point: DVec3 = aim.clone().try_into().unwrap();
        *aim = (point + shift).to_array().to_vec().into();
    }
    scenario.to_string()
}

impl Step<'_> {
    fn holds(&self, button: &str) -> bool {
        self.input.hold.iter().any(|held| held == button)
    }

    /// Whether `hook` bit, with auto-aim off, at the very point that the script aims at.
    fn bit_where_aimed(&self, hook: fn(&Tick) -> &Hook) -> bool {
        let new_anchor = hook(self.after).anchor.filter(|_| hook(self.before).anchor.is_none());
        let error = new_anchor.zip(self.input.aim_at).map(|(anchor, aim)| anchor.distance(aim));
        !self.holds("auto_aim") && error.is_some_and(|error| error < 0.05)
    }

    /// Whether a rope's length changed at `speed` (m/s).
    fn reeled_at(&self, speed: f64) -> bool {
        [(&self.before.left, &self.after.left), (&self.before.right, &self.after.right)]
            .into_iter()
            .filter_map(|(before, after)| Some(after.length? - before.length?))
            .any(|change| (change / DT - speed).abs() < 1e-6)
    }

    /// Whether Back moved the ball further than it could have flown.
    fn went_back(&self) -> bool {
        self.after.has("returned") && self.before.position.distance(self.after.position) > 10.0
    }
}
