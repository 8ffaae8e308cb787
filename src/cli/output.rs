//! Prints the reports and the problems that several commands share.

use anyhow::{Result, anyhow};
use serde_json::{Value, json};

use crate::assets::{Problem, Severity};
pub use crate::console::{ClosedPipe, failure, print, tell};

/// Prints a JSON report as tables, for a person to read.
pub fn print_tables(report: &Value) -> Result<()> {
    print(super::tables::lay_out(report))
}

/// Prints the problems, and fails if any is an error. The last error is returned instead of
/// printed, because the caller reports it as the command's own.
pub fn report_problems(problems: &[Problem]) -> Result<()> {
    let last_error = problems.iter().rposition(|problem| problem.severity == Severity::Error);
    problems
        .iter()
        .enumerate()
        .filter(|&(index, _)| Some(index) != last_error)
        .for_each(|(_, problem)| tell(problem));
    last_error.map_or(Ok(()), |index| Err(anyhow!("{}", problems[index].message)))
}

/// Prints each problem as a warning, for a command that skips broken assets and still succeeds.
pub fn warn_of(problems: &[Problem]) {
    problems.iter().for_each(|problem| tell(format_args!("warning: {}", problem.message)));
}

pub fn problems_json(problems: &[Problem]) -> Value {
    let entry = |problem: &Problem| json!({"file": problem.file.to_string_lossy(), "severity": problem.severity, "message": problem.message});
    problems.iter().map(entry).collect()
}

/// Writes "1 asset" or "2 assets".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / 1e6)
}
