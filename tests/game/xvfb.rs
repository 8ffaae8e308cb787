//! Runs the game in a real window on a private X server (Xvfb), and drives it with xdotool.
//! Every wait has a deadline, so a game that hangs fails its test.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use serde_json::Value;

use super::program::{Outcome, Process, Sandbox};

/// The deadline of one wait. No test depends on how long anything takes; this only ends a hang.
const TIMEOUT: Duration = Duration::from_secs(180);

pub struct Window {
    /// The events up to the first frame.
    pub opening: Vec<Value>,
    /// The lines that the game prints, each of which is an event in JSON.
    events: Receiver<String>,
    game: Process,
    server: XServer,
}

pub struct XServer {
    /// The value for the variable `DISPLAY`.
    pub display: String,
    _process: Process,
}

impl XServer {
    pub fn start() -> Self {
        let arguments =
            ["-displayfd", "1", "-screen", "0", "900x700x24", "-nolisten", "tcp", "-noreset"];
        let (process, lines) = spawn(Command::new("Xvfb").args(arguments).stderr(Stdio::null()));
        let number = lines.recv_timeout(TIMEOUT).expect("Xvfb did not start");
        Self { display: format!(":{number}"), _process: process }
    }

    /// Runs an X client to its end, and returns what it printed.
    #[track_caller]
    pub fn run<'a>(&self, program: &str, arguments: impl IntoIterator<Item = &'a str>) -> String {
        let mut command = Command::new(program);
        command.args(arguments).env("DISPLAY", &self.display);
        Outcome::within(TIMEOUT, &mut command).succeeded().stdout
    }
}

impl Window {
    /// Returns once the first frame of play is on the screen. The window is small unless `flags`
    /// give a size.
    pub fn open(sandbox: &Sandbox, flags: &str) -> Self {
        let size = if flags.contains("--size") { "" } else { "--size 320x180" };
        Self::open_on(XServer::start(), sandbox.command(&format!("{flags} {size}")))
    }

    /// Like `open`, for a test that has prepared the server or the game's command itself.
    pub fn open_on(server: XServer, mut command: Command) -> Self {
        let (game, events) = spawn(command.arg("--events").env("DISPLAY", &server.display));
        let mut window = Self { events, opening: Vec::new(), game, server };
        window.opening = window.until("ready");
        // With no window manager, nothing else gives the window the keyboard focus.
        window
            .send("search --sync --name Grapnel windowfocus --sync mousemove --window %1 300 170");
        window
    }

    /// Like `open_on`, for a game that is a client of a compositor which is a window on `server`.
    pub fn open_nested(server: XServer, mut command: Command) -> Self {
        let (game, events) = spawn(command.arg("--events"));
        let mut window = Self { events, opening: Vec::new(), game, server };
        window.opening = window.until("ready");
        window
    }

    /// Runs xdotool with `words` as its arguments, and returns what it printed.
    #[track_caller]
    pub fn send(&self, words: &str) -> String {
        self.server.run("xdotool", words.split(' '))
    }

    /// Returns all events up to and including the next one called `name`.
    #[track_caller]
    pub fn until(&self, name: &str) -> Vec<Value> {
        let deadline = Instant::now() + TIMEOUT;
        let mut seen: Vec<Value> = Vec::new();
        while seen.last().is_none_or(|last| last["event"] != name) {
            let time_left = deadline.checked_duration_since(Instant::now());
            let Some(line) = time_left.and_then(|time| self.events.recv_timeout(time).ok()) else {
                panic!("no `{name}` after {seen:?}");
            };
            seen.push(serde_json::from_str(&line).expect("stdout should hold only JSON"));
        }
        seen
    }

    /// Returns the next event called `name`, and skips those before it.
    #[track_caller]
    pub fn wait_for(&self, name: &str) -> Value {
        self.until(name).pop().unwrap()
    }

    /// The text on the X server's clipboard, which is empty if there is none.
    pub fn clipboard(&self) -> String {
        let mut command = Command::new("xclip");
        command.args(["-out", "-selection", "clipboard"]).env("DISPLAY", &self.server.display);
        Outcome::within(TIMEOUT, &mut command).stdout
    }

    /// Offers the text of the file at `path` on the clipboard, until the result is dropped.
    pub fn set_clipboard(&self, path: &Path) -> Process {
        let mut command = Command::new("xclip");
        command.args(["-quiet", "-selection", "clipboard"]).arg(path).stderr(Stdio::piped());
        let mut owner = Process::start(command.env("DISPLAY", &self.server.display));
        // xclip says that it is waiting once it owns the clipboard.
        let mut lines = BufReader::new(owner.0.stderr.as_mut().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().contains("Waiting")));
        owner
    }

    /// Steps down a menu to the row with this label, and chooses it.
    #[track_caller]
    pub fn choose(&self, label: &str) {
        assert!(
            (0..30).any(|_| self.menu("Down").ends_with(&format!("/{label}"))),
            "no row {label}"
        );
        self.send("key Return");
    }

    /// Saves what the X server shows in the window, interface included.
    pub fn screenshot(&self, path: &Path) {
        self.server.run("import", ["-window", "Grapnel", path.to_str().unwrap()]);
    }

    /// Whether the window has this size, which is written as `640x360`.
    pub fn has_size(&self, size: &str) -> bool {
        self.send("search --name Grapnel getwindowgeometry").contains(size)
    }

    /// Starts a window manager, which minimising and full screen need. It runs until it is dropped.
    pub fn start_window_manager(&self) -> Process {
        let mut command = Command::new("openbox");
        command.args(["--startup", "echo up"]).env("DISPLAY", &self.server.display);
        let (manager, lines) = spawn(command.stderr(Stdio::null()));
        while lines.recv_timeout(TIMEOUT).expect("openbox did not start") != "up" {}
        manager
    }

    /// Presses `keys` in a menu, and returns the screen and the row that they lead to.
    #[track_caller]
    pub fn menu(&self, keys: &str) -> String {
        let mut menu = Value::Null;
        for key in keys.split(' ') {
            self.send(&format!("key {key}"));
            menu = self.wait_for("menu");
        }
        format!("{}/{}", menu["title"], menu["row"]).replace('"', "")
    }

    /// Quits from live play, through the last row of the pause screen.
    pub fn quit(self) -> ExitStatus {
        assert_eq!(self.menu("Escape Up"), "Paused/Quit");
        self.send("key Return");
        self.wait_for_exit()
    }

    pub fn wait_for_exit(mut self) -> ExitStatus {
        self.game.wait(TIMEOUT).expect("the game did not quit")
    }
}

/// Polls `condition` until it holds, for a change that the game reports by no event.
#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + TIMEOUT;
    while !condition() {
        assert!(Instant::now() < deadline, "the condition never held");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// Starts `command`, and returns it with a channel that carries the lines it prints.
fn spawn(command: &mut Command) -> (Process, Receiver<String>) {
    let mut process = Process::start(command.stdout(Stdio::piped()));
    let stdout = BufReader::new(process.0.stdout.take().unwrap());
    let (sender, lines) = channel();
    std::thread::spawn(move || {
        stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    (process, lines)
}
