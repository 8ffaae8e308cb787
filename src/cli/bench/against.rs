//! `bench frame --against`: the second configuration, and the changes from the first to it.

use std::ffi::OsString;

use anyhow::{Context, Result, anyhow};
use clap::Parser;
use clap::error::ErrorKind;
use serde_json::Value;

use super::frame::Arguments;
use super::runner::{Configuration, FrameSample, Runner};
use crate::cli::compare::change::Change;
use crate::cli::compare::reports;
use crate::cli::options::UsageError;

/// The words of `grapnel bench frame` that come before its flags.
const COMMAND_WORDS: usize = 3;

#[derive(Parser)]
#[command(no_binary_name = true, args_override_self = true, disable_help_flag = true)]
struct Flags<T: clap::Args> {
    #[command(flatten)]
    parsed: T,
}

/// The process's own flags, with `added` after them. A later flag replaces an earlier one, but those
/// that list several values add up.
pub fn configuration(added: &str) -> Result<Configuration> {
    let misuse = |error: clap::Error| {
        let message = error.to_string();
        let cause = message.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
        anyhow!(UsageError("--against takes the flags that say what is drawn"))
            .context(cause.to_owned())
    };
    // On Windows a backslash separates folders, so it must not be read as an escape.
    let words = shlex::split(&if cfg!(windows) { added.replace('\\', "/") } else { added.into() });
    let words = words.context(UsageError("--against has a quotation mark that is not closed"))?;
    if let Err(error) = Flags::<Configuration>::try_parse_from(&words)
        && error.kind() == ErrorKind::UnknownArgument
    {
        return Err(misuse(error));
    }
    let all = std::env::args_os().skip(COMMAND_WORDS).chain(words.into_iter().map(OsString::from));
    Ok(Flags::<Arguments>::try_parse_from(all).map_err(misuse)?.parsed.configuration)
}

/// The changes that `compare` would give for the two reports, but with each time judged from the
/// pairs of frames.
pub fn changes(runners: [&Runner; 2], reports: [&Value; 2]) -> Vec<Change> {
    let [before, after] = reports.map(std::slice::from_ref);
    let judge = |change: Change| {
        let [Some(before), Some(after)] = runners.map(|runner| times(runner, &change.name)) else {
            return change;
        };
        match change.name.ends_with(".p99") {
            true => Change::of_slowest_frames(change.name, &before, &after),
            false => Change::of_pairs(change.name, &before, &after),
        }
    };
    // The two share one process, so its start-up and its memory say nothing of either.
    let is_own = |change: &Change| !["startup_ms", "peak_mb"].contains(&change.name.as_str());
    reports::changes(before, after).into_iter().filter(is_own).map(judge).collect()
}

/// The time in every frame that the figure `name` is a percentile of.
fn times(runner: &Runner, name: &str) -> Option<Vec<f64>> {
    match name.split('.').collect::<Vec<_>>()[..] {
        ["frame_ms", "p50" | "p99"] => Some(runner.each(FrameSample::frame_ms)),
        ["cpu_ms", "p50" | "p99"] => Some(runner.each(FrameSample::cpu_ms)),
        ["stages", stage, "cpu_ms"] => Some(runner.stage_times(stage)),
        ["passes", pass, "gpu_ms"] => runner.pass_times(pass),
        _ => None,
    }
}
