//! Flies with the keyboard and auto-aim, from nothing but the game's events. Every event carries the
//! ball's position, so the pilot polls it with a key of the profiler, which changes no run.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use glam::DVec3;
use serde_json::Value;

use super::Window;

const GRAVITY: f64 = 20.0;
/// After this long without a ring, the pilot goes back to the last one (s).
const RING_TIMEOUT: f64 = 12.0;
const PATIENCE: Duration = Duration::from_secs(600);

#[derive(Default)]
pub struct Pilot {
    /// The centre and the normal of each ring. A drill has none, and runs along +x.
    rings: Vec<[DVec3; 2]>,
    taken: usize,
    has_turned: bool,
    /// The game's time at the last ring, or at the last return to it (s).
    since: f64,
    anchor: Option<DVec3>,
    is_charged: bool,
    is_holding: bool,
}

fn vector(value: &Value) -> DVec3 {
    serde_json::from_value(value.clone()).unwrap()
}

impl Pilot {
    pub fn on(course: &Value) -> Self {
        let rings = course["rings"].as_array().unwrap().iter();
        Self {
            rings: rings.map(|it| [vector(&it["center"]), vector(&it["normal"])]).collect(),
            ..Self::default()
        }
    }

    /// The pilot of a stretch that starts where `event` was logged.
    pub fn resumed_at(self, event: &Value) -> Self {
        let (taken, since) =
            (event["rings"].as_u64().unwrap() as usize, event["t"].as_f64().unwrap());
        Self { taken, since, ..self }
    }

    /// Flies until the event called `goal`, and returns it.
    pub fn fly(mut self, window: &mut Window, goal: &str) -> Value {
        let began = Instant::now();
        window.press("F6");
        loop {
            assert!(began.elapsed() < PATIENCE, "there was no `{goal}`");
            let event = window.next_event();
            let seconds = event["t"].as_f64().unwrap();
            match event["event"].as_str().unwrap() {
                name if name == goal => {
                    window.hold(BTreeSet::new());
                    return event;
                }
                "bit" => (self.anchor, self.is_charged) = (Some(vector(&event["anchor"])), false),
                "charged" => self.is_charged = true,
                "released" | "missed" | "slipped" => (self.anchor, self.is_holding) = (None, false),
                "drill" | "returned" => {
                    (self.anchor, self.is_holding, self.has_turned, self.since) =
                        (None, false, false, seconds)
                }
                "ring" => {
                    (self.taken, self.has_turned, self.since) = (self.taken + 1, false, seconds)
                }
                "profile" => {
                    let keys = self.decide(
                        vector(&event["position"]),
                        vector(&event["velocity"]),
                        seconds,
                    );
                    window.hold(keys);
                    window.press("F6");
                }
                _ => {}
            }
        }
    }

    fn decide(&mut self, ball: DVec3, velocity: DVec3, seconds: f64) -> BTreeSet<&'static str> {
        let travel = velocity.with_y(0.0);
        let Some(&[center, normal]) = self.rings.get(self.taken) else {
            let is_green = self.is_charged && velocity.y > 0.25 * travel.length()
                || velocity.y > travel.length().max(8.0);
            self.is_holding =
                if self.is_holding { !is_green } else { velocity.y < 2.0 && self.anchor.is_none() };
            return ["w"].into_iter().chain(self.is_holding.then_some("j")).collect();
        };
        // The streets meet at right angles, so a corner is where the last ring's axis meets this one's.
        let before = self
            .taken
            .checked_sub(1)
            .map(|index| self.rings[index])
            .filter(|it| it[1].dot(normal) < 0.5);
        let corner = before.map(|[from, along]| from + along * (center - from).dot(along));
        self.has_turned |= corner
            .is_none_or(|it| (it - ball).with_y(0.0).length() < 10.0 + 0.45 * travel.length());
        if self.has_turned && (ball - center).dot(normal) > 8.0
            || seconds > self.since + RING_TIMEOUT
        {
            (self.since, self.is_holding) = (seconds, false);
            return ["f"].into();
        }
        let way =
            (corner.filter(|_| !self.has_turned).unwrap_or(center) - ball).with_y(0.0).normalize();

        let is_past = self
            .anchor
            .is_some_and(|it| (it - ball).normalize().dot(way) < -0.3 || it.distance(ball) < 12.0);
        let apex = ball.y + velocity.y * velocity.y.abs() / (2.0 * GRAVITY);
        let is_low = if self.is_holding {
            apex < center.y || velocity.y < 0.0
        } else {
            apex < center.y + 3.0
        };
        self.is_holding = is_low && !is_past;

        // The camera follows the travel, so the keys steer relative to that.
        let heading = if travel.length() > 4.0 { travel.normalize() } else { way };
        let (ahead, right) = (way.dot(heading), way.dot(heading.cross(DVec3::Y)));
        let keys =
            [("j", self.is_holding), ("w", ahead > 0.4), ("d", right > 0.06), ("a", right < -0.06)];
        keys.into_iter().filter(|key| key.1).map(|key| key.0).collect()
    }
}
