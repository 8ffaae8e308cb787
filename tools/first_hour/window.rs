//! The game's window: keys go in through xdotool, and events come out.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::Value;

/// The longest that any wait for an event may take.
const PATIENCE: Duration = Duration::from_secs(180);

pub struct Window {
    game: Child,
    events: Receiver<Value>,
    /// The last event of each name.
    latest: BTreeMap<String, Value>,
    held: BTreeSet<&'static str>,
}

impl Window {
    pub fn open(game: &str, home: &Path) -> Self {
        let mut command = Command::new(game);
        command.args(["--events", "--size", "240x136"]).env("GRAPNEL_HOME", home);
        let mut game = command.stdout(Stdio::piped()).spawn().expect("the game did not start");
        let (lines, (sender, events)) =
            (BufReader::new(game.stdout.take().unwrap()).lines(), channel());
        std::thread::spawn(move || {
            lines
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(serde_json::from_str(&line).unwrap()))
        });
        let mut window = Self { game, events, latest: BTreeMap::new(), held: BTreeSet::new() };
        window.wait_for("ready");
        xdotool(&["search", "--sync", "--name", "Grapnel", "windowfocus", "--sync"]);
        window
    }

    pub fn press(&self, key: &str) {
        xdotool(&["key", "--delay", "0", key]);
    }

    /// Holds exactly these keys.
    pub fn hold(&mut self, keys: BTreeSet<&'static str>) {
        let ups = self.held.difference(&keys).flat_map(|&key| ["keyup", "--delay", "0", key]);
        let downs = keys.difference(&self.held).flat_map(|&key| ["keydown", "--delay", "0", key]);
        let words: Vec<&str> = ups.chain(downs).collect();
        if !words.is_empty() {
            xdotool(&words);
        }
        self.held = keys;
    }

    pub fn next_event(&mut self) -> Value {
        self.receive(PATIENCE).expect("the game went quiet")
    }

    pub fn wait_for(&mut self, name: &str) -> Value {
        std::iter::repeat_with(|| self.next_event()).find(|event| event["event"] == name).unwrap()
    }

    /// The last event called `name`. If there has been none, waits until the game is quiet for `seconds`.
    pub fn seen_within(&mut self, name: &str, seconds: f64) -> Option<Value> {
        while !self.latest.contains_key(name) {
            self.receive(Duration::from_secs_f64(seconds))?;
        }
        self.latest.get(name).cloned()
    }

    /// Steps down the menu to `row`, and returns its value.
    pub fn select(&mut self, row: &str) -> Value {
        while self.receive(Duration::from_secs(1)).is_some() {}
        for _ in 0..40 {
            if self.latest["menu"]["row"] == row {
                return self.latest["menu"]["value"].clone();
            }
            self.press("Down");
            self.wait_for("menu");
        }
        panic!("no row `{row}`");
    }

    pub fn choose(&mut self, row: &str) {
        self.select(row);
        self.press("Return");
    }

    pub fn wait_for_exit(mut self) {
        assert!(self.game.wait().unwrap().success());
    }

    fn receive(&mut self, timeout: Duration) -> Option<Value> {
        let event = self.events.recv_timeout(timeout).ok()?;
        self.latest.insert(event["event"].as_str()?.into(), event.clone());
        Some(event)
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        // The game may have quit already.
        let _ = self.game.kill();
    }
}

fn xdotool(words: &[&str]) {
    assert!(Command::new("xdotool").args(words).status().expect("install xdotool").success());
}
