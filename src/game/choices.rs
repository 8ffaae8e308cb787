//! Does what the menus ask for.

use super::key_repeat::wrap_index;
use super::menu::{Choice, Reply, Screen};
use super::{Destination, Opening};
use super::{Game, Request};
use crate::audio::Cue;
use crate::city::{COURSES, CityId};
use crate::edition::Edition;
use crate::settings::{Adjust, Bindings, Settings};

impl Game {
    pub(super) fn obey(&mut self, reply: Reply) {
        match reply {
            Reply::Ignore => {}
            Reply::Select(row) => self.select(row),
            Reply::Choose { row, by } => {
                self.select(row);
                let Some((_, choices)) = self.pages().top() else { return };
                self.choose(choices[row].clone(), by);
                self.herald.cues.push(Cue::Tick);
            }
            Reply::Digit(digit) => self.menus.seed.add(digit),
            Reply::Erase => self.menus.seed.erase(),
            Reply::Back => self.back(),
        }
    }

    fn select(&mut self, row: usize) {
        let Some((page, _)) = self.pages().top() else { return };
        if page.selected != row {
            self.menus.select(row, &page, self.pointer);
            self.herald.cues.push(Cue::Tick);
            self.report_menu();
        }
    }

    /// `by` is 0 if it was chosen, and 1 or -1 if it was stepped.
    fn choose(&mut self, choice: Choice, by: i32) {
        let (step, before) = (if by == 0 { 1 } else { by }, self.profile.settings.clone());
        let settings = &mut self.profile.settings;
        match choice {
            Choice::Show(screen) => self.show(screen),
            Choice::Back => self.back(),
            Choice::Open(opening) => self.open(opening),
            Choice::Load(path, opening) => self.load(&path, opening),
            Choice::TakeOver => self.take_over(),
            Choice::Begin(preset) => {
                (settings.controls, self.profile.is_new) = (preset, false);
                self.apply_settings();
                return self.open(Opening::Play(Some(0)));
            }
            Choice::Turn(knob) => (knob.value)(settings).step(step),
            Choice::Ghost => {
                if self.attempt.challenge.take().is_none() {
                    settings.ghost.step(step);
                }
                self.live().choose_ghost();
            }
            Choice::Sky => {
                let names = &self.asset_imports.skies;
                let now = names.iter().position(|name| *name == settings.sky).unwrap_or(0);
                settings.sky.clone_from(&names[wrap_index(now, step, names.len())]);
            }
            Choice::Rebind(action) => self.menus.rebinding = Some(action),
            Choice::ResetBindings => settings.bindings = Bindings::default(),
            Choice::OtherCourse(course) => {
                self.back();
                self.show(Screen::Scoreboard(wrap_index(course, step, COURSES)));
            }
            Choice::Seed if by == 0 => self.travel(self.menus.seed.number),
            Choice::Seed => self.menus.seed.step_number(by),
            Choice::AddDigit if by == 0 => self.menus.seed.add(self.menus.seed.digit),
            Choice::AddDigit => self.menus.seed.step_digit(by),
            Choice::EraseDigit => self.menus.seed.erase(),
            Choice::Travel(seed) => self.travel(seed),
            Choice::Edition => self.step_edition(step),
            Choice::Install(role) => {
                if let Some(dropped) = self.asset_imports.dropped_assets.last().cloned() {
                    self.asset_imports.install(dropped, role, &self.profile.launch);
                }
                self.back();
            }
            Choice::Download => {
                self.asset_imports.download(&self.profile.launch);
                self.back();
            }
            Choice::Quit => self.requests.push(Request::Quit),
            Choice::Nothing => {}
        }
        self.follow_settings(&before);
    }

    fn travel(&mut self, seed: u64) {
        self.go(Destination {
            city: CityId { seed, ..self.session.city.id },
            opening: Opening::Title,
        });
    }

    fn step_edition(&mut self, step: i32) {
        let here = self.session.city.id;
        let index = wrap_index(here.edition.number() as usize - 1, step, Edition::ALL.len());
        let city = CityId { edition: Edition::ALL[index], ..here };
        self.go(Destination { city, opening: Opening::Title });
    }

    fn follow_settings(&mut self, before: &Settings) {
        if self.profile.settings.quality != before.quality {
            self.request_renderer_rebuild();
        }
        if self.profile.settings.sky != before.sky {
            self.requests.push(Request::ReloadAssets);
        }
        if self.profile.settings != *before {
            self.apply_settings();
            self.report_menu();
        }
    }
}
