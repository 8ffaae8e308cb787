//! `grapnel scores`: prints a city's scoreboard, with the medal times and best runs of each course.

use anyhow::Result;
use clap::Args;
use serde_json::{Value, json};

use super::course_choice::{Choice, CourseOption, cached_proof};
use super::options::CityOptions;
use super::output;
use crate::city::{City, CityId, CourseId, FINDS, Slot, course_count};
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
    let choice = arguments.course.choose(&arguments.city)?;
    let CityId { seed, blocks, edition } = choice.city;
    let (city, store) = (City::generate(choice.city), Store::new(choice.city));
    let (mut board, problems) = store.board();
    problems.iter().for_each(|problem| output::tell(format_args!("warning: {problem}")));
    for (fingerprint, path) in board.pending() {
        board.settle(fingerprint, store.verify(&path, fingerprint, &city));
    }

    let finds = store.finds();
    let found = (0..FINDS).filter(|find| finds.contains(find)).count();
    let (mut lines, mut courses) = (
        vec![format!(
            "Seed {seed}, {blocks} blocks a side, edition {edition}. Found: {found} of {FINDS}."
        )],
        Vec::new(),
    );
    for (course, name) in listed(&choice, &board, &city)? {
        let autopilot = cached_proof(course.slot, city.id)
            .map(|run| run.header)
            .filter(|it| it.fit == course.fit);
        let (medals, mut runs) = (autopilot.as_ref().and_then(Medal::times), Vec::new());
        lines.push(format!(
            "{:>2}  {name:16} {}",
            course.slot,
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
        let best_run = board.best(course).map(|best| best.header.course_in(&city));
        let segments = best_run.map(|course| board.best_segments(&course)).unwrap_or_default();
        let sum = (!segments.is_empty()).then(|| f64::from(segments.iter().sum::<u32>()) / 1000.0);
        lines.extend(sum.map(|sum| format!("        {}  the sum of the best segments", time(sum))));
        let segments: Value = segments.iter().map(|&it| f64::from(it) / 1000.0).collect();
        courses.push(json!({"course": course.slot, "fit": course.fit, "name": name, "medals": medals.map(medals_json), "runs": runs, "best_segments": segments, "sum_of_best": sum}));
    }
    if arguments.json {
        output::print(
            json!({"seed": seed, "blocks": blocks, "edition": edition, "found": found, "courses": courses}),
        )
    } else {
        lines.iter().try_for_each(|line| output::print(line.trim_end()))
    }
}

/// The courses to list, with their names: the one that was asked for, or else the numbered ones and
/// then any other that has a run.
fn listed(choice: &Choice, board: &Board, city: &City) -> Result<Vec<(CourseId, String)>> {
    let current = |slot: Slot| {
        cached_proof(slot, city.id).map_or(board.latest_fit(slot), |run| run.header.course_id())
    };
    let built_in = |id: CourseId| (id, city.course(id).data.name.clone());
    if choice.course.is_some() {
        let course = choice.course_in(city)?;
        return Ok(vec![match course.id.slot {
            Slot::Custom(_) => (course.id, course.data.name.clone()),
            slot => built_in(current(slot)),
        }]);
    }
    let numbered: Vec<CourseId> =
        (0..course_count(city.id.edition)).map(Slot::Numbered).map(current).collect();
    let other = |id: CourseId| match &board.entries(id)[0].header.custom_course {
        Some(course) => (id, course.name.clone()),
        None if city.id.edition.layout().has_set_pieces => built_in(id),
        None => (id, "(another edition)".into()),
    };
    let others = board.courses().filter(|id| !numbered.contains(id)).map(other);
    Ok(numbered.iter().copied().map(built_in).chain(others).collect())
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
