//! `grapnel coach`: compares a run with another, or with the autopilot's, and prints the tips.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use serde_json::json;

use super::course_choice::cached_proof;
use super::output;
use crate::autopilot::Moves;
use crate::city::City;
use crate::coach::Report;
use crate::play::autopilot_run;
use crate::records::{Run, time};
use crate::sim::Tuning;

#[derive(Args)]
pub struct Arguments {
    /// A .run file
    run: PathBuf,
    /// Another run of the same course [default: the autopilot's]
    #[arg(long, value_name = "RUN")]
    against: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { run: path, against: other_path, json }: Arguments) -> Result<()> {
    let (run, other) = (Run::read(&path)?, other_path.as_deref().map(Run::read).transpose()?);
    let files = || match &other_path {
        Some(other) => format!("{} against {}", path.display(), other.display()),
        None => path.display().to_string(),
    };
    let city = City::generate(run.header.city());
    let other = other.map_or_else(|| ace_run(&run, &city).with_context(files), Ok)?;
    let report = Report::new(&run, &other, &city).with_context(files)?;
    if json {
        let Report { behind, segments, tips } = report;
        let against = json!({"name": other.header.name, "seconds": other.header.seconds()});
        let seconds = run.header.seconds();
        return output::print(json!({
            "seconds": seconds, "against": against, "behind": behind, "segments": segments, "tips": tips,
        }));
    }
    let side = if report.behind < 0.0 { "ahead of" } else { "behind" };
    let (own_time, gap) = (time(run.header.seconds()), report.behind.abs());
    output::print(format_args!("{own_time} is {gap:.3} s {side} {}.", other.header.name))?;
    let segments: Vec<String> =
        report.segments.iter().map(|it| format!("{:+.3}", it.lost)).collect();
    output::print(format_args!("Ring by ring: {}", segments.join("  ")))?;
    report.tips.iter().zip(1..).try_for_each(|(tip, number)| {
        let (summary, moment) = (tip.summary(), time(tip.seconds));
        output::print(format_args!(
            "\n{number}. {summary}, at {moment}: {:.2} s lost\n   {}",
            tip.lost, tip.text
        ))
    })
}

/// The autopilot's run of the same course, from the cache if it is there.
fn ace_run(run: &Run, city: &City) -> Result<Run> {
    let course = run.header.course_in(city);
    let cached =
        cached_proof(course.id.slot, city.id).filter(|it| it.header.course_id() == course.id);
    cached
        .or_else(|| autopilot_run::fly(&course, &Tuning::of(city.id.edition), Moves::ALL).run)
        .context("the autopilot cannot finish this course; name another run with --against")
}
