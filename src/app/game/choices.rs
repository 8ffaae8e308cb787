//! What each row of a menu does.

use std::path::PathBuf;
use std::sync::Arc;

use super::knobs::Knob;
use super::{Game, Request, Screen};
use crate::app::{Destination, Opening};
use crate::assets::Role;
use crate::city::COURSES;
use crate::records::Run;
use crate::settings::{Action, Adjust, Bindings, Control, Preset};

#[derive(Clone)]
pub enum Choice {
    Show(Screen),
    Back,
    Open(Opening),
    /// Does this with the run in a file.
    Load(PathBuf, fn(Arc<Run>) -> Opening),
    TakeOver,
    /// Picks the controls at first launch, and starts the first course.
    Begin(Preset),
    Turn(&'static Knob),
    Ghost,
    Sky,
    Rebind(Action),
    ResetBindings,
    /// Steps the scoreboard on from this course.
    OtherCourse(usize),
    Seed,
    AddDigit,
    EraseDigit,
    Travel(u64),
    Install(Role),
    Download,
    Quit,
    /// A row that only informs.
    Nothing,
}

impl Game {
    /// `by` is 0 if it was chosen, and 1 or -1 if it was stepped.
    pub(super) fn choose(&mut self, choice: Choice, by: i32) {
        let (step, before) = (if by == 0 { 1 } else { by }, self.profile.settings.clone());
        match choice {
            Choice::Show(screen) => self.show(screen),
            Choice::Back => self.back(),
            Choice::Open(opening) => self.open(opening),
            Choice::Load(path, opening) => match Run::read(&path) {
                Ok(run) => self.go(Destination::of(run, opening)),
                Err(error) => self.warn(&format!("{error:#}")),
            },
            Choice::TakeOver => self.take_over(),
            Choice::Begin(preset) => {
                (self.profile.settings.controls, self.profile.is_new) = (preset, false);
                self.apply_settings();
                return self.start(Some(0));
            }
            Choice::Turn(knob) => (knob.value)(&mut self.profile.settings).step(step),
            Choice::Ghost => {
                if self.attempt.challenge.take().is_none() {
                    self.profile.settings.ghost.step(step);
                }
                self.choose_ghost();
            }
            Choice::Sky => {
                let names = &self.supplies.skies;
                let now = names.iter().position(|name| *name == before.sky).unwrap_or(0) as i32;
                self.profile.settings.sky =
                    names[(now + step).rem_euclid(names.len() as i32) as usize].clone();
            }
            Choice::Rebind(action) => self.menus.rebinding = Some(action),
            Choice::ResetBindings => self.profile.settings.bindings = Bindings::default(),
            Choice::OtherCourse(course) => {
                self.back();
                self.show(Screen::Scoreboard(
                    (course as i32 + step).rem_euclid(COURSES as i32) as usize
                ));
            }
            Choice::Seed if by == 0 => self.choose(Choice::Travel(self.menus.seed), 0),
            Choice::Seed => self.menus.seed = self.menus.seed.wrapping_add_signed(by.into()),
            Choice::AddDigit if by == 0 => self.add_digit(self.menus.digit),
            Choice::AddDigit => {
                self.menus.digit = (self.menus.digit + 10).wrapping_add_signed(by.into()) % 10
            }
            Choice::EraseDigit => {
                (self.menus.seed, self.menus.is_typing) = (self.menus.seed / 10, true)
            }
            Choice::Travel(seed) => self.go(Destination {
                seed,
                blocks: self.session.city.zoning.grid.blocks,
                opening: Opening::Title,
            }),
            Choice::Install(role) => {
                self.supplies
                    .parcels
                    .last()
                    .cloned()
                    .into_iter()
                    .for_each(|parcel| self.install(parcel, role));
                self.back();
            }
            Choice::Download => {
                self.download();
                self.back();
            }
            Choice::Quit => self.requests.push(Request::Quit),
            Choice::Nothing => {}
        }
        if self.profile.settings.quality != before.quality {
            self.request_restage();
        }
        if self.profile.settings.sky != before.sky {
            self.requests.push(Request::Redress);
        }
        if self.profile.settings != before {
            self.apply_settings();
            self.report_menu();
        }
    }

    /// A digit that would take the seed past the largest is not added.
    pub(super) fn add_digit(&mut self, digit: u64) {
        let so_far =
            if std::mem::replace(&mut self.menus.is_typing, true) { self.menus.seed } else { 0 };
        self.menus.seed =
            so_far.checked_mul(10).and_then(|seed| seed.checked_add(digit)).unwrap_or(so_far);
    }

    pub(super) fn rebind(&mut self, control: Control) {
        if let Some(action) = self.menus.rebinding.take().filter(|_| control.name() != "Escape") {
            self.profile.settings.bindings.bind(action, control);
            self.apply_settings();
        }
        self.report_menu();
    }

    /// The window and the sound read the settings every frame. This is for everything else.
    pub(super) fn apply_settings(&mut self) {
        self.session.camera.settings = self.profile.settings.camera();
        self.session.watch(1.0, 0.0);
        self.retune();
        if let Err(error) = self.profile.save() {
            self.warn(&format!("this change lasts only until you quit: {error:#}"));
        }
    }
}
