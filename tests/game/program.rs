//! Runs the `grapnel` binary in a temporary folder, with no display and no stored data.

use std::ffi::OsStr;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

/// The deadline of one command. No test depends on how long anything takes; this only ends a hang.
const TIMEOUT: Duration = Duration::from_secs(900);

/// A temporary folder that is the game's working directory, and holds its home folder.
pub struct Sandbox(TempDir);

/// A child process, which is killed when this is dropped.
pub struct Process(pub Child);

/// The exit code and the output of a finished command.
pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    /// The game's command, with `words` split at spaces as its arguments.
    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_grapnel"));
        command
            .args(words.split_whitespace())
            .current_dir(&self.0)
            .env("GRAPNEL_HOME", self.path("home"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        // Downloads must go straight to the test's own server.
        for proxy in ["all_proxy", "http_proxy", "https_proxy"] {
            command.env_remove(proxy).env_remove(proxy.to_uppercase());
        }
        command
    }

    pub fn run(&self, words: &str) -> Outcome {
        Outcome::of(&mut self.command(words))
    }

    /// Like `run`, with one more argument, which may hold spaces.
    pub fn run_on(&self, words: &str, last: impl AsRef<OsStr>) -> Outcome {
        Outcome::of(self.command(words).arg(last))
    }
}

impl Outcome {
    #[track_caller]
    pub fn of(command: &mut Command) -> Self {
        Self::within(TIMEOUT, command)
    }

    /// Runs `command` to its end. The test fails if that takes longer than `timeout`.
    #[track_caller]
    pub fn within(timeout: Duration, command: &mut Command) -> Self {
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut process = Process::start(command);
        let stdout = read_in_background(process.0.stdout.take().unwrap());
        let stderr = read_in_background(process.0.stderr.take().unwrap());
        let Some(status) = process.wait(timeout) else { panic!("{command:?} did not finish") };
        Self { code: status.code(), stdout: stdout.join().unwrap(), stderr: stderr.join().unwrap() }
    }

    #[track_caller]
    pub fn succeeded(self) -> Self {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.succeeded().stdout).unwrap()
    }

    /// Asserts that the command exited with `code`, and printed one error that has all of `words`.
    #[track_caller]
    pub fn refused(&self, code: i32, words: &[&str]) {
        assert_eq!(self.code, Some(code), "{}", self.stderr);
        assert_eq!(self.stderr.matches("error:").count(), 1, "{}", self.stderr);
        assert!(
            words.iter().all(|word| self.stderr.contains(word)),
            "{words:?} in {}",
            self.stderr
        );
    }
}

impl Process {
    pub fn start(command: &mut Command) -> Self {
        Self(command.spawn().expect("run tools/check, which installs what the tests need"))
    }

    /// Waits for the process to exit. Returns `None` if it is still running after `timeout`.
    pub fn wait(&mut self, timeout: Duration) -> Option<ExitStatus> {
        let deadline = Instant::now() + timeout;
        loop {
            match self.0.try_wait().unwrap() {
                None if Instant::now() < deadline => thread::sleep(Duration::from_millis(2)),
                status => return status,
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // The process may have exited already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Reads `pipe` to its end on another thread, so that a full pipe never blocks the child.
fn read_in_background(mut pipe: impl Read + Send + 'static) -> JoinHandle<String> {
    thread::spawn(move || {
        let mut bytes = Vec::new();
        pipe.read_to_end(&mut bytes).unwrap();
        String::from_utf8_lossy(&bytes).into_owned()
    })
}

/// The full path of a file in this repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}
