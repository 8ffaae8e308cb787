//! `--fail-over`: the limits on how far each figure may rise before the command fails.

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use serde_json::{Value, json};

use super::change::{Change, Verdict};
use crate::cli::options::UsageError;
use crate::cli::output;
use crate::files;

#[derive(Args)]
pub struct LimitsOption {
    /// Exit with 1 if a figure rises by more than its limit, as in draw_calls=0,frame_ms.p50=5%. Stills have mean, max and changed_percent
    #[arg(long, value_name = "FIGURE=LIMIT", value_delimiter = ',', value_parser = limit)]
    fail_over: Vec<Limit>,
}

#[derive(Clone)]
struct Limit {
    figure: String,
    amount: f64,
    is_percent: bool,
}

impl LimitsOption {
    /// Fails if a limit is on a figure that is not among `changes`.
    pub fn require_figures(&self, changes: &[Change]) -> Result<()> {
        self.fail_over.iter().try_for_each(|limit| limit.find(changes).map(drop))
    }

    /// Fails if a limit is on a figure that has no interval, which `--against` needs to judge it.
    pub fn require_intervals(&self, changes: &[Change]) -> Result<()> {
        for limit in &self.fail_over {
            if limit.find(changes)?.noise.is_none() {
                let cause = UsageError(
                    "a median needs 11 --frames, p99 needs 800, and max cannot be judged",
                );
                return Err(anyhow!(cause).context(format!("{} has no interval", limit.figure)));
            }
        }
        Ok(())
    }

    pub fn is_set(&self) -> bool {
        !self.fail_over.is_empty()
    }

    /// Prints `report` with the names of the figures that are over their limits, and fails if any is.
    pub fn print_and_gate(
        &self,
        mut report: Value,
        changes: &[Change],
        is_of_stills: bool,
        json: bool,
    ) -> Result<()> {
        let (mut names, mut causes) = (Vec::new(), Vec::new());
        for limit in &self.fail_over {
            ensure!(
                !(is_of_stills && limit.is_percent) || limit.figure == "changed_percent",
                UsageError("a still's mean and max are in levels of 255; leave out the %")
            );
            let limit = Limit { is_percent: limit.is_percent && !is_of_stills, ..limit.clone() };
            if let Some(cause) = limit.breach(limit.find(changes)?) {
                names.push(limit.figure);
                causes.push(cause);
            }
        }
        let printed = if json {
            report["regressions"] = json!(names);
            output::print(report)
        } else {
            output::print_tables(&report)
        };
        // A closed pipe counts as success, so it must not hide a regression.
        ensure!(causes.is_empty(), "{}", causes.join("; "));
        printed
    }
}

impl Limit {
    fn find<'a>(&self, changes: &'a [Change]) -> Result<&'a Change> {
        changes.iter().find(|change| change.name == self.figure).ok_or_else(|| {
            let nearest = files::nearest(&self.figure, changes.iter().map(|it| it.name.as_str()))
                .unwrap_or_default();
            anyhow!(UsageError("--fail-over needs a figure that both sides have")).context(format!(
                "there is no figure {:?}, and the nearest is {nearest:?}",
                self.figure
            ))
        })
    }

    /// Says how `change` is over this limit, if it is. A time that has an interval is over it only if
    /// the whole interval is.
    fn breach(&self, change: &Change) -> Option<String> {
        let Change { name, before, after, .. } = change;
        let rise = match change.interval {
            Some([low, high]) if low < high => before * (low - 1.0),
            _ => change.change,
        };
        let (allowed, unit) =
            if self.is_percent { (before * self.amount / 100.0, "%") } else { (self.amount, "") };
        let is_doubtful = change.interval.is_none()
            && matches!(change.verdict, Verdict::WithinNoise | Verdict::NoiseUnknown);
        let doubt =
            if is_doubtful { " (this may be noise; `bench frame --against` can tell)" } else { "" };
        let round = |number: f64| (number * 1000.0).round() / 1000.0;
        (rise > allowed).then(|| {
            format!(
                "{name} rose from {} to {}, and its limit is {}{unit}{doubt}",
                round(*before),
                round(*after),
                self.amount
            )
        })
    }
}

fn limit(text: &str) -> Result<Limit, &'static str> {
    let parse = |(figure, amount): (&str, &str)| {
        let (amount, is_percent) =
            amount.trim().strip_suffix('%').map_or((amount, false), |number| (number, true));
        let amount = amount
            .trim()
            .parse()
            .ok()
            .filter(|amount: &f64| (0.0..f64::INFINITY).contains(amount))?;
        Some(Limit { figure: figure.trim().into(), amount, is_percent })
    };
    text.split_once('=')
        .and_then(parse)
        .ok_or("write a figure and how far it may rise, such as draw_calls=0 or frame_ms.p50=5%")
}
