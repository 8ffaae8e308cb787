//! The title mode's menus: the welcome of a first launch, the title menu, and the choice of city.

use crate::city::{COURSES, DEFAULT_SEED};
use crate::game::menu::setting_rows::COMFORT;
use crate::game::menu::{Item, MenuAction, Page, Screen, SeedBox, pages};
use crate::game::{GameContext, daily_seed};
use crate::settings::Preset;
use crate::ui::{Card, Row};

pub fn welcome(context: &GameContext) -> Page<'_> {
    let labels = ["Play with a mouse", "Play with a pad", "Play with a trackpad"];
    let preset = |(&preset, label)| Item::new(Row::new(label), MenuAction::ChoosePreset(preset));
    let mut items: Vec<Item> = Preset::ALL.iter().zip(labels).map(preset).collect();
    items.extend([
        pages::settings::setting_item(COMFORT, context),
        Item::link("Settings", Screen::Settings),
        Item::quit(),
    ]);
    Page::new("GRAPNEL", items).with_card(|_, item| {
        Card::note(match item.action {
            MenuAction::StepSetting(setting) => setting.about,
            _ => "Choose how you will play. Everything can be changed later.",
        })
    })
}

pub fn title(context: &GameContext) -> Page<'_> {
    let (city, progress) = (&context.session.city, &context.progress);
    let next = (0..COURSES).find(|&course| progress.best(course).is_none()).unwrap_or(0);
    let seed = Row::new("City").with_value(format!("seed {}", city.id.seed));
    let edition = Row::new("Edition").with_stepper(city.id.edition.to_string());
    let mut items = vec![
        Item::play(Row::new("Play").with_value(city.courses[next].design.name), Some(next)),
        Item::link("Courses", Screen::Courses),
        pages::courses::free_roam_item(context),
        Item::new(seed, MenuAction::Show(Screen::City)),
        Item::new(edition, MenuAction::StepEdition),
        Item::link("Scoreboard", Screen::Scoreboard(0)),
        Item::link("Open", Screen::Open),
    ];
    if context.assets.download_size.is_some() && !context.imports.is_busy() {
        let row = pages::imports::download_row("Poly Haven scans", context);
        items.push(Item::new(row, MenuAction::Show(Screen::Download)));
    }
    items.extend([Item::link("Settings", Screen::Settings), Item::quit()]);
    Page::new("GRAPNEL", items).with_card(|_, item| match item.action {
        MenuAction::StepEdition => Card::note(
            "Edition 2 is today's game. Edition 1 keeps the first release's rules, with its own \
             medals and scoreboard.",
        ),
        _ => Card::default(),
    })
}

pub fn city<'a>(seed: &SeedBox) -> Page<'a> {
    let daily = Row::new("Daily city").with_value(daily_seed().to_string());
    let items = vec![
        Item::new(Row::new("Seed").with_stepper(seed.number.to_string()), MenuAction::Seed),
        Item::new(
            Row::new("Add a digit").with_stepper(seed.digit.to_string()),
            MenuAction::AddDigit,
        ),
        Item::new(Row::new("Erase a digit"), MenuAction::EraseDigit),
        Item::new(daily, MenuAction::Travel(daily_seed())),
        Item::new(Row::new("Any city"), MenuAction::TravelAnywhere),
        Item::new(Row::new("Home city"), MenuAction::Travel(DEFAULT_SEED)),
        Item::back(),
    ];
    Page::new("City", items).with_note(
        "Every seed is a city with twelve courses of its own. Type one, and choose it to go there.",
    )
}
