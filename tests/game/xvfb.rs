//! The real game in a real window, on an X server of the test's own.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::Value;

use super::program::Sandbox;

/// Only so that a hang ends. No test depends on how long anything takes.
const PATIENCE: Duration = Duration::from_secs(180);

pub struct Window {
    /// What happened up to the first frame.
    pub opening: Vec<Value>,
    events: Receiver<Value>,
    display: String,
    game: Process,
    _server: Process,
}

/// Is killed when it is dropped.
struct Process(Child);

impl Window {
    /// Returns once the first frame of play is on the screen.
    pub fn open(sandbox: &Sandbox, flags: &str) -> Self {
        Self::open_after(sandbox, flags, |_, _| {})
    }

    /// `prepare` is given the display's name, and the game's command.
    pub fn open_after(
        sandbox: &Sandbox,
        flags: &str,
        prepare: impl Fn(&str, &mut Command),
    ) -> Self {
        let arguments =
            ["-displayfd", "1", "-screen", "0", "900x700x24", "-nolisten", "tcp", "-noreset"];
        let mut server = Process::start(Command::new("Xvfb").args(arguments).stderr(Stdio::null()));
        let display = format!(":{}", server.lines().next().expect("Xvfb did not start"));
        let size = if flags.contains("--size") { "" } else { "--size 320x180" };
        let mut command = sandbox.command(&format!("{flags} --events {size}"));
        prepare(&display, command.env("DISPLAY", &display));
        let mut game = Process::start(&mut command);
        let (sender, events) = channel();
        let mut lines = game.lines();
        std::thread::spawn(move || {
            lines.try_for_each(|line| sender.send(serde_json::from_str(&line).unwrap()))
        });
        let mut window = Self { events, opening: Vec::new(), display, game, _server: server };
        window.opening = window.until("ready");
        // With no window manager, nothing else gives it the keyboard.
        window
            .send("search --sync --name Grapnel windowfocus --sync mousemove --window %1 300 170");
        window
    }

    /// Real events, in xdotool's words.
    pub fn send(&self, words: &str) {
        assert!(
            Command::new("xdotool")
                .args(words.split(' '))
                .env("DISPLAY", &self.display)
                .status()
                .unwrap()
                .success()
        );
    }

    /// Everything up to the next `event`, which comes last.
    #[track_caller]
    pub fn until(&self, event: &str) -> Vec<Value> {
        let mut seen: Vec<Value> = Vec::new();
        while seen.last().is_none_or(|last| last["event"] != event) {
            seen.push(
                self.events
                    .recv_timeout(PATIENCE)
                    .unwrap_or_else(|_| panic!("no `{event}` after {seen:?}")),
            );
        }
        seen
    }

    #[track_caller]
    pub fn wait_for(&self, event: &str) -> Value {
        self.until(event).pop().unwrap()
    }

    pub fn screenshot(&self, path: &std::path::Path) {
        assert!(
            Command::new("import")
                .args(["-window", "Grapnel"])
                .arg(path)
                .env("DISPLAY", &self.display)
                .status()
                .unwrap()
                .success()
        );
    }

    /// Starts a window manager, without which nothing can be minimised. It lasts as long as the result.
    pub fn manage(&self) -> impl Drop + use<> {
        let mut manager = Process::start(
            Command::new("openbox")
                .args(["--startup", "echo up"])
                .env("DISPLAY", &self.display)
                .stderr(Stdio::null()),
        );
        manager.lines().find(|line| line == "up").expect("openbox did not start");
        manager
    }

    /// The processor time that the game has used so far, in hundredths of a second.
    pub fn work_done(&self) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/stat", self.game.0.id())).unwrap();
        status.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
    }

    /// Presses `keys`, and says which screen and row that leads to.
    #[track_caller]
    pub fn menu(&self, keys: &str) -> String {
        let last = keys.split(' ').map(|key| {
            self.send(&format!("key {key}"));
            self.wait_for("menu")
        });
        last.collect::<Vec<_>>()
            .pop()
            .map(|menu| format!("{}/{}", menu["title"], menu["row"]).replace('"', ""))
            .unwrap()
    }

    /// From live play, through the last row of the pause screen.
    pub fn quit(mut self) -> ExitStatus {
        assert_eq!(self.menu("Escape Up"), "Paused/Quit");
        self.send("key Return");
        while self.events.recv_timeout(PATIENCE).is_ok() {}
        self.game.0.wait().unwrap()
    }
}

impl Process {
    fn start(command: &mut Command) -> Self {
        Self(
            command
                .stdout(Stdio::piped())
                .spawn()
                .expect("run tools/check, which installs what the tests need"),
        )
    }

    fn lines(&mut self) -> impl Iterator<Item = String> + use<> {
        BufReader::new(self.0.stdout.take().unwrap()).lines().map_while(Result::ok)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // It may have ended by itself.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
