//! `grapnel verify`: replays a run's inputs, and checks that they give the result that it claims.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use serde_json::json;

use super::output;
use crate::city::City;
use crate::records::{self, NewerRun, Run, Verdict, time};

#[derive(Args)]
pub struct Arguments {
    /// A .run file
    run: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { run: path, json }: Arguments) -> Result<()> {
    let run = match Run::read(&path) {
        Err(error) if json => {
            let valid = (!error.is::<NewerRun>()).then_some(false);
            return output::print(json!({"valid": valid, "seconds": null, "hash": null}))
                .and(Err(error));
        }
        run => run?,
    };
    let header = &run.header;
    let verdict = records::verify(&run, &City::generate(header.city()));
    let holds = verdict == Verdict::Holds;
    let diverges_at = match verdict {
        Verdict::Fails(failure) => failure.diverges_at,
        Verdict::Holds | Verdict::Unknown => None,
    };
    if json {
        output::print(json!({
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
        }))?;
    }
    match verdict {
        Verdict::Fails(cause) => bail!("{}: this run does not hold: {cause}", path.display()),
        Verdict::Unknown => bail!(
            "{}: made under other rules or in another layout, so it cannot be checked; `grapnel replay` still shows it",
            path.display()
        ),
        Verdict::Holds if json => Ok(()),
        Verdict::Holds => {
            let labels = header.labels_in_brackets();
            output::print(format_args!(
                "{} holds: {} by {}, on course {} of seed {}, in edition {}{labels}",
                path.display(),
                time(header.seconds()),
                header.name,
                header
                    .custom_course
                    .as_ref()
                    .map_or(header.course_id().slot.to_string(), |it| format!("\"{}\"", it.name)),
                header.seed,
                header.edition
            ))
        }
    }
}
