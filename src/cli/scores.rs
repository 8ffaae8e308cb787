//! `grapnel scores`: prints a city's scoreboard, with the medal times and best runs of each course.

use anyhow::Result;
use clap::Args;
use serde_json::{Value, json};

use super::course_choice::{Choice, CourseOption, cached_proof};
use super::options::CityOptions;
use super::output;
use crate::city::{City, CityId, CourseId, FINDS, Slot, course_count};
use crate::records::{Board, Entry, Header, Medal, Store, time, to_seconds};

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
    let courses = listed(&choice, &board, &city)?.into_iter();
    let courses: Vec<CourseScores> =
        courses.map(|(id, name)| CourseScores::new(id, name, &board, &city)).collect();
    if arguments.json {
        let courses: Value = courses.iter().map(CourseScores::json).collect();
        return output::print(json!({
            "seed": seed, "blocks": blocks, "edition": edition, "found": found, "courses": courses,
        }));
    }
    output::print(format_args!(
        "Seed {seed}, {blocks} blocks a side, edition {edition}. Found: {found} of {FINDS}."
    ))?;
    courses.iter().flat_map(CourseScores::lines).try_for_each(|line| output::print(line.trim_end()))
}

/// One course's part of the scoreboard.
struct CourseScores<'a> {
    id: CourseId,
    name: String,
    medals: Option<[(Medal, u32); 4]>,
    /// Each run, with its rank within its class and the medal that it earns.
    runs: Vec<(&'a Entry, Option<usize>, Option<Medal>)>,
    /// The least time of each segment (ms).
    best_segments: Vec<u32>,
}

impl<'a> CourseScores<'a> {
    fn new(id: CourseId, name: String, board: &'a Board, city: &City) -> Self {
        let autopilot =
            cached_proof(id.slot, city.id).map(|run| run.header).filter(|it| it.fit == id.fit);
        let runs = board.entries(id).iter().enumerate().map(|(index, entry)| {
            let medal = autopilot.as_ref().and_then(|autopilot| entry.medal(autopilot));
            (&**entry, board.rank(id, index), medal)
        });
        let best_segments =
            board.best(id).map(|best| board.best_segments(&best.header.course_in(city)));
        Self {
            id,
            name,
            medals: autopilot.as_ref().and_then(Medal::times),
            runs: runs.collect(),
            best_segments: best_segments.unwrap_or_default(),
        }
    }

    /// The time of a run that was made of the best segments (s).
    fn sum_of_best(&self) -> Option<f64> {
        (!self.best_segments.is_empty()).then(|| to_seconds(self.best_segments.iter().sum()))
    }

    fn lines(&self) -> Vec<String> {
        let medals = self.medals.map(medals_line).unwrap_or_default();
        let mut lines = vec![format!("{:>2}  {:16} {medals}", self.id.slot, self.name)];
        let mut unranked = 0;
        for &(entry, rank, medal) in &self.runs {
            unranked += usize::from(rank.is_none());
            if rank.unwrap_or(unranked) <= PLACES {
                let Header { date, name, .. } = &entry.header;
                let rank = rank.map_or("-".into(), |rank| rank.to_string());
                let note = medal.map_or(entry.labels().join(", "), |medal| medal.name().into());
                let time = time(entry.header.seconds());
                lines.push(format!("    {rank:>2}  {time}  {date}  {name}  {note}"));
            }
        }
        let sum = self.sum_of_best().map(time);
        lines.extend(sum.map(|sum| format!("        {sum}  the sum of the best segments")));
        lines
    }

    fn json(&self) -> Value {
        let runs = self.runs.iter().map(|&(entry, rank, medal)| {
            let run = &entry.header;
            json!({
                "class": entry.class(),
                "rank": rank,
                "seconds": run.seconds(),
                "splits": Value::from_iter(run.splits.iter().copied().map(to_seconds)),
                "medal": medal,
                "labels": entry.reasons(),
                "edition": run.edition,
                "name": run.name,
                "date": run.date,
                "file": entry.path.to_string_lossy(),
            })
        });
        json!({
            "course": self.id.slot,
            "fit": self.id.fit,
            "name": self.name,
            "medals": self.medals.map(medals_json),
            "runs": Value::from_iter(runs),
            "best_segments": Value::from_iter(self.best_segments.iter().copied().map(to_seconds)),
            "sum_of_best": self.sum_of_best(),
        })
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
        .map(|(medal, time)| (medal.name().to_lowercase(), to_seconds(time)))
        .collect()
}

pub fn medals_line(medals: [(Medal, u32); 4]) -> String {
    medals.map(|(medal, limit)| format!("{} {}", medal.name(), time(to_seconds(limit)))).join("  ")
}
