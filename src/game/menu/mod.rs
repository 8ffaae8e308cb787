//! The stack of open screens, and what a key, a pad or a mouse means in them. It changes nothing
//! outside itself: it replies, and the game obeys.

mod cards;
pub(super) mod knobs;
mod pages;
mod seed_box;

use knobs::Group;
pub use pages::{Choice, Pages};
use seed_box::SeedBox;

use super::key_repeat::{Step, wrap_index};
use crate::city::COURSES;
use crate::settings::{Action, Control};
use crate::ui::{Page, Pointer};

#[derive(Default)]
pub struct Menus {
    /// The action that the next press will be bound to.
    pub rebinding: Option<Action>,
    pub seed: SeedBox,
    stack: Vec<Open>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Screen {
    /// The title screen of a first launch.
    Welcome,
    Title,
    Courses,
    City,
    Pause,
    Results,
    /// Of a course, counted from 0.
    Scoreboard(usize),
    /// A course, and a place on its scoreboard.
    Run(usize, usize),
    Settings,
    Knobs(Group),
    Bindings,
    /// Asks what the latest parcel is for.
    Install,
    Download,
}

pub enum Reply {
    Ignore,
    Select(usize),
    /// `by` is 0 to choose the row, and 1 or -1 to step its value.
    Choose {
        row: usize,
        by: i32,
    },
    /// These two are for the seed box.
    Digit(u64),
    Erase,
    Back,
}

#[derive(Clone, Copy)]
struct Open {
    screen: Screen,
    selected: usize,
    /// The first row that shows.
    first: usize,
}

impl Menus {
    pub fn new(seed: u64) -> Self {
        Self { seed: SeedBox { number: seed, ..SeedBox::default() }, ..Self::default() }
    }

    pub fn top(&self) -> Option<Screen> {
        self.stack.last().map(|open| open.screen)
    }

    pub fn is_on_title(&self) -> bool {
        self.stack.first().is_some_and(|open| open.screen.is_title())
    }

    /// The course whose medals the top screen shows.
    pub fn course_in_view(&self) -> Option<usize> {
        match *self.stack.last()? {
            Open { screen: Screen::Courses, selected, .. } if selected < COURSES => Some(selected),
            Open { screen: Screen::Scoreboard(course), .. } => Some(course),
            _ => None,
        }
    }

    pub fn push(&mut self, screen: Screen) {
        self.stack.push(Open { screen, selected: 0, first: 0 });
        self.seed.is_typing = false;
    }

    /// Nothing lies behind the title or the results, so they stay.
    pub fn pop(&mut self) -> Option<Screen> {
        let can_go = |open: &mut Open| !open.screen.is_title() && open.screen != Screen::Results;
        self.stack.pop_if(can_go).map(|open| open.screen)
    }

    pub fn close(&mut self) {
        self.stack.clear();
    }

    pub fn select(&mut self, row: usize, page: &Page, pointer: Option<Pointer>) {
        if let Some(open) = self.stack.last_mut() {
            open.selected = row;
            open.first = pointer.map_or(page.first, |pointer| page.visible(pointer.screen).start);
        }
    }

    pub fn press(
        &self,
        control: Control,
        action: Option<Action>,
        page: &Page,
        pointer: Option<Pointer>,
    ) -> Reply {
        use Control::*;
        let is_on = |screen: Screen| self.top() == Some(screen);
        let choose = Reply::Choose { row: page.selected, by: 0 };
        match (control, action) {
            (Enter | NumpadEnter | PadSouth, _) => choose,
            // A late jump must not dismiss the results.
            (Space, _) if !is_on(Screen::Results) => choose,
            (MouseLeft, _) => match pointer.and_then(|it| page.row_at(it.screen, it.place)) {
                Some((row, by)) => Reply::Choose { row, by },
                // The click that comes back to the game fires nothing.
                None if is_on(Screen::Pause) => Reply::Back,
                None => Reply::Ignore,
            },
            (Backspace, _) if is_on(Screen::City) => Reply::Erase,
            _ if let Some(digit) = control.digit().filter(|_| is_on(Screen::City)) => {
                Reply::Digit(digit)
            }
            (Escape | PadEast | MouseRight, _) => Reply::Back,
            (_, Some(Action::Pause | Action::Scoreboard)) => Reply::Back,
            _ => Reply::Ignore,
        }
    }

    pub fn hover(&self, page: &Page, pointer: Pointer) -> Reply {
        let under = page.row_at(pointer.screen, pointer.place).filter(|_| self.rebinding.is_none());
        under.map_or(Reply::Ignore, |(row, _)| Reply::Select(row))
    }
}

impl Reply {
    pub fn to_step(step: Step, wraps: bool, page: &Page) -> Self {
        let (row, count) = (page.selected, page.rows.len());
        match step {
            Step::Across(by) if page.rows[row].steps => Self::Choose { row, by },
            Step::Across(_) => Self::Ignore,
            Step::Down(by) if wraps => Self::Select(wrap_index(row, by, count)),
            Step::Down(by) => Self::Select(row.saturating_add_signed(by as isize).min(count - 1)),
        }
    }
}

impl Screen {
    fn is_title(self) -> bool {
        matches!(self, Self::Title | Self::Welcome)
    }
}
