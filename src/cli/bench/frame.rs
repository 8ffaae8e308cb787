//! `grapnel bench frame`: times frames, by CPU stage, by GPU pass and by draw.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use serde_json::json;

use super::gains::{self, Gains};
use super::runner::{Configuration, Runner};
use super::{against, report, rows, trace};
use crate::cli::compare::limits::LimitsOption;
use crate::cli::compare::reports::different_settings;
use crate::cli::options::UsageError;
use crate::cli::output;
use crate::files;
use crate::math::Random;

const DEFAULT_FRAMES: u32 = 300;

#[derive(Args)]
pub struct Arguments {
    /// How many frames to time [default: 300, or the whole of --run]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=216_000))]
    frames: Option<u32>,
    /// Also draw some of the frames without each optimisation in turn, and give the ratios
    #[arg(long, conflicts_with_all = ["baseline", "against"])]
    gains: bool,
    /// Draw every frame again with these flags added, and say what they change, as in --against "--off fog"
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true)]
    against: Option<String>,
    #[command(flatten)]
    limits: LimitsOption,
    /// Write a trace for chrome://tracing or Perfetto
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Write a row of CSV for each frame
    #[arg(long, value_name = "FILE")]
    rows: Option<PathBuf>,
    #[command(flatten)]
    pub configuration: Configuration,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { frames, ref against, ref limits, json, .. } = arguments;
    ensure!(
        against.is_some() || !limits.is_set(),
        UsageError("--fail-over needs --against; to judge two saved runs, use `compare`")
    );
    let other = against.as_deref().map(against::configuration).transpose()?;
    let configurations = [arguments.configuration].into_iter().chain(other);
    let mut runners = configurations.map(Runner::new).collect::<Result<Vec<_>>>()?;
    let in_runs = runners.iter().filter_map(|runner| runner.source.frames_in_run());
    let frames = in_runs.chain(frames).min().unwrap_or(DEFAULT_FRAMES);

    let (mut gains, mut random) = (Gains::default(), Random::new(0, "order of frames", 0));
    for index in 0..frames {
        // The order is random, so that neither configuration always follows the other.
        let (count, first) = (runners.len(), random.bits() as usize);
        for turn in 0..count {
            let runner = &mut runners[(first + turn) % count];
            let frame = runner.time_next()?;
            if arguments.gains && index * gains::FRAMES % frames < gains::FRAMES {
                gains.measure(runner, &frame)?;
            }
        }
        // The names in `--fail-over` are checked after one frame, so that a typo wastes no time.
        if let (0, [before, after]) = (index, &runners[..]) {
            let [old, new] = [before, after].map(report::so_far);
            limits.require_figures(&against::changes([before, after], [&old, &new]))?;
        }
    }
    if let Some(path) = &arguments.trace {
        files::write_atomically(path, trace::chrome(&runners).to_string().as_bytes())?;
    }
    if let Some(path) = &arguments.rows {
        files::write_atomically(path, rows::csv(&runners).as_bytes())?;
    }

    let mut report = report::of(&mut runners[0], &gains)?;
    let [before, after] = &mut runners[..] else {
        return if json {
            output::print(report)
        } else {
            output::print_tables(&report::shortened(report))
        };
    };
    let other = report::of(after, &gains)?;
    let changes = against::changes([before, after], [&report, &other]);
    limits.require_intervals(&changes)?;
    let settings = different_settings(&report, &other);
    if json {
        report["against"] = other;
    } else {
        report = json!({"adapter": report["adapter"], "frames": frames});
    }
    (report["different_settings"], report["changes"]) = (json!(settings), json!(changes));
    limits.print_and_gate(report, &changes, false, json)
}
