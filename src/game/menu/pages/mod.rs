//! The menu pages that more than one mode leads to. A mode's own pages are in its folder.

pub mod career;
pub mod coach;
pub mod courses;
pub mod imports;
pub mod school;
pub mod scoreboard;
pub mod settings;
pub mod user_courses;

use super::{Item, MenuAction, Page, Screen};
use crate::game::{GameContext, Opening};
use crate::ui::Row;

/// The pause page, with a mode's own rows between Resume and the rows that every mode has.
pub fn pause(own_items: Vec<Item>, context: &GameContext) -> Page<'_> {
    let mut items = vec![Item::new(Row::new("Resume").major(), MenuAction::Back)];
    items.extend(own_items);
    items.extend([
        open_item(),
        courses::link(context),
        Item::link("Settings", Screen::Settings),
        Item::open("Title screen", Opening::Title),
        Item::quit(),
    ]);
    Page::new("Paused", items)
        .with_card(|_, _| courses::card(context.session.course.clone(), context))
}

pub fn open_item() -> Item {
    Item::new(Row::new("Open").shown_as("Open a file"), MenuAction::Show(Screen::Open))
}
