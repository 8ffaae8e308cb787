//! The menu that is on screen: what a key, a pad or the mouse means in it, and how it is drawn.

use super::stack::Selection;
use super::{MenuAction, Page, Screen};
use crate::game::input::InputEvent;
use crate::game::key_repeat::{Step, wrap_index};
use crate::game::{GameContext, GameEvent};
use crate::settings::{Action, Control};
use crate::ui::{MenuLayout, MenuPanel, Pointer, RoamMap};

pub struct Menu<'a> {
    pub page: Page<'a>,
    pub selected: usize,
    /// The index of the row that was at the top when the selection last moved.
    pub(super) scroll: usize,
    /// The time since the screen was opened or returned to (s).
    pub(super) age: f32,
    /// True for the pause and results screens of the player's own run.
    pub(super) is_over_play: bool,
    pub(super) is_rebinding: bool,
    pub screen: &'a Screen,
    pub(super) context: &'a GameContext,
}

/// What an input asks of the game.
pub enum MenuCommand {
    Ignore,
    Select(usize),
    /// `by` is 0 to choose the row, and 1 or -1 to step its value.
    Choose {
        row: usize,
        by: i32,
    },
    /// Adds a digit to the seed box.
    TypeDigit(u64),
    EraseDigit,
    Restart,
    /// Practises the stretch of the coach's first tip.
    Practise,
    Paste,
    Back,
}

impl Menu<'_> {
    pub fn command_for(&self, event: InputEvent) -> MenuCommand {
        match event {
            InputEvent::Press(control, action) => self.press(control, action),
            InputEvent::Step { step, wraps } => self.step(step, wraps),
            InputEvent::PointerMoved(pointer) if !self.is_rebinding => self
                .row_at(pointer)
                .map_or(MenuCommand::Ignore, |(row, _)| MenuCommand::Select(row)),
            _ => MenuCommand::Ignore,
        }
    }

    pub fn selection(&self) -> Selection {
        let id = Some(self.page.item(self.selected).id());
        Selection { index: self.selected, id, scroll: self.scroll }
    }

    /// The selection of row `index`. The list keeps its scroll position, so that rows do not move
    /// from under the cursor.
    pub fn selection_of(&self, index: usize) -> Selection {
        let visible = self.context.pointer.map(|pointer| self.layout().visible(pointer.screen));
        let scroll = visible.map_or(self.scroll, |visible| visible.start);
        Selection { index, id: Some(self.page.item(index).id()), scroll }
    }

    /// The event that reports the selected row.
    pub fn event(&self) -> GameEvent {
        let row = self.page.item(self.selected).row;
        GameEvent::Menu { title: self.page.title, row: row.label, value: row.value }
    }

    pub fn layout(&self) -> MenuLayout {
        MenuLayout {
            row_count: self.page.len,
            course_rows: self.page.course_rows.clone(),
            selected: self.selected,
            scroll: self.scroll,
        }
    }

    pub fn paint(&self, painter: &egui::Painter) {
        let panel = MenuPanel {
            title: self.page.title,
            has_logo: matches!(self.screen, Screen::Title | Screen::Welcome),
            layout: self.layout(),
            row: &|index| self.page.item(index).row,
            card: self.page.card(self.selected),
            results: self.page.results.as_ref(),
            map: self.page.map.clone().map(|map| match self.page.item(self.selected).action {
                MenuAction::SetWaypoint(point) => RoamMap { highlight: Some(point), ..map },
                _ => map,
            }),
            hint: &self.hint(),
            age: self.age,
            is_steady: self.context.profile.settings.comfort,
        };
        panel.paint(painter);
    }

    /// The controls that work on this screen.
    fn hint(&self) -> String {
        let profile = &self.context.profile;
        let [choose, back] = if profile.on_pad { ["South", "East"] } else { ["Enter", "Esc"] };
        let mut hint = format!("[{choose}] Choose");
        if !matches!(self.screen, Screen::Welcome | Screen::Title | Screen::Results) {
            hint += &format!("    [{back}] Back");
        }
        if self.is_over_play {
            hint += &format!("    {} Restart", profile.keys(&[Action::Restart]));
        }
        if self.offers_practice() {
            hint += &format!("    {} Practise", profile.keys(&[Action::Interact]));
        }
        hint
    }

    /// Whether this is a race's results, and the coach has a tip.
    fn offers_practice(&self) -> bool {
        self.page.results.is_some() && !self.context.tips().is_empty()
    }

    fn press(&self, control: Control, action: Option<Action>) -> MenuCommand {
        use Control::*;
        let choose = MenuCommand::Choose { row: self.selected, by: 0 };
        let has_seed_box = matches!(self.screen, Screen::City);
        match (control, action) {
            (Enter | NumpadEnter | PadSouth, _) => choose,
            // Space does not choose on the results, which a late jump would otherwise dismiss.
            (Space, _) if !matches!(self.screen, Screen::Results) => choose,
            (MouseLeft, _) => match self.context.pointer.and_then(|pointer| self.row_at(pointer)) {
                Some((row, by)) => MenuCommand::Choose { row, by },
                // A click beside the pause menu resumes the game, and fires no hook.
                None if matches!(self.screen, Screen::Pause) => MenuCommand::Back,
                None => MenuCommand::Ignore,
            },
            (KeyV, _) if matches!(self.screen, Screen::UserCourses) => MenuCommand::Paste,
            (Backspace, _) if has_seed_box => MenuCommand::EraseDigit,
            _ if let Some(digit) = control.digit().filter(|_| has_seed_box) => {
                MenuCommand::TypeDigit(digit)
            }
            (Escape | PadEast | MouseRight, _) => MenuCommand::Back,
            (_, Some(Action::Pause | Action::Scoreboard)) => MenuCommand::Back,
            (_, Some(Action::Map)) if matches!(self.screen, Screen::Map) => MenuCommand::Back,
            (_, Some(Action::Interact)) if matches!(self.screen, Screen::Coach) => choose,
            (_, Some(Action::Interact)) if self.offers_practice() => MenuCommand::Practise,
            (_, Some(Action::Restart)) if self.is_over_play => MenuCommand::Restart,
            // Over play, the player may still be steering, which must not move the selection.
            (_, Some(Action::Forward)) if !self.is_over_play => self.step(Step::Down(-1), true),
            (_, Some(Action::Backward)) if !self.is_over_play => self.step(Step::Down(1), true),
            _ => MenuCommand::Ignore,
        }
    }

    fn step(&self, step: Step, wraps: bool) -> MenuCommand {
        let (row, count) = (self.selected, self.page.len);
        match step {
            Step::Across(by) if self.page.item(row).row.is_stepper => {
                MenuCommand::Choose { row, by }
            }
            Step::Across(_) => MenuCommand::Ignore,
            Step::Down(by) if wraps => MenuCommand::Select(wrap_index(row, by, count)),
            Step::Down(by) => {
                MenuCommand::Select(row.saturating_add_signed(by as isize).min(count - 1))
            }
        }
    }

    /// The row under the cursor, with 1 or -1 if the cursor is on one of its stepper's arrows.
    fn row_at(&self, pointer: Pointer) -> Option<(usize, i32)> {
        let (index, rect) = self.layout().row_at(pointer)?;
        Some((index, self.page.item(index).row.step_at(rect, pointer.position)))
    }
}
