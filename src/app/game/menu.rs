//! The stack of open screens, and moving about in them with keys, pad or mouse.

use std::time::Duration;

use egui::{Pos2, Rect};
use serde_json::json;

use super::Game;
use super::choices::Choice;
use super::knobs::Group;

use crate::app::sound::Cue;
use crate::settings::{Action, Control};
use crate::sim::Buttons;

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

#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    Down(i32),
    Across(i32),
}

#[derive(Default)]
pub struct Menus {
    /// Each open screen, with its selected row and the first one that shows.
    stack: Vec<(Screen, usize, usize)>,
    /// A direction that is held, and the time until it repeats.
    pub held: Option<(Step, Duration)>,
    /// The cursor, and the screen that it is on.
    pub pointer: Option<(Pos2, Rect)>,
    pub wheel: f64,
    pub scrubbing: bool,
    /// The action that the next press will be bound to.
    pub rebinding: Option<Action>,
    /// The seed box, and the digit that a pad or a mouse would add to it.
    pub seed: u64,
    pub digit: u64,
    /// The first digit typed replaces what is in the box.
    pub is_typing: bool,
}

const FIRST_REPEAT: Duration = Duration::from_millis(400);
const REPEAT: Duration = Duration::from_millis(70);

impl Step {
    pub fn of(control: Control) -> Option<Self> {
        match control.name().strip_prefix("Arrow").or(control.name().strip_prefix("Pad"))? {
            "Up" => Some(Self::Down(-1)),
            "Down" => Some(Self::Down(1)),
            "Left" => Some(Self::Across(-1)),
            "Right" => Some(Self::Across(1)),
            _ => None,
        }
    }
}

impl Menus {
    pub fn new(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    pub fn top(&self) -> Option<Screen> {
        self.stack.last().map(|&(screen, ..)| screen)
    }

    /// The selected row, and the first that shows.
    pub fn place(&self) -> (usize, usize) {
        self.stack.last().map_or((0, 0), |&(_, selected, first)| (selected, first))
    }

    pub fn is_on_title(&self) -> bool {
        matches!(self.stack.first(), Some((Screen::Title | Screen::Welcome, ..)))
    }

    pub fn close(&mut self) {
        self.stack.clear();
        self.let_go();
    }

    pub fn let_go(&mut self) {
        (self.held, self.rebinding, self.scrubbing) = (None, None, false);
    }

    fn select(&mut self, row: usize, first: usize) {
        if let Some(top) = self.stack.last_mut() {
            (top.1, top.2) = (row, first);
        }
    }
}

impl Game {
    pub(super) fn show(&mut self, screen: Screen) {
        if self.menus.top().is_none() {
            // A pause in mid-swing does not drop the rope.
            let kept = if screen == Screen::Results {
                Buttons::default()
            } else {
                self.session.state.command.buttons
            };
            self.input.reset(kept);
        }
        self.menus.stack.push((screen, 0, 0));
        self.menus.is_typing = false;
        self.report_menu();
    }

    pub(super) fn back(&mut self) {
        if !matches!(self.menus.top(), Some(Screen::Title | Screen::Welcome | Screen::Results)) {
            if let Some((Screen::Install, ..)) = self.menus.stack.pop() {
                self.supplies.parcels.pop();
            }
            self.menus.let_go();
            self.report_menu();
        }
    }

    pub(super) fn press_in_menu(&mut self, control: Control) {
        let (screen, action) = (self.menus.top(), self.profile.settings.bindings.action(control));
        let is_over_play =
            matches!(screen, Some(Screen::Pause | Screen::Results)) && self.viewer.is_none();
        let digit = ["Digit", "Numpad"]
            .iter()
            .find_map(|prefix| control.name().strip_prefix(prefix)?.parse().ok());
        match (control.name(), action) {
            ("Enter" | "NumpadEnter" | "PadSouth", _) => self.accept(0),
            // A late jump must not dismiss the results.
            ("Space", _) if screen != Some(Screen::Results) => self.accept(0),
            ("MouseLeft", _) => self.click(),
            ("Backspace", _) if screen == Some(Screen::City) => self.choose(Choice::EraseDigit, 0),
            _ if let Some(digit) = digit.filter(|_| screen == Some(Screen::City)) => {
                self.add_digit(digit)
            }
            ("Escape" | "PadEast" | "MouseRight", _)
            | (_, Some(Action::Pause | Action::Scoreboard)) => self.back(),
            (_, Some(Action::Restart)) if is_over_play => self.start(self.session.course),
            (_, Some(Action::Forward)) if !is_over_play => self.take_step(Step::Down(-1), true),
            (_, Some(Action::Backward)) if !is_over_play => self.take_step(Step::Down(1), true),
            _ => {}
        }
    }

    pub(super) fn hold_step(&mut self, step: Step) {
        self.menus.held = Some((step, FIRST_REPEAT));
        self.take_step(step, true);
    }

    pub(super) fn repeat_navigation(&mut self, elapsed: Duration) {
        let Some((step, left)) = self.menus.held else { return };
        // One slow frame is not a long press.
        let left = left.checked_sub(elapsed.min(REPEAT));
        self.menus.held = Some((step, left.unwrap_or(REPEAT)));
        if left.is_none() {
            self.take_step(step, false);
        }
    }

    /// Only a fresh press `wraps` round the ends of a list.
    pub(super) fn take_step(&mut self, step: Step, wraps: bool) {
        if self.studio.is_some() {
            return self.step_studio(step);
        }
        let Some((page, _)) = self.page() else { return self.step_viewer(step) };
        match step {
            Step::Across(by) => self.accept(by),
            Step::Down(by) => {
                let (row, count) = (page.selected as i32 + by, page.rows.len() as i32);
                let row =
                    if wraps { row.rem_euclid(count) } else { row.clamp(0, count - 1) } as usize;
                self.select(row);
            }
        }
    }

    pub(super) fn hover(&mut self) {
        if let Some((row, _)) = self.row_under_pointer().filter(|_| self.menus.rebinding.is_none())
        {
            self.select(row);
        }
    }

    fn select(&mut self, row: usize) {
        let Some((page, _)) = self.page().filter(|(page, _)| page.selected != row) else { return };
        self.menus.select(
            row,
            self.menus.pointer.map_or(page.first, |(_, screen)| page.visible(screen).start),
        );
        self.cues.push(Cue::Tick);
        self.report_menu();
    }

    fn click(&mut self) {
        match self.row_under_pointer() {
            Some((row, by)) => {
                self.select(row);
                self.accept(by);
            }
            // The click that comes back to the game fires nothing.
            None if self.menus.top() == Some(Screen::Pause) => self.back(),
            None => {}
        }
    }

    fn row_under_pointer(&self) -> Option<(usize, i32)> {
        let (place, screen) = self.menus.pointer?;
        self.page()?.0.row_at(screen, place)
    }

    /// `by` is 0 to choose the selected row, and 1 or -1 to step its value.
    fn accept(&mut self, by: i32) {
        let Some((page, choices)) = self.page() else { return };
        if by == 0 || page.rows[page.selected].steps {
            self.choose(choices[page.selected].clone(), by);
            self.cues.push(Cue::Tick);
        }
    }

    pub(super) fn report_menu(&self) {
        self.report(match self.page() {
            Some((page, _)) => json!({"event": "menu", "title": page.title, "row": page.rows[page.selected].label, "value": page.rows[page.selected].value}),
            None => json!({"event": "resumed"}),
        });
    }
}
