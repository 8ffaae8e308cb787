//! The contents of one menu screen: a title, rows, and a card about the selected row.

use std::ops::Range;
use std::path::PathBuf;

use super::{MenuAction, Screen};
use crate::game::Opening;
use crate::ui::{Card, Results, RoamMap, Row};

/// Makes the card for the selected item, given its index.
type CardMaker<'a> = Box<dyn Fn(usize, &Item) -> Card + 'a>;

/// Rows are made on demand, so that a scoreboard of thousands costs no more than a short one.
pub struct Page<'a> {
    pub title: &'static str,
    /// The number of rows, which is at least one.
    pub len: usize,
    /// The rows that are drawn as course cards, which are taller.
    pub course_rows: Range<usize>,
    /// Shown in place of a card.
    pub results: Option<Results>,
    pub map: Option<RoamMap>,
    item: Box<dyn Fn(usize) -> Item + 'a>,
    card: CardMaker<'a>,
}

/// A row, and what it does.
#[derive(Clone)]
pub struct Item {
    pub row: Row,
    pub action: MenuAction,
}

/// Identifies a row from one frame to the next, while rows around it come and go.
#[derive(Clone, PartialEq)]
pub enum ItemId {
    Label(String),
    /// A stored run is known by its file, because its label holds a rank that can change.
    RunFile(PathBuf),
}

impl<'a> Page<'a> {
    pub fn new(title: &'static str, items: Vec<Item>) -> Self {
        Self::on_demand(title, items.len(), move |index| items[index].clone())
    }

    pub fn on_demand(title: &'static str, len: usize, item: impl Fn(usize) -> Item + 'a) -> Self {
        let card = Box::new(|_, _: &Item| Card::default());
        Self { title, len, course_rows: 0..0, results: None, map: None, item: Box::new(item), card }
    }

    pub fn with_card(self, card: impl Fn(usize, &Item) -> Card + 'a) -> Self {
        Self { card: Box::new(card), ..self }
    }

    pub fn with_results(self, results: Results) -> Self {
        Self { results: Some(results), ..self }
    }

    pub fn with_map(self, map: RoamMap) -> Self {
        Self { map: Some(map), ..self }
    }

    pub fn with_course_rows(self, course_rows: Range<usize>) -> Self {
        Self { course_rows, ..self }
    }

    /// Gives every row the same plain card.
    pub fn with_note(self, text: &'static str) -> Self {
        self.with_card(move |_, _| Card::note(text))
    }

    pub fn item(&self, index: usize) -> Item {
        (self.item)(index)
    }

    pub fn card(&self, selected: usize) -> Card {
        (self.card)(selected, &self.item(selected))
    }

    /// The index of the row with this id, searching outwards from `near`, where it last was.
    pub fn find(&self, id: &ItemId, near: usize) -> Option<usize> {
        let at_distance = |distance: usize| [Some(near + distance), near.checked_sub(distance + 1)];
        let mut nearest_first = (0..self.len.max(near)).flat_map(at_distance).flatten();
        nearest_first.find(|&index| index < self.len && self.item(index).id() == *id)
    }
}

impl Item {
    pub fn new(row: Row, action: MenuAction) -> Self {
        Self { row, action }
    }

    /// A row that leads to another screen.
    pub fn link(label: &str, screen: Screen) -> Self {
        Self::action(label, MenuAction::Show(screen))
    }

    pub fn open(label: &str, opening: Opening) -> Self {
        Self::action(label, MenuAction::Open(opening))
    }

    /// A row that starts a numbered course, or free roam for `None`.
    pub fn play(row: Row, course: Option<usize>) -> Self {
        Self::new(row, MenuAction::Open(Opening::Play(course)))
    }

    pub fn action(label: &str, action: MenuAction) -> Self {
        Self::new(Row::new(label), action)
    }

    pub fn back() -> Self {
        Self::action("Back", MenuAction::Back)
    }

    pub fn quit() -> Self {
        Self::action("Quit", MenuAction::Quit)
    }

    pub fn id(&self) -> ItemId {
        match &self.action {
            MenuAction::Show(Screen::Run(entry)) => ItemId::RunFile(entry.path.clone()),
            _ => ItemId::Label(self.row.label.clone()),
        }
    }
}
