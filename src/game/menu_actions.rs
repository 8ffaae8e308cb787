//! Carries out what the player chooses in a menu.

use glam::DVec3;

use super::editor::EditorAction;
use super::key_repeat::wrap_index;
use super::menu::{MenuAction, MenuCommand, Screen, pages};
use super::play::{Activity, PlayMode};
use super::{Destination, Game, Lesson, Mode, Opening, Request};
use crate::audio::Cue;
use crate::city::{CityId, Slot, course_count, cups};
use crate::edition::Edition;
use crate::records::{PLAYER_NAME_LENGTH, Run, course_code, plain_name};
use crate::school::{Drill, SCHOOL_CITY};
use crate::settings::{Adjust, Bindings, Outfit, Preset};
use crate::ui::show_name_box;

/// The seeds that "Any city" picks from, which are short enough to tell to a friend.
const RANDOM_SEEDS: std::ops::RangeInclusive<u64> = 2..=999_999;

impl Game {
    pub(super) fn run_menu_command(&mut self, command: MenuCommand) {
        match command {
            MenuCommand::Ignore => {}
            MenuCommand::Select(row) => self.select(row),
            MenuCommand::Choose { row, by } => self.choose(row, by),
            MenuCommand::TypeDigit(digit) => self.menus.seed.add(digit),
            MenuCommand::EraseDigit => self.menus.seed.erase(),
            MenuCommand::Restart => self.restart(),
            MenuCommand::Practise => self.practise(0),
            MenuCommand::Paste => self.context.requests.push(Request::Paste),
            MenuCommand::Back => self.back(),
        }
    }

    fn select(&mut self, row: usize) {
        let moved = self.menu().filter(|menu| menu.selected != row);
        let Some(selection) = moved.map(|menu| menu.selection_of(row)) else { return };
        self.menus.select(selection);
        self.context.feedback.cues.push(Cue::MenuClick);
        self.log_menu();
    }

    /// `by` is 0 if the row was chosen, and 1 or -1 if its value was stepped.
    fn choose(&mut self, row: usize, by: i32) {
        self.select(row);
        let Some(action) = self.menu().map(|menu| menu.page.item(row).action) else { return };
        self.context.feedback.cues.push(Cue::MenuClick);
        if let MenuAction::ChoosePreset(preset) = action {
            return self.choose_preset(preset);
        }

        let before = self.settings().clone();
        self.run_action(action, by);
        if self.settings().sky != before.sky {
            self.context.requests.push(Request::ReloadAssets);
        }
        if *self.settings() != before {
            self.apply_settings();
            self.log_menu();
        }
    }

    /// Answers the welcome screen, and starts the first drills.
    fn choose_preset(&mut self, preset: Preset) {
        let profile = &mut self.context.profile;
        (profile.settings.controls, profile.is_new) = (preset, false);
        self.apply_settings();
        let home = self.context.session.city.id;
        // The school teaches its own edition's rules, which would mislead in an older one.
        match home.edition == SCHOOL_CITY.edition {
            true => self.go_to(Destination::drill(Lesson {
                drill: Drill::Swing,
                home,
                is_introduction: true,
            })),
            false => self.open(Opening::Play(Some(0))),
        }
    }

    fn run_action(&mut self, action: MenuAction, by: i32) {
        // Choosing a row that has a value steps it forwards.
        let step = if by == 0 { 1 } else { by };
        let context = &mut self.context;
        let settings = &mut context.profile.settings;
        match action {
            MenuAction::Show(screen) => self.show(screen),
            MenuAction::Back => self.back(),
            MenuAction::Open(opening) => self.open(opening),
            MenuAction::GoTo(destination) => self.go_to(destination),
            MenuAction::Restart => self.restart(),
            MenuAction::Test(kind) => self.test(kind),
            MenuAction::BackToEditor => self.back_to_editor(),
            MenuAction::Edit(action) => self.run_editor_action(action, by),
            MenuAction::CopyCode(course) => {
                context.copy(course_code(&course.data), "The course's code is on the clipboard")
            }
            MenuAction::CopyDailyResult => {
                if let Some(line) = context.progress.daily_result() {
                    context.copy(line.clone(), &format!("Copied: {line}"));
                }
            }
            MenuAction::Paste => context.requests.push(Request::Paste),
            MenuAction::OpenRun(path, opening) => self.open_run(&path, opening),
            MenuAction::TakeOver => self.take_over(),
            MenuAction::Export(run) => context.export(&run),
            MenuAction::ExportFile(path) => match Run::read(&path) {
                Ok(run) => context.export(&run),
                Err(error) => context.feedback.warn(error),
            },
            MenuAction::Practise(tip) => self.practise(tip),
            MenuAction::Wear(reward)
                if reward.requirement().is_met(context.progress.career.get()) =>
            {
                Outfit { ball: settings.ball, rope: settings.rope, trail: settings.trail } =
                    reward.worn_with(settings.outfit())
            }
            MenuAction::Wear(_) => context.feedback.notices.show("You have not earned this yet"),
            MenuAction::Locked(needed) => {
                context.feedback.notices.show(pages::courses::how_to_open(needed))
            }
            MenuAction::SetWaypoint(point) => self.set_waypoint(point),
            MenuAction::EditName => self.menus.typed_name = Some(String::new()),
            MenuAction::StepMedalGhosts => {
                settings.medal_ghosts.step(step);
                self.choose_rivals();
            }
            MenuAction::StepSetting(setting) => (setting.value)(settings).step(step),
            MenuAction::StepGhost => self.step_ghost(step),
            MenuAction::StepSky => {
                // The empty name leaves the sky to each course.
                let names = [&[String::new()], &context.assets.skies[..]].concat();
                let current = names.iter().position(|name| *name == settings.sky).unwrap_or(0);
                settings.sky.clone_from(&names[wrap_index(current, step, names.len())]);
            }
            MenuAction::StepLook => {
                let names = &context.assets.looks;
                let current = names.iter().position(|it| it == context.look_name()).unwrap_or(0);
                context.switch_look(names[wrap_index(current, step, names.len())].clone());
            }
            MenuAction::Rebind(action) => self.menus.rebinding = Some(action),
            MenuAction::ResetBindings => settings.bindings = Bindings::default(),
            MenuAction::StepCourse(slot) => {
                let count = course_count(context.session.city.id.edition);
                let index = slot.number().map_or(0, |number| wrap_index(number - 1, step, count));
                let course = context.progress.course(Slot::Numbered(index));
                self.back();
                self.show(Screen::Scoreboard(course));
            }
            MenuAction::StepCup(cup) => {
                let count = cups(context.session.city.id.edition).len();
                self.back();
                self.show(Screen::Courses(wrap_index(cup, step, count)));
            }
            MenuAction::Seed if by == 0 => self.travel_to_seed(self.menus.seed.number),
            MenuAction::Seed => self.menus.seed.step_number(by),
            MenuAction::AddDigit if by == 0 => self.menus.seed.add(self.menus.seed.digit),
            MenuAction::AddDigit => self.menus.seed.step_digit(by),
            MenuAction::EraseDigit => self.menus.seed.erase(),
            MenuAction::Travel(seed) => self.travel_to_seed(seed),
            MenuAction::TravelAnywhere => self.travel_to_seed(rand::random_range(RANDOM_SEEDS)),
            MenuAction::StepEdition => self.step_edition(step),
            MenuAction::Install(role) => {
                if let Some(asset) = context.imports.awaiting_role.last().cloned() {
                    let (folder, look) = (&context.profile.scene.folder, context.look.current());
                    context.imports.install(asset, role, folder, look);
                }
                self.back();
            }
            MenuAction::Download => {
                context.imports.download_defaults(&context.profile.scene.folder);
                self.back();
            }
            MenuAction::OpenFile => context.requests.push(Request::OpenFile),
            MenuAction::OpenFolder => context.requests.push(Request::OpenFolder),
            MenuAction::Quit => context.requests.push(Request::Quit),
            MenuAction::ChoosePreset(_) | MenuAction::Nothing => {}
        }
    }

    fn run_editor_action(&mut self, action: EditorAction, by: i32) {
        let Mode::Editor(editor) = &mut self.mode else { return };
        if matches!((action, by), (EditorAction::StepTestRing, 0)) {
            let kind = editor.ring_test();
            return self.test(kind);
        }
        editor.run_action(action, by, &mut self.context);
        if editor.is_naming() { self.back() } else { self.log_menu() }
    }

    /// The first step only dismisses the runs that the player had asked to race.
    fn step_ghost(&mut self, step: i32) {
        if std::mem::take(&mut self.context.progress.challengers).is_empty() {
            self.context.profile.settings.ghost.step(step);
        }
        self.choose_rivals();
    }

    fn choose_rivals(&mut self) {
        if let Mode::Play(play) = &mut self.mode {
            play.attempt.choose_rivals(&mut self.context);
        }
    }

    fn set_waypoint(&mut self, point: DVec3) {
        if let Mode::Play(PlayMode { activity: Activity::Roam(roam), .. }) = &mut self.mode {
            roam.waypoint = Some(point);
        }
        self.back();
    }

    /// Shows the box for the player's name while it is being typed, and then saves the name.
    pub(super) fn edit_name(&mut self, ui: &egui::Ui) {
        let Some(typed) = &mut self.menus.typed_name else { return };
        let Some(is_kept) = show_name_box(ui, "Your name", typed, PLAYER_NAME_LENGTH) else {
            return;
        };
        let name = self.menus.typed_name.take().map(|typed| plain_name(&typed));
        if let Some(name) = name.filter(|name| is_kept && !name.is_empty()) {
            self.context.profile.settings.name = name;
            self.apply_settings();
            self.log_menu();
        }
    }

    fn travel_to_seed(&mut self, seed: u64) {
        let city = CityId { seed, ..self.context.session.city.id };
        self.go_to(Destination { city, opening: Opening::Title });
    }

    fn step_edition(&mut self, step: i32) {
        let here = self.context.session.city.id;
        let index = wrap_index(here.edition.number() as usize - 1, step, Edition::ALL.len());
        let city = CityId { edition: Edition::ALL[index], ..here };
        self.go_to(Destination { city, opening: Opening::Title });
    }
}
