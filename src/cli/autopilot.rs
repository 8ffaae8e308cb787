//! `grapnel autopilot`: flies a course with the autopilot, reports its time and can save the run.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::Args;
use serde_json::{Value, json};

use super::choice::one_of;
use super::course_choice::CourseOption;
use super::options::{CityOptions, TuningOption, UsageError};
use super::output;
use crate::autopilot::{Habit, Moves, PilotStyle, Trick};
use crate::city::{City, CourseId, MAX_FITS};
use crate::play::autopilot_run::{self, NEVER_CANCEL};
use crate::records::{Medal, Store, time};
use crate::sim::{DT, Tuning};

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
    #[arg(long, value_name = "TRICK", value_delimiter = ',', conflicts_with = "hooks_only", value_parser = one_of::<Trick>())]
    without: Vec<Trick>,
    /// Hold no hook for longer than this, to see what a long swing is worth
    #[arg(long, value_name = "S")]
    longest_hold: Option<f64>,
    /// Fly as well as possible with a bad habit, to see whether the rules reward that habit
    #[arg(long, conflicts_with_all = ["hooks_only", "without"], value_parser = one_of::<Habit>())]
    habit: Option<Habit>,
    /// Also fly the pilots that set the medals, and keep their times for the game and `scores`
    #[arg(long, conflicts_with_all = ["tuning", "hooks_only", "without", "longest_hold", "habit"])]
    medals: bool,
    /// Fly this fit of a built-in course, from 0, and do not fit it again on failure
    #[arg(long, value_name = "N", conflicts_with = "medals", value_parser = clap::value_parser!(u32).range(..i64::from(MAX_FITS)))]
    fit: Option<u32>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Arguments {
    fn moves(&self) -> Result<Moves<'_>> {
        let decision = f64::from(PilotStyle::of(self.city.id().edition).decision_ticks) * DT;
        let longest_hold = self.longest_hold.unwrap_or(f64::INFINITY);
        ensure!(
            longest_hold + DT / 2.0 >= decision,
            UsageError(
                "--longest-hold must be at least one decision: 0.2 s, or 0.4 s in edition 1"
            )
        );
        let forbidden = if self.hooks_only { Moves::HOOKS_ONLY.forbidden } else { &self.without };
        Ok(Moves { forbidden, longest_hold, habit: self.habit, ..Moves::ALL })
    }
}

pub fn run(arguments: Arguments) -> Result<()> {
    let choice = arguments.course.choose(&arguments.city)?;
    let (tuning, moves) = (arguments.tuning.load(choice.city.edition)?, arguments.moves()?);
    let city = City::generate(choice.city);
    let mut course = choice.course_in(&city)?;
    if let Some(fit) = arguments.fit.filter(|&fit| fit != course.id.fit) {
        ensure!(
            autopilot_run::can_refit(&course),
            UsageError("only a built-in course of edition 2 has more than one fit")
        );
        course = city.course(CourseId { fit, ..course.id });
    }
    let is_proof =
        moves == Moves::ALL && tuning == Tuning::of(city.id.edition) && arguments.fit.is_none();
    let first_choice = course.id;
    let began = Instant::now();
    let (course, mut flight) = match is_proof {
        true => autopilot_run::prove(course, &city, NEVER_CANCEL),
        false => (course.clone(), autopilot_run::fly(&course, &tuning, moves)),
    };
    let plan_seconds = began.elapsed().as_secs_f64();
    if let Some((run, path)) = flight.run.as_ref().zip(arguments.out.as_ref()) {
        run.write(path)?;
    }
    let (store, pilot_version) = (Store::new(city.id), PilotStyle::of(city.id.edition).version);
    if let Some(run) = flight.run.as_mut().filter(|_| arguments.medals) {
        for (medal, run) in autopilot_run::set_medals(run, &course, NEVER_CANCEL) {
            store.cache_medal_run(&run, medal, pilot_version)?;
        }
    }
    // A refit is remembered, so that the game and the other commands offer the same course.
    let is_new_fit = is_proof && course.id.fit != first_choice.fit;
    if let Some(run) = flight.run.as_ref().filter(|_| arguments.medals || is_new_fit) {
        store.cache(run, pilot_version)?;
    }

    let (name, race, stats) = (&course.data.name, &flight.end.race, &flight.stats);
    let seconds = flight.run.as_ref().map_or(race.seconds, |run| run.header.seconds());
    let medals = flight.run.as_ref().and_then(|run| Medal::times(&run.header));
    let printed = if arguments.json {
        let mut report = json!({
            "course": course.id.slot,
            "fit": course.id.fit,
            "name": name,
            "edition": city.id.edition,
            "finished": race.finished,
            "seconds": seconds,
            "rings": race.rings,
            "plan_seconds": plan_seconds,
            "hash": crate::math::hex(flight.end.hash()),
            "medals": medals.map(super::scores::medals_json),
        });
        if let (Value::Object(report), Value::Object(stats)) = (&mut report, json!(stats)) {
            report.extend(stats);
        }
        output::print(report)
    } else if race.finished {
        let (speed, hooks, hits) = (stats.mean_speed, stats.hooks_fired, stats.hard_hits);
        output::print(format_args!(
            "{name}: {} at {speed:.0} m/s, with {hooks} hooks and {hits} hard hits; planned in {plan_seconds:.1} s",
            time(seconds)
        ))?;
        medals.map_or(Ok(()), |medals| output::print(super::scores::medals_line(medals)))
    } else {
        Ok(())
    };
    // A closed pipe counts as success, so it must not hide a course that was not finished.
    ensure!(
        race.finished,
        "the autopilot found no way past ring {} of {name}, so there is no run; try another seed or tuning",
        race.first_left + 1
    );
    printed
}
