//! Plays a scenario from tests/scenarios through `grapnel sim`, and hands the ticks to a test.
//!
//! Each scenario is played at the origin and 2 km from it. Every play is also checked for what must
//! always hold: the ball never teleports, and never enters a solid.

use std::ops::Deref;

use glam::{DVec2, DVec3, Vec3Swizzles};
use serde::Deserialize;
use toml::{Table, Value};

use super::program::{Sandbox, repository};

pub const DT: f64 = 1.0 / 120.0;
pub const GRAVITY: f64 = 20.0;
/// The anchor that the rope hangs from in most scenarios.
pub const ANCHOR: DVec3 = DVec3::new(0.0, 100.0, 0.0);
const FAR_OFFSET: DVec3 = DVec3::new(1600.0, 0.0, -1200.0);
/// The scenario keys that hold positions, and so must move with the scenario.
const POSITION_KEYS: [&str; 10] = [
    "from",
    "to",
    "position",
    "left_anchor",
    "right_anchor",
    "aim_at",
    "min",
    "max",
    "base",
    "center",
];

/// Every tick of one play, with positions moved back to the origin.
pub struct Flight(Vec<Tick>);

/// One line of the output of `grapnel sim`.
#[derive(Debug, Deserialize)]
pub struct Tick {
    pub t: f64,
    pub position: DVec3,
    pub velocity: DVec3,
    pub grounded: bool,
    pub rings: usize,
    pub can_pull: bool,
    pub left: Hook,
    pub right: Hook,
    pub events: Vec<serde_json::Value>,
}

#[derive(Debug, Deserialize)]
pub struct Hook {
    pub state: String,
    pub aim: String,
    pub anchor: Option<DVec3>,
    pub length: Option<f64>,
    pub charge: Option<f64>,
    pub bends: Vec<DVec3>,
    #[serde(default)]
    pub rope: Vec<DVec3>,
}

/// Plays the scenario `name` and calls `expect` on each play. `changes` is TOML that overrides the
/// file's keys.
///
/// With assists off, the physics is the same in every edition, so such a scenario is played in each
/// edition unless it names one.
pub fn check(name: &str, changes: &str, expect: impl Fn(&Flight)) {
    let text =
        std::fs::read_to_string(repository(&format!("tests/scenarios/{name}.toml"))).unwrap();
    let mut scenario: Table = text.parse().unwrap();
    overlay(&mut scenario, changes.parse().unwrap());
    // `--rope` makes the output ten times as long, so only short scenarios use it.
    let is_short = scenario["seconds"].clone().try_into::<f64>().unwrap() <= 5.0;
    let assists = scenario.get("tuning").and_then(|tuning| tuning.get("assists"));
    let editions = match scenario.get("edition") {
        Some(edition) => vec![edition.clone()],
        None if assists == Some(&false.into()) => vec![1.into(), 2.into()],
        None => vec![1.into()],
    };
    for (edition, shift) in editions.iter().flat_map(|it| [(it, DVec3::ZERO), (it, FAR_OFFSET)]) {
        println!("{name}, in edition {edition}, at {shift}, with `{changes}`");
        scenario.insert("edition".into(), edition.clone());
        let sandbox = Sandbox::new();
        sandbox.write(
            "move.toml",
            toml::to_string(&moved("", Value::Table(scenario.clone()), shift)).unwrap(),
        );
        let output = sandbox
            .run(if is_short { "sim move.toml --rope" } else { "sim move.toml" })
            .succeeded();
        // A NaN would be printed as null, and fail here.
        let ticks = output
            .stdout
            .lines()
            .map(|line| serde_json::from_str::<Tick>(line).unwrap().moved(-shift));
        let flight = Flight(ticks.collect());
        flight.assert_never_teleports();
        flight.assert_stays_out_of_solids(&scenario);
        expect(&flight);
    }
}

/// Checks a scenario as written, and again with a sideways velocity that makes the swing conical.
pub fn check_in_plane_and_cone(name: &str, [x, y]: [f64; 2], expect: impl Fn(&Flight)) {
    check(name, "", &expect);
    check(name, &format!("player.velocity = [{x}, {y}, 9]"), &expect);
}

#[track_caller]
pub fn near(found: f64, expected: f64, tolerance: f64) {
    assert!(
        (found - expected).abs() <= tolerance,
        "{found} is not within {tolerance} of {expected}"
    );
}

#[track_caller]
pub fn near_point(found: DVec3, expected: impl Into<DVec3>, tolerance: f64) {
    let expected = expected.into();
    assert!(
        found.distance(expected) <= tolerance,
        "{found} is not within {tolerance} of {expected}"
    );
}

impl Flight {
    pub fn at(&self, seconds: f64) -> &Tick {
        &self[(seconds / DT).round() as usize]
    }

    pub fn end(&self) -> &Tick {
        &self[self.len() - 1]
    }

    /// Each tick, with the one before it.
    pub fn steps(&self) -> impl Iterator<Item = (&Tick, &Tick)> {
        self.iter().zip(&self[1..])
    }

    /// The first tick of which `test` is true, with the one before it.
    #[track_caller]
    pub fn first(&self, test: impl Fn(&Tick) -> bool) -> (&Tick, &Tick) {
        self.steps().find(|(_, tick)| test(tick)).expect("it never happened")
    }

    /// The largest value of `measure` over all ticks.
    pub fn most(&self, measure: impl Fn(&Tick) -> f64) -> f64 {
        self.iter().map(measure).fold(f64::MIN, f64::max)
    }

    /// The largest value of `measure` over all pairs of consecutive ticks.
    pub fn most_in_a_tick(&self, measure: impl Fn(&Tick, &Tick) -> f64) -> f64 {
        self.steps().map(|(before, after)| measure(before, after)).fold(f64::MIN, f64::max)
    }

    pub fn count(&self, event: &str) -> usize {
        self.iter().filter(|tick| tick.has(event)).count()
    }

    /// The mean time between the moments at which `measure` rises through zero.
    pub fn period(&self, measure: impl Fn(&Tick) -> f64) -> f64 {
        let rising =
            self.steps().filter(|(before, after)| measure(before) < 0.0 && measure(after) >= 0.0);
        let times: Vec<f64> = rising
            .map(|(before, after)| {
                before.t + DT * measure(before) / (measure(before) - measure(after))
            })
            .collect();
        (times[times.len() - 1] - times[0]) / (times.len() - 1) as f64
    }

    fn assert_never_teleports(&self) {
        for (before, after) in self.steps().filter(|(_, after)| !after.has("returned")) {
            // The 2 m/s allows for speed that a tick's forces add and a wall then takes away.
            let most = (before.speed().max(after.speed()) + 2.0) * DT;
            assert!(
                before.position.distance(after.position) <= most,
                "{before:?} jumps to {after:?}"
            );
        }
    }

    fn assert_stays_out_of_solids(&self, scenario: &Table) {
        let solids =
            |kind: &str| scenario.get(kind).and_then(Value::as_array).cloned().unwrap_or_default();
        let vector = |value: &Value| value.clone().try_into::<DVec3>().unwrap();
        for solid in solids("box")
            .iter()
            .filter(|solid| solid.get("layer").and_then(Value::as_str) != Some("trigger"))
        {
            let (min, max) = (vector(&solid["min"]), vector(&solid["max"]));
            assert!(
                self.most(|tick| 0.5 - tick.position.distance(tick.position.clamp(min, max)))
                    < 1e-6,
                "it enters {solid}"
            );
        }
        for tower in solids("cylinder") {
            let base = vector(&tower["base"]);
            let [radius, height] =
                ["radius", "height"].map(|key| tower[key].clone().try_into::<f64>().unwrap());
            let gap = |tick: &Tick| {
                let offset = tick.position - base;
                let beside = (offset.with_y(0.0).length() - radius).max(0.0);
                libm::hypot(beside, offset.y - offset.y.clamp(0.0, height))
            };
            assert!(self.most(|tick| 0.5 - gap(tick)) < 1e-6, "it enters {tower}");
        }
        assert!(self.most(|tick| 0.5 - tick.position.y) < 1e-6, "it enters the ground");
    }
}

impl Deref for Flight {
    type Target = [Tick];

    fn deref(&self) -> &[Tick] {
        &self.0
    }
}

impl Tick {
    pub fn speed(&self) -> f64 {
        self.velocity.length()
    }

    /// The kinetic and potential energy under [`GRAVITY`] (J/kg).
    pub fn energy(&self) -> f64 {
        self.velocity.length_squared() / 2.0 + GRAVITY * self.position.y
    }

    pub fn has(&self, event: &str) -> bool {
        self.events.iter().any(|it| it["event"] == event)
    }

    /// The paid-out length of the left rope (m).
    pub fn length(&self) -> f64 {
        self.left.length.unwrap()
    }

    /// The distance from the left anchor, through the rope's bends, to the ball (m).
    pub fn path_length(&self) -> f64 {
        let points: Vec<DVec3> = self
            .left
            .anchor
            .into_iter()
            .chain(self.left.bends.clone())
            .chain([self.position])
            .collect();
        points.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
    }

    fn moved(mut self, shift: DVec3) -> Self {
        self.position += shift;
        for hook in [&mut self.left, &mut self.right] {
            hook.anchor
                .iter_mut()
                .chain(&mut hook.bends)
                .chain(&mut hook.rope)
                .for_each(|point| *point += shift);
        }
        self
    }
}

/// Merges `changes` into `base`, table by table.
fn overlay(base: &mut Table, changes: Table) {
    for (key, change) in changes {
        match (base.get_mut(&key), change) {
            (Some(Value::Table(inner)), Value::Table(change)) => overlay(inner, change),
            (_, change) => drop(base.insert(key, change)),
        }
    }
}

/// Adds `shift` to every position in `value`, which is the scenario's entry for `key`.
fn moved(key: &str, value: Value, shift: DVec3) -> Value {
    match value {
        _ if POSITION_KEYS.contains(&key) => {
            Value::try_from(value.try_into::<DVec3>().unwrap() + shift).unwrap()
        }
        _ if key == "corners" => {
            let corners: Vec<DVec2> = value.try_into().unwrap();
            Value::try_from(corners.iter().map(|it| it + shift.xz()).collect::<Vec<_>>()).unwrap()
        }
        Value::Table(table) => Value::Table(
            table
                .into_iter()
                .map(|(key, value)| (key.clone(), moved(&key, value, shift)))
                .collect(),
        ),
        Value::Array(values) => {
            values.into_iter().map(|value| moved("", value, shift)).collect::<Vec<_>>().into()
        }
        value => value,
    }
}
