//! The terminal: printing that survives a closed pipe, and the logger. Knows nothing of the game.

use std::fmt::{self, Display};
use std::io::{self, Write};

use anyhow::{Error, Result, anyhow};

/// The error for output that nobody is reading any more.
#[derive(Debug)]
pub struct ClosedPipe;

/// Prints the libraries' warnings and errors on stderr, so that stdout stays clean for `--json`
/// and `--events`. The variable `RUST_LOG` chooses other levels.
pub fn install_logger() {
    // On Wayland, three of these complain at every start if the desktop lacks a part that they can do
    // without, and calloop at every quit.
    let filter = "warn,arboard=error,calloop=error,egui_winit=error,sctk_adwaita=off";
    env_logger::init_from_env(env_logger::Env::new().default_filter_or(filter));
}

/// Whether anything printed on stderr goes anywhere. On Windows, a program that was started by a
/// double click has no stderr.
pub fn has_stderr() -> bool {
    cfg_select! {
        windows => !std::os::windows::io::AsRawHandle::as_raw_handle(&io::stderr()).is_null(),
        _ => true,
    }
}

/// Prints one line on stdout.
pub fn print(line: impl Display) -> Result<()> {
    writeln!(io::stdout(), "{line}").map_err(failure)
}

/// Prints one line on stderr. A failure is ignored, since there is nowhere left to report it.
pub fn tell(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Converts a failed write to stdout into the error to report.
pub fn failure(error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Error::msg(ClosedPipe),
        _ => anyhow!("cannot write the output: {error}"),
    }
}

impl Display for ClosedPipe {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("the output was closed")
    }
}
