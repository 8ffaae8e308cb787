//! `grapnel autopilot`

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::Args;
use serde_json::json;

use super::options::{CityOptions, CourseOption, TuningOption};
use super::output;
use crate::app::flight;
use crate::autopilot::{self, Moves, Trick};
use crate::records::time;
use crate::records::{Medal, Store};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    city: CityOptions,
    #[command(flatten)]
    course: CourseOption,
    /// Save the run here
    #[arg(long, value_name = "RUN")]
    out: Option<PathBuf>,
    #[command(flatten)]
    tuning: TuningOption,
    /// Fly with no boost, pull or reel
    #[arg(long)]
    hooks_only: bool,
    /// Fly without a trick, to see what it is worth; repeat it, or list several with commas
    #[arg(long, value_name = "TRICK", value_delimiter = ',', conflicts_with = "hooks_only")]
    without: Vec<Trick>,
    /// Also fly the pilots that set the medals, and keep their times for the game and `scores`
    #[arg(long, conflicts_with_all = ["tuning", "hooks_only", "without"])]
    medals: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let tuning = arguments.tuning.load(arguments.city.edition)?;
    let (city, course) = (arguments.city.generate(), arguments.course.index().unwrap_or(0));
    let began = Instant::now();
    let mut flight = flight::fly(
        &city,
        course,
        &tuning,
        if arguments.hooks_only {
            Moves::HOOKS_ONLY
        } else {
            Moves { shuns: &arguments.without, ..Moves::ALL }
        },
    );
    let plan_seconds = began.elapsed().as_secs_f64();
    if let Some((run, path)) = flight.run.as_ref().zip(arguments.out.as_ref()) {
        run.write(path)?;
    }
    if let Some(run) = flight.run.as_mut().filter(|_| arguments.medals) {
        flight::set_medals(run, &city);
        Store::new(city.id).cache(run, autopilot::version(city.id.edition))?;
    }

    let (name, race) = (city.courses[course].idea.name, &flight.end.race);
    let seconds = flight.run.as_ref().map_or(race.seconds, |run| run.header.seconds());
    let medals = flight.run.as_ref().and_then(|run| Medal::times(&run.header));
    if arguments.json {
        output::print(json!({
            "course": course + 1,
            "name": name,
            "edition": city.id.edition,
            "finished": race.finished,
            "seconds": seconds,
            "rings": race.rings,
            "hooks_fired": flight.hooks_fired,
            "pulls": flight.pulls,
        "wraps": flight.wraps,
        "mean_speed": flight.mean_speed,
            "airborne_share": flight.airborne_share,
            "hard_hits": flight.hard_hits,
            "plan_seconds": plan_seconds,
            "hash": crate::math::hex(flight.end.hash()),
            "medals": medals.map(super::scores::medals_json),
        }))?;
    } else if race.finished {
        let (speed, hooks, hits) = (flight.mean_speed, flight.hooks_fired, flight.hard_hits);
        output::print(format_args!(
            "{name}: {} at {speed:.0} m/s, with {hooks} hooks and {hits} hard hits; planned in {plan_seconds:.1} s",
            time(seconds)
        ))?;
        medals.map_or(Ok(()), |medals| output::print(super::scores::medals_line(medals)))?;
    }
    ensure!(
        race.finished,
        "the autopilot found no way past ring {} of {name}, so there is no run; try another seed or tuning",
        race.rings + 1
    );
    Ok(())
}
