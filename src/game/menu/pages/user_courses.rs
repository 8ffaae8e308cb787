//! The list of the courses that the player has made or pasted, and the page of one of them.

use std::sync::Arc;

use crate::city::{CityId, CourseData, Slot};
use crate::edition::Edition;
use crate::game::menu::{Item, MenuAction, Page, Screen};
use crate::game::{Destination, GameContext, Opening};
use crate::records::UserCourse;
use crate::ui::{Card, Row};

pub fn page(context: &GameContext) -> Page<'_> {
    let here = context.session.city.id;
    // Edition 1 is frozen, so a course is always made in a later one.
    let edition = if here.edition.layout().has_set_pieces { here.edition } else { Edition::NEWEST };
    let new = Destination { city: CityId { edition, ..here }, opening: Opening::Edit(None) };
    let item = |course: &Arc<UserCourse>| {
        let row = Row::new(&course.data.name);
        let row =
            match context.progress.board.best(Slot::Custom(course.data.identity()).first_fit()) {
                Some(best) => super::scoreboard::with_time(row, best, context),
                None => row,
            };
        Item::new(row, MenuAction::Show(Screen::UserCourse(course.clone())))
    };
    let courses = &context.user_courses;
    let row = move |index: usize| match index {
        0 => Item::action("New course", MenuAction::GoTo(new.clone())),
        1 => Item::action("Paste a code", MenuAction::Paste),
        _ => courses.get(index - 2).map_or_else(Item::back, item),
    };
    Page::on_demand("Your courses", courses.len() + 3, row).with_card(|_, item| {
        match &item.action {
            MenuAction::GoTo(_) => {
                Card::note("Build a course in this city. It is saved as you go.")
            }
            MenuAction::Paste => {
                Card::note("Copy a friend's course code, then choose this to keep and play it.")
            }
            MenuAction::Show(Screen::UserCourse(course)) => card(course),
            _ => Card::default(),
        }
    })
}

pub fn course_page<'a>(course: &'a Arc<UserCourse>) -> Page<'a> {
    let items = vec![
        Item::action("Play", MenuAction::GoTo(Destination::playing(course.clone()))),
        Item::action("Edit", MenuAction::GoTo(Destination::editing(course.clone()))),
        Item::action("Copy its code", MenuAction::CopyCode(course.clone())),
        Item::back(),
    ];
    Page::new("Course", items).with_card(|_, _| card(course))
}

/// The course's description, or its number of rings if it has none.
pub fn summary(course: &CourseData) -> String {
    match (course.description.is_empty(), course.rings.len()) {
        (false, _) => course.description.clone(),
        (true, 1) => "One ring.".into(),
        (true, rings) => {
            format!("{rings} rings{}.", if course.any_order { ", in any order" } else { "" })
        }
    }
}

fn card(UserCourse { data, path, .. }: &UserCourse) -> Card {
    let file = path.as_ref().map(|path| format!("\n\n{}", path.display())).unwrap_or_default();
    let lines = vec![Row::new("City").with_value(format!("No. {}", data.city.seed))];
    Card { heading: data.name.clone(), text: summary(data) + &file, lines, map: None }
}
