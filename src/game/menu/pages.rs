//! The rows of each screen, and what each of them asks for.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use serde_json::{Value, json};

use super::knobs::{COMFORT, Group, Knob};
use super::{Menus, Open, Screen};
use crate::assets::Role;
use crate::city::{COURSES, DEFAULT_SEED};
use crate::game::profile::Profile;
use crate::game::{AssetImports, Attempt, Opening, Progress, daily_seed};
use crate::math::Random;
use crate::play::{Session, Viewer};
use crate::records::{Header, Run, Verdict, time};
use crate::settings::{Action, Adjust, Preset};
use crate::ui::{Card, Page, Row};

/// All that the menus may read.
pub struct Pages<'a> {
    pub menus: &'a Menus,
    pub session: &'a Session,
    pub profile: &'a Profile,
    pub progress: &'a Progress,
    pub attempt: &'a Attempt,
    pub asset_imports: &'a AssetImports,
    pub viewer: Option<&'a Viewer>,
}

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
    /// Steps to the same city in another edition.
    Edition,
    Install(Role),
    Download,
    Quit,
    /// A row that only informs.
    Nothing,
}

type Rows = Vec<(Row, Choice)>;

impl Pages<'_> {
    /// The top screen, and what each of its rows does.
    pub fn top(&self) -> Option<(Page, Vec<Choice>)> {
        let Open { screen, selected, first } = *self.menus.stack.last()?;
        let (title, mut rows, card) = match screen {
            Screen::Welcome => (
                "GRAPNEL",
                self.welcome(),
                Card::note(if selected == 3 {
                    COMFORT.about
                } else {
                    "Choose how you will play. Everything can be changed later."
                }),
            ),
            Screen::Title => {
                let rows = self.title();
                let card = match rows.get(selected) {
                    Some((_, Choice::Edition)) => Card::note(
                        "Edition 2 is today's game. Edition 1 keeps the first release's rules, with its own medals and scoreboard.",
                    ),
                    _ => Card::default(),
                };
                ("GRAPNEL", rows, card)
            }
            Screen::Courses => ("Courses", self.courses(), self.course_card(selected)),
            Screen::City => (
                "City",
                self.city(),
                Card::note(
                    "Every seed is a city with twelve courses of its own. Type one, and choose it to go there.",
                ),
            ),
            Screen::Pause => {
                ("Paused", self.pause(), self.course_card(self.session.course.unwrap_or(COURSES)))
            }
            Screen::Results => ("Finished", self.results(), self.results_card()),
            Screen::Scoreboard(course) => (
                "Scoreboard",
                self.scoreboard(course),
                selected
                    .checked_sub(1)
                    .and_then(|place| self.run_card(course, place))
                    .unwrap_or_else(|| self.course_card(course)),
            ),
            Screen::Run(course, place) => {
                ("Run", self.run(course, place), self.run_card(course, place).unwrap_or_default())
            }
            Screen::Settings => ("Settings", settings(), Card::default()),
            Screen::Knobs(group) => (
                group.name(),
                self.knobs(group),
                Card::note(group.knobs().get(selected).map_or("", |knob| knob.about)),
            ),
            Screen::Bindings => ("Bindings", self.bindings(), self.bindings_card(selected)),
            Screen::Install => ("Install", self.roles(), self.dropped_asset_card()),
            Screen::Download => (
                "Real scans",
                vec![(self.offer_row("Download"), Choice::Download)],
                self.download_card(),
            ),
        };
        if !matches!(screen, Screen::Welcome | Screen::Title | Screen::Pause | Screen::Results) {
            rows.push((Row::new("Back"), Choice::Back));
        }
        let (rows, choices): (Vec<Row>, _) = rows.into_iter().unzip();
        let hint = if self.profile.on_pad {
            "[South] choose    [East] back"
        } else {
            "[Enter] choose    [Esc] back"
        };
        let (selected, is_front) = (selected.min(rows.len() - 1), screen.is_title());
        Some((Page { title, is_front, rows, selected, first, card, hint }, choices))
    }

    /// What is selected, as an event.
    pub fn summary(&self) -> Value {
        let Some((page, _)) = self.top() else { return json!({"event": "resumed"}) };
        let row = &page.rows[page.selected];
        json!({"event": "menu", "title": page.title, "row": row.label, "value": row.value})
    }

    fn welcome(&self) -> Rows {
        let labels = ["Play with a mouse", "Play with a pad", "Play with a trackpad"];
        let presets = Preset::ALL
            .iter()
            .zip(labels)
            .map(|(&preset, label)| (Row::new(label), Choice::Begin(preset)));
        presets
            .chain([
                self.knob(COMFORT),
                screen("Settings", Screen::Settings),
                (Row::new("Quit"), Choice::Quit),
            ])
            .collect()
    }

    fn title(&self) -> Rows {
        let next = (0..COURSES).find(|&course| self.progress.best(course).is_none()).unwrap_or(0);
        let mut rows = vec![
            (Row::new("Play").valued(self.session.city.courses[next].idea.name), play(Some(next))),
            screen("Courses", Screen::Courses),
            (Row::new("Free roam").valued(self.progress.tally()), play(None)),
            (
                Row::new("City").valued(format!("seed {}", self.session.city.zoning.seed)),
                Choice::Show(Screen::City),
            ),
            (
                Row::new("Edition").stepping(self.session.city.id.edition.to_string()),
                Choice::Edition,
            ),
            screen("Scoreboard", Screen::Scoreboard(0)),
        ];
        rows.extend(
            (self.asset_imports.offer.is_some() && !self.asset_imports.is_busy())
                .then(|| (self.offer_row("Poly Haven scans"), Choice::Show(Screen::Download))),
        );
        rows.extend([screen("Settings", Screen::Settings), (Row::new("Quit"), Choice::Quit)]);
        rows
    }

    fn offer_row(&self, label: &str) -> Row {
        Row::new(label).valued(
            self.asset_imports
                .offer
                .filter(|&size| size > 0)
                .map(|size| format!("about {size} MB"))
                .unwrap_or_default(),
        )
    }

    fn roles(&self) -> Rows {
        let label = |role: Role| match role {
            Role::Sky => "Sky",
            Role::Facade => "Facades",
            Role::Road => "Roads",
            Role::Pavement => "Pavements",
            Role::Roof => "Roofs",
            Role::Metal => "Tanks and vents",
            Role::RoofProp => "On roofs",
            Role::StreetProp => "On pavements",
        };
        let roles =
            self.asset_imports.dropped_assets.last().map_or(&[][..], |dropped| dropped.roles);
        roles
            .iter()
            .map(|&role| (Row::new(label(role)).valued(role.folder()), Choice::Install(role)))
            .collect()
    }

    fn courses(&self) -> Rows {
        let course = |course: usize| {
            let best = self.progress.best(course);
            let row = Row::new(format!(
                "{}  {}",
                course + 1,
                self.session.city.courses[course].idea.name
            ));
            (best.map_or(row.clone(), |best| self.timed(row, best)), play(Some(course)))
        };
        (0..COURSES)
            .map(course)
            .chain([(Row::new("Free roam").valued(self.progress.tally()), play(None))])
            .collect()
    }

    fn city(&self) -> Rows {
        let moment = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64;
        vec![
            (Row::new("Seed").stepping(self.menus.seed.number.to_string()), Choice::Seed),
            (Row::new("Add a digit").stepping(self.menus.seed.digit.to_string()), Choice::AddDigit),
            (Row::new("Erase a digit"), Choice::EraseDigit),
            (Row::new("Daily city").valued(daily_seed().to_string()), Choice::Travel(daily_seed())),
            (
                Row::new("Any city"),
                Choice::Travel(Random::new(moment, "any city", 0).integer(2, 999_999).into()),
            ),
            (Row::new("Home city"), Choice::Travel(DEFAULT_SEED)),
        ]
    }

    fn pause(&self) -> Rows {
        let mut rows = vec![(Row::new("Resume"), Choice::Back)];
        match (self.viewer, self.session.course) {
            (Some(viewer), course) => {
                rows.extend(
                    (viewer.verdict == Verdict::Holds)
                        .then(|| (Row::new("Take over from here"), Choice::TakeOver)),
                );
                rows.extend([
                    (Row::new("Race this run"), Choice::Open(Opening::Race(viewer.run.clone()))),
                    (Row::new("Play this course"), play(course)),
                ]);
            }
            (None, None) => rows.push((Row::new("Restart"), play(None))),
            (None, Some(course)) => {
                let rival = self
                    .attempt
                    .challenge
                    .as_ref()
                    .map_or(self.profile.settings.ghost.show(), |run| run.header.name.clone());
                rows.extend([
                    (Row::new("Restart"), play(Some(course))),
                    (Row::new("Ghost").stepping(rival), Choice::Ghost),
                    screen("Scoreboard", Screen::Scoreboard(course)),
                ]);
                rows.extend(self.progress.medal_worker.ace_run(course).run().map(|run| {
                    (Row::new("Watch the autopilot"), Choice::Open(Opening::Watch(run.clone())))
                }));
            }
        }
        rows.extend([
            screen("Courses", Screen::Courses),
            screen("Settings", Screen::Settings),
            to_title(),
            (Row::new("Quit"), Choice::Quit),
        ]);
        rows
    }

    fn results(&self) -> Rows {
        let course = self.session.course.unwrap_or(0);
        let mut rows = vec![(Row::new("Go again"), play(Some(course)))];
        rows.extend(
            (course + 1 < COURSES).then(|| (Row::new("Next course"), play(Some(course + 1)))),
        );
        rows.extend(
            self.attempt
                .finished
                .clone()
                .map(|run| (Row::new("Watch this run"), Choice::Open(Opening::Watch(run)))),
        );
        rows.extend([
            screen("Scoreboard", Screen::Scoreboard(course)),
            screen("Courses", Screen::Courses),
            to_title(),
        ]);
        rows
    }

    fn scoreboard(&self, course: usize) -> Rows {
        let heading = (
            Row::new("Course").stepping(self.session.city.courses[course].idea.name),
            Choice::OtherCourse(course),
        );
        let runs =
            self.progress.board.ranking(course).enumerate().map(|(place, (_, rank, entry))| {
                let rank = rank.map_or("–".into(), |rank| rank.to_string());
                let labels = entry.header.labels_in(self.session.city.id.edition);
                let row = Row::new(format!(
                    "{rank}  {}",
                    labels.first().copied().unwrap_or(&entry.header.name)
                ));
                (self.timed(row, &entry.header), Choice::Show(Screen::Run(course, place)))
            });
        let none = self
            .progress
            .board
            .ranking(course)
            .next()
            .is_none()
            .then(|| (Row::new("No runs yet"), Choice::Nothing));
        [heading].into_iter().chain(runs).chain(none).collect()
    }

    fn run(&self, course: usize, place: usize) -> Rows {
        let Some((.., entry)) = self.progress.board.ranking(course).nth(place) else {
            return Vec::new();
        };
        vec![
            (Row::new("Watch it"), Choice::Load(entry.path.clone(), Opening::Watch)),
            (Row::new("Race it"), Choice::Load(entry.path.clone(), Opening::Race)),
        ]
    }

    fn knobs(&self, group: Group) -> Rows {
        let chosen = &self.profile.settings.sky;
        let sky = || {
            if chosen.is_empty() { self.asset_imports.skies[0].clone() } else { chosen.clone() }
        };
        let sky = (group == Group::Picture).then(|| (Row::new("Sky").stepping(sky()), Choice::Sky));
        group.knobs().iter().map(|knob| self.knob(knob)).chain(sky).collect()
    }

    fn knob(&self, knob: &'static Knob) -> (Row, Choice) {
        (Row::new(knob.label).stepping(knob.show(&self.profile.settings)), Choice::Turn(knob))
    }

    fn bindings(&self) -> Rows {
        let row = |&action: &Action| {
            let value = if self.menus.rebinding == Some(action) {
                "press it now".into()
            } else {
                self.profile.keys(&[action]).replace(['[', ']'], "")
            };
            (Row::new(action.show()).valued(value), Choice::Rebind(action))
        };
        Action::ALL
            .iter()
            .map(row)
            .chain([(Row::new("Reset all"), Choice::ResetBindings)])
            .collect()
    }

    fn timed(&self, row: Row, run: &Header) -> Row {
        Row {
            medal: self.progress.medal_worker.ace_run(run.course - 1).medal_for(run),
            ..row.valued(time(run.seconds()))
        }
    }
}

fn settings() -> Rows {
    let mut rows: Rows = Group::ALL.map(|group| screen(group.name(), Screen::Knobs(group))).into();
    rows.insert(1, screen("Bindings", Screen::Bindings));
    rows
}

fn screen(label: &str, screen: Screen) -> (Row, Choice) {
    (Row::new(label), Choice::Show(screen))
}

fn to_title() -> (Row, Choice) {
    (Row::new("Title screen"), Choice::Open(Opening::Title))
}

fn play(course: Option<usize>) -> Choice {
    Choice::Open(Opening::Play(course))
}
