//! Printing that never panics, whatever has become of the pipe.

use std::fmt::{self, Display};
use std::io::{self, Write};

use anyhow::{Error, Result, anyhow};

/// The error for output that nobody is reading any more.
#[derive(Debug)]
pub struct ClosedPipe;

/// One line on stdout.
pub fn print(line: impl Display) -> Result<()> {
    writeln!(io::stdout(), "{line}").map_err(failure)
}

/// One line on stderr. If that fails there is nowhere left to say so.
pub fn tell(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// What to report when a write to stdout fails.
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
