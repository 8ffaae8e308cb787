//! The list of built-in courses, one cup at a time, and the card that shows a course's map and medals.

use std::sync::Arc;

use crate::city::{Course, Cup, Slot, cups};
use crate::game::menu::{Item, MenuAction, Page, Screen};
use crate::game::progress::AceRun;
use crate::game::{GameContext, Opening};
use crate::records::{Medal, time, to_seconds};
use crate::ui::{Card, Row};

/// The rows are the cup if there is a choice of them, its courses, free roam and Back.
pub fn page(cup: usize, context: &GameContext) -> Page<'_> {
    let all_cups = cups(context.session.city.id.edition);
    let stepper =
        Item::new(Row::new("Cup").with_stepper(all_cups[cup].name), MenuAction::StepCup(cup));
    let mut items = Vec::from_iter((all_cups.len() > 1).then_some(stepper));
    let first_course = items.len();
    items.extend(all_cups[cup].courses.clone().map(|index| {
        let course = context.progress.course(Slot::Numbered(index));
        let mut row = Row::new(format!("{}  {}", index + 1, course.data.name));
        if let Some(best) = context.progress.board.best(course.id) {
            row = super::scoreboard::with_time(row, best, context);
        }
        play_item(Row { course: Some(course), ..row }, index, context)
    }));
    let course_rows = first_course..items.len();
    items.extend([free_roam_item(context), Item::back()]);
    Page::new("Courses", items).with_course_rows(course_rows).with_card(move |_, item| {
        match item.action {
            // The map would hide the fly-over.
            MenuAction::Open(Opening::Play(Some(index))) => Card {
                map: None,
                ..card(Some(context.progress.course(Slot::Numbered(index))), context)
            },
            MenuAction::Open(Opening::Play(None)) => card(None, context),
            MenuAction::Locked(needed) => {
                Card { heading: "Locked".into(), ..Card::note(&how_to_open(needed)) }
            }
            MenuAction::StepCup(_) => cups_card(&all_cups, context),
            _ => Card::default(),
        }
    })
}

/// A row that starts a numbered course, or that says what it takes to open it.
pub fn play_item(row: Row, index: usize, context: &GameContext) -> Item {
    match context.progress.medals_to_open(index, &context.profile.settings) {
        0 => Item::play(row, Some(index)),
        needed => Item::new(row.with_value(locked_label(needed)), MenuAction::Locked(needed)),
    }
}

pub fn how_to_open(needed: usize) -> String {
    let medals = if needed == 1 { "medal" } else { "medals" };
    format!(
        "Win {needed} more {medals} to open this cup, or open them all under Settings, Comfort and assists."
    )
}

/// The row that leads to the cup of the course that is being played.
pub fn link(context: &GameContext) -> Item {
    let index = context.session.start.id.slot.number().map_or(0, |number| number - 1);
    Item::link("Courses", Screen::Courses(context.progress.cup_of(index).unwrap_or(0)))
}

pub fn free_roam_item(context: &GameContext) -> Item {
    Item::play(Row::new("Free roam").with_value(context.progress.finds.tally()), None)
}

/// The card of a course, or of free roam for `None`.
pub fn card(course: Option<Arc<Course>>, context: &GameContext) -> Card {
    let map = Some((context.session.city.clone(), course.clone()));
    let Some(course) = course else {
        let note = Card::note(
            "No rings and no clock. Green beams mark things to find, and orange ones the starts of courses. Chain long arcs, near misses, wraps and low passes for style.",
        );
        return Card { heading: "Free roam".into(), map, ..note };
    };
    let ace_run = context.progress.medal_worker.ace_run(course.id.slot);
    let medal_row = |(medal, limit): (Medal, u32)| Row {
        medal: Some(medal),
        ..Row::new(medal.name()).with_value(time(to_seconds(limit)))
    };
    let lines = match ace_run.run().and_then(|run| Medal::times(&run.header)) {
        Some(medals) => medals.map(medal_row).into(),
        None if matches!(ace_run, AceRun::Unfinished(_)) => {
            vec![Row::new("No medals: the autopilot could not finish")]
        }
        None if matches!(ace_run, AceRun::Unknown) => vec![Row::new("Checking the route…")],
        None => vec![Row::new("Timing the medals…")],
    };
    let text = super::user_courses::summary(&course.data);
    Card { heading: course.data.name.clone(), text, lines, map }
}

fn cups_card(all_cups: &[Cup], context: &GameContext) -> Card {
    let line = |Cup { name, courses }: &Cup| {
        let finished =
            courses.clone().filter_map(|index| context.progress.best_entry(index)).count();
        Row::new(*name).with_value(
            match context.progress.medals_to_open(courses.start, &context.profile.settings) {
                0 => format!("{finished} of {} finished", courses.len()),
                needed => locked_label(needed),
            },
        )
    };
    let lines = all_cups.iter().map(line).collect();
    Card {
        heading: "Cups".into(),
        lines,
        ..Card::note("Each cup is harder than the one before. Medals open them.")
    }
}

fn locked_label(needed: usize) -> String {
    format!("Locked: {needed} to go")
}
