//! The scoreboard of a course, and the page of one stored run.

use std::sync::Arc;

use crate::city::{Course, CourseId};
use crate::game::menu::{Item, MenuAction, Page, Screen};
use crate::game::{GameContext, Opening};
use crate::records::{Entry, Header, difference, time, to_seconds};
use crate::ui::{Card, Row};

/// A card has room for this many splits.
const MAX_SPLITS: usize = 8;

/// The rows are the course, then each run (or a line to say that there are none), then Back.
pub fn page<'a>(course: &'a Arc<Course>, context: &'a GameContext) -> Page<'a> {
    let entries = context.progress.board.entries(course.id);
    let last = entries.len().max(1) + 1;
    let item = move |index: usize| match index {
        0 => {
            let row = Row::new("Course").with_stepper(&course.data.name);
            Item::new(row, MenuAction::StepCourse(course.id.slot))
        }
        _ if index == last => Item::back(),
        _ if entries.is_empty() => Item::action("No runs yet", MenuAction::Nothing),
        _ => run_item(course.id, index - 1, context),
    };
    Page::on_demand("Scoreboard", last + 1, item).with_card(move |_, item| match &item.action {
        MenuAction::Show(Screen::Run(entry)) => run_card(entry, context),
        _ => segments_card(course, context),
    })
}

pub fn run_page<'a>(entry: &'a Entry, context: &'a GameContext) -> Page<'a> {
    let items = vec![
        Item::action("Watch it", MenuAction::OpenRun(entry.path.clone(), Opening::Watch)),
        Item::action("Race it", MenuAction::OpenRun(entry.path.clone(), Opening::racing)),
        Item::action("Export", MenuAction::ExportFile(entry.path.clone())),
        Item::back(),
    ];
    Page::new("Run", items).with_card(|_, _| run_card(entry, context))
}

/// Adds a stored run's time and medal to `row`.
pub fn with_time(row: Row, entry: &Entry, context: &GameContext) -> Row {
    Row { medal: context.progress.medal_of(entry), ..row.with_value(time(entry.header.seconds())) }
}

/// A line for each ring, with the run's split and how far that is from `best`.
pub fn split_rows(run: &Header, best: Option<&Header>) -> Vec<Row> {
    let row = |(ring, &split): (usize, &u32)| {
        let best = best.and_then(|best| best.splits.get(ring));
        let gap = best.map(|&best| format!("{}    ", difference(split, best))).unwrap_or_default();
        Row::new(format!("Ring {}", ring + 1)).with_value(gap + &time(to_seconds(split)))
    };
    run.splits.iter().take(MAX_SPLITS).enumerate().map(row).collect()
}

/// The course's card, with the player's best time for each segment once there is one.
fn segments_card(course: &Arc<Course>, context: &GameContext) -> Card {
    let mut card = super::courses::card(Some(course.clone()), context);
    let segments = context.progress.board.best_segments(course);
    let row = |label: String, time_ms: u32| Row::new(label).with_value(time(to_seconds(time_ms)));
    if !segments.is_empty() {
        card.map = None;
        card.lines.push(row("Sum of your best segments".into(), segments.iter().sum()));
        let rings = segments.iter().zip(1..).take(MAX_SPLITS);
        card.lines.extend(rings.map(|(&best, ring)| row(format!("    To ring {ring}"), best)));
    }
    card
}

fn run_item(course: CourseId, index: usize, context: &GameContext) -> Item {
    let board = &context.progress.board;
    let entry = &board.entries(course)[index];
    let rank = board.rank(course, index).map_or("–".into(), |rank| rank.to_string());
    let label = entry.labels().first().map(|label| format!(" ({label})")).unwrap_or_default();
    let row = with_time(Row::new(format!("{rank}  {}{label}", entry.header.name)), entry, context);
    Item::new(row, MenuAction::Show(Screen::Run(entry.clone())))
}

fn run_card(entry: &Entry, context: &GameContext) -> Card {
    let run = &entry.header;
    let best = context.progress.best(run.course_id()).filter(|&best| best != run);
    let mut about = vec![run.name.as_str(), &run.date];
    about.extend(entry.labels());
    Card {
        heading: time(run.seconds()),
        lines: split_rows(run, best),
        ..Card::note(&about.join(", "))
    }
}
