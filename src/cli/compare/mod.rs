//! `grapnel compare`: reports the difference between two stills, or between two benchmark results.

pub mod change;
pub mod limits;
pub mod reports;
mod stills;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use change::Change;
use clap::Args;
use limits::LimitsOption;
use serde_json::json;

use super::options;
use crate::files;

#[derive(Args)]
pub struct Arguments {
    /// A still, or the JSON of one or more runs of a `bench`
    before: PathBuf,
    /// The still or JSON to compare it with
    after: PathBuf,
    /// Where the difference of two stills goes
    #[arg(long, value_name = "FILE", default_value = "difference.png", value_parser = options::picture_path)]
    out: PathBuf,
    #[command(flatten)]
    limits: LimitsOption,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { before, after, out, limits, json }: Arguments) -> Result<()> {
    let [is_still, other_is] =
        [&before, &after].map(|path| files::has_extension(path, &["png", "jpg", "jpeg"]));
    ensure!(
        is_still == other_is,
        "{} and {} are not of one kind; name two stills, or two JSON files of `bench`",
        before.display(),
        after.display()
    );
    let (report, changes) = if is_still {
        let report = stills::compare(&before, &after, &out)?;
        let figures = reports::figures(&report).into_iter();
        (report, figures.map(|(name, figure)| Change::exact(name, 0.0, figure)).collect())
    } else {
        let (one, other) = (reports::read(&before)?, reports::read(&after)?);
        let changes = reports::changes(&one, &other);
        ensure!(
            !changes.is_empty(),
            "{} and {} have no figure in common; name two of `bench frame`, or two of `bench solver`",
            before.display(),
            after.display()
        );
        let report = json!({
            "same_adapter": one[0]["adapter"] == other[0]["adapter"],
            "same_flight": one[0]["hash"] == other[0]["hash"],
            "runs": {"before": one.len(), "after": other.len()},
            "different_settings": reports::different_settings(&one[0], &other[0]),
            "changes": changes,
        });
        (report, changes)
    };
    limits.print_and_gate(report, &changes, is_still, json)
}
