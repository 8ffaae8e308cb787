//! The list of courses, and the card that shows a course's map and medals.

use crate::city::COURSES;
use crate::game::GameContext;
use crate::game::menu::{Item, Page};
use crate::game::progress::AceRun;
use crate::records::{Medal, time};
use crate::ui::{Card, Row};

pub fn page(context: &GameContext) -> Page<'_> {
    let item = |course: usize| {
        let name = context.session.city.courses[course].design.name;
        let mut row = Row::new(format!("{}  {name}", course + 1));
        if let Some(best) = context.progress.board.best(course) {
            row = super::scoreboard::with_time(row, best, context);
        }
        Item::play(row, Some(course))
    };
    let row = move |index: usize| match index {
        ..COURSES => item(index),
        COURSES => free_roam_item(context),
        _ => Item::back(),
    };
    Page::on_demand("Courses", COURSES + 2, row)
        .with_card(|selected, _| card((selected < COURSES).then_some(selected), context))
}

pub fn free_roam_item(context: &GameContext) -> Item {
    Item::play(Row::new("Free roam").with_value(context.progress.finds.tally()), None)
}

/// The card of a course, counted from 0, or of free roam for `None`.
pub fn card(course: Option<usize>, context: &GameContext) -> Card {
    let city = &context.session.city;
    let map = Some((city.clone(), course));
    let Some(course) = course else {
        let note = Card::note("No rings and no clock. Follow the green beams.");
        return Card { heading: "Free roam".into(), map, ..note };
    };
    let ace_run = context.progress.medal_worker.ace_run(course);
    let medal_row = |(medal, limit): (Medal, u32)| Row {
        medal: Some(medal),
        ..Row::new(medal.name()).with_value(time(f64::from(limit) / 1000.0))
    };
    let lines = match ace_run.run().and_then(|run| Medal::times(&run.header)) {
        Some(medals) => medals.map(medal_row).into(),
        None if matches!(ace_run, AceRun::Unfinished) => {
            vec![Row::new("No medals: the autopilot could not finish")]
        }
        None => vec![Row::new("Timing the medals…")],
    };
    let idea = city.courses[course].design;
    Card { heading: idea.name.into(), lines, map, ..Card::note(idea.description) }
}
