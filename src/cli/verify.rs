//! `grapnel verify`: replays a run's inputs, and checks that they give the result that it claims.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use serde_json::{Value, json};

use super::output;
use crate::city::City;
use crate::records::{self, Header, NewerRun, Run, Verdict, time};

#[derive(Args)]
pub struct Arguments {
    /// A .run file
    run: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { run: path, json }: Arguments) -> Result<()> {
    // A closed pipe counts as success, so a failure to print never replaces a run's own failure.
    let run = match Run::read(&path) {
        Err(error) if json => {
            let valid = (!error.is::<NewerRun>()).then_some(false);
            let _ = output::print(json!({"valid": valid, "seconds": null, "hash": null}));
            return Err(error);
        }
        run => run?,
    };
    let verdict = records::verify(&run, &City::generate(run.header.city()));
    let printed = if json { output::print(report(&run.header, verdict)) } else { Ok(()) };
    match verdict {
        Verdict::Fails(cause) => bail!("{}: this run does not hold: {cause}", path.display()),
        Verdict::Unknown => bail!(
            "{}: made under other rules or in another layout, so it cannot be checked; `grapnel replay` still shows it",
            path.display()
        ),
        Verdict::Holds if json => printed,
        Verdict::Holds => {
            output::print(format_args!("{} holds: {}", path.display(), summary(&run.header)))
        }
    }
}

fn report(header: &Header, verdict: Verdict) -> Value {
    let holds = verdict == Verdict::Holds;
    let diverges_at = match verdict {
        Verdict::Fails(failure) => failure.diverges_at,
        Verdict::Holds | Verdict::Unknown => None,
    };
    json!({
        "valid": (verdict != Verdict::Unknown).then_some(holds),
        "seconds": holds.then(|| header.seconds()),
        "hash": holds.then_some(&header.hash),
        "seed": header.seed,
        "blocks": header.blocks,
        "edition": header.edition,
        "course": header.course_id().slot,
        "name": header.name,
        "class": header.class(),
        "labels": header.reasons(),
        "diverges_at": diverges_at,
    })
}

fn summary(header: &Header) -> String {
    let Header { name, seed, edition, .. } = header;
    let course = match &header.custom_course {
        Some(course) => format!("\"{}\"", course.name),
        None => header.course_id().slot.to_string(),
    };
    let (time, labels) = (time(header.seconds()), header.labels_in_brackets());
    format!("{time} by {name}, on course {course} of seed {seed}, in edition {edition}{labels}")
}
