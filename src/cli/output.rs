//! Printing that never panics, whatever has become of the pipe.

use std::fmt::{self, Display};
use std::io::{self, Write};

use anyhow::{Error, Result, anyhow};
use serde_json::{Value, json};

use crate::assets::{Problem, Severity};

#[derive(Debug)]
pub struct ClosedPipe;

/// One line on stdout.
pub fn print(line: impl Display) -> Result<()> {
    writeln!(io::stdout(), "{line}").map_err(failure)
}

/// A JSON report, laid out for a person.
pub fn print_tables(report: &Value) -> Result<()> {
    print(super::tables::lay_out(report))
}

/// One line on stderr. If that fails there is nowhere left to say so.
pub fn tell(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Tells every problem. The last error is the command's own, and so is returned instead.
pub fn conclude(problems: &[Problem]) -> Result<()> {
    let last_error = problems.iter().rposition(|problem| problem.severity == Severity::Error);
    problems
        .iter()
        .enumerate()
        .filter(|&(index, _)| Some(index) != last_error)
        .for_each(|(_, problem)| tell(problem));
    last_error.map_or(Ok(()), |index| Err(anyhow!("{}", problems[index].message)))
}

/// For a command that does without what is broken, and so still succeeds.
pub fn warn_of(problems: &[Problem]) {
    problems.iter().for_each(|problem| tell(format_args!("warning: {}", problem.message)));
}

pub fn problems_json(problems: &[Problem]) -> Value {
    let entry = |problem: &Problem| json!({"file": problem.file.to_string_lossy(), "severity": problem.severity, "message": problem.message});
    problems.iter().map(entry).collect()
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
