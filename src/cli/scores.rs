//! `grapnel scores`: prints a city's scoreboard, with the medal times and best runs of each course.

use anyhow::Result;
use clap::Args;
use serde_json::{Value, json};

use super::options::{CityOptions, CourseOption};
use super::output;
use crate::autopilot::PilotStyle;
use crate::city::{COURSE_DESIGNS, COURSES, City, CityId, FINDS};
use crate::records::time;
use crate::records::{Board, Medal, Store};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    city: CityOptions,
    #[command(flatten)]
    course: CourseOption,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// The number of runs of each class that the text output shows. The JSON output lists every run.
const PLACES: usize = 5;

pub fn run(arguments: Arguments) -> Result<()> {
    let city @ CityId { seed, blocks, edition } = arguments.city.id();
    let store = Store::new(city);
    let (mut board, problems) = store.board();
    problems.iter().for_each(|problem| output::tell(format_args!("warning: {problem}")));
    verify_pending(&mut board, &store, city);

    let finds = store.finds();
    let found = (0..FINDS).filter(|find| finds.contains(find)).count();
    let (mut lines, mut courses) = (
        vec![format!(
            "Seed {seed}, {blocks} blocks a side, edition {edition}. Found: {found} of {FINDS}."
        )],
        Vec::new(),
    );
    for course in
        (0..COURSES).filter(|&course| arguments.course.index().is_none_or(|only| only == course))
    {
        let autopilot = store.cached(course, PilotStyle::of(edition).version).map(|run| run.header);
        let (name, medals, mut runs) =
            (COURSE_DESIGNS[course].name, autopilot.as_ref().and_then(Medal::times), Vec::new());
        lines.push(format!(
            "{:2}  {name:16} {}",
            course + 1,
            medals.map(medals_line).unwrap_or_default()
        ));
        let mut unranked = 0;
        for (index, entry) in board.entries(course).iter().enumerate() {
            let (run, class, rank) = (&entry.header, entry.class(), board.rank(course, index));
            let medal = autopilot.as_ref().and_then(|autopilot| entry.medal(autopilot));
            unranked += usize::from(rank.is_none());
            if rank.unwrap_or(unranked) <= PLACES {
                let note = medal.map_or(entry.labels().join(", "), |medal| medal.name().into());
                lines.push(format!(
                    "    {:>2}  {}  {}  {}  {note}",
                    rank.map_or("-".into(), |rank| rank.to_string()),
                    time(run.seconds()),
                    run.date,
                    run.name
                ));
            }
            runs.push(json!({
                "class": class,
                "rank": rank,
                "seconds": run.seconds(),
                "splits": Value::from_iter(run.splits.iter().map(|&split| f64::from(split) / 1000.0)),
                "medal": medal,
                "labels": entry.reasons(),
                "edition": run.edition,
                "name": run.name,
                "date": run.date,
                "file": entry.path.to_string_lossy(),
            }));
        }
        courses.push(json!({"course": course + 1, "name": name, "medals": medals.map(medals_json), "runs": runs}));
    }
    if arguments.json {
        output::print(
            json!({"seed": seed, "blocks": blocks, "edition": edition, "found": found, "courses": courses}),
        )
    } else {
        lines.iter().try_for_each(|line| output::print(line.trim_end()))
    }
}

/// Replays the runs that have never been verified. The city is only generated if there are any.
fn verify_pending(board: &mut Board, store: &Store, city: CityId) {
    let city = std::cell::LazyCell::new(|| City::generate(city));
    for (fingerprint, path) in board.pending() {
        board.settle(fingerprint, store.verify(&path, fingerprint, &city));
    }
}

pub fn medals_json(medals: [(Medal, u32); 4]) -> Value {
    medals
        .into_iter()
        .map(|(medal, time)| (medal.name().to_lowercase(), f64::from(time) / 1000.0))
        .collect()
}

pub fn medals_line(medals: [(Medal, u32); 4]) -> String {
    medals
        .map(|(medal, limit)| format!("{} {}", medal.name(), time(f64::from(limit) / 1000.0)))
        .join("  ")
}
