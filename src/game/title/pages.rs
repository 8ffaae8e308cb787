//! The title mode's menus: the welcome of a first launch, the title menu, and the choice of city.

use crate::city::{DEFAULT_SEED, Slot};
use crate::game::menu::setting_rows::COMFORT;
use crate::game::menu::{Item, MenuAction, Page, Screen, SeedBox, pages};
use crate::game::{Destination, GameContext};
use crate::records::{DailyRecord, Day, time};
use crate::settings::Preset;
use crate::ui::{Card, Row};

pub fn welcome(context: &GameContext) -> Page<'_> {
    let labels = ["Play with a mouse", "Play with a pad", "Play with a trackpad"];
    let preset =
        |(&preset, label)| Item::new(Row::new(label).major(), MenuAction::ChoosePreset(preset));
    let mut items: Vec<Item> = Preset::ALL.iter().zip(labels).map(preset).collect();
    items.extend([
        pages::settings::setting_item(COMFORT, context),
        Item::link("Settings", Screen::Settings),
        Item::quit(),
    ]);
    Page::new("GRAPNEL", items).with_card(|_, item| {
        Card::note(match item.action {
            MenuAction::StepSetting(setting) => setting.about,
            _ => "Choose how you will play. Three short drills come first, and you can skip them. Everything can be changed later.",
        })
    })
}

pub fn title(context: &GameContext) -> Page<'_> {
    let (city, progress) = (&context.session.city, &context.progress);
    let next = pages::career::next_course(context);
    let next_name = &progress.course(Slot::Numbered(next)).data.name;
    let seed = Row {
        shown_value: Some(format!("No. {}", city.id.seed)),
        ..Row::new("City").with_value(format!("seed {}", city.id.seed))
    };
    let edition = Row::new("Edition").with_stepper(city.id.edition.to_string());
    let mut items = vec![
        Item::play(Row::new("Play").with_value(next_name), Some(next)),
        pages::courses::link(context),
        pages::courses::free_roam_item(context),
        daily_item(&progress.daily),
    ];
    items.iter_mut().for_each(|item| item.row.is_major = true);
    items.extend(progress.daily.best.is_some().then(copy_daily_item));
    items.extend([
        pages::school::link(context),
        Item::link("Locker", Screen::Locker),
        Item::link("Your courses", Screen::UserCourses),
        Item::new(seed, MenuAction::Show(Screen::City)),
        Item::new(edition, MenuAction::StepEdition),
        Item::link("Scoreboard", Screen::Scoreboard(progress.course(Slot::Numbered(0)))),
        pages::open_item(),
    ]);
    if context.assets.download_size.is_some() && !context.imports.is_busy() {
        let row =
            pages::imports::download_row("Poly Haven scans", context).shown_as("Photo textures");
        items.push(Item::new(row, MenuAction::Show(Screen::Download)));
    }
    items.extend([Item::link("Settings", Screen::Settings), Item::quit()]);
    Page::new("GRAPNEL", items).with_card(|_, item| match item.action {
        MenuAction::StepEdition => Card::note(
            "Edition 2 is today's game. Edition 1 keeps the first release's rules, with its own \
             medals and scoreboard.",
        ),
        MenuAction::GoTo(_) | MenuAction::CopyDailyResult => daily_card(&progress.daily),
        _ => pages::career::medal_total_card(context),
    })
}

pub fn copy_daily_item() -> Item {
    Item::action("Copy today's result", MenuAction::CopyDailyResult)
}

fn daily_item(daily: &DailyRecord) -> Item {
    let value =
        if daily.streak == 0 { daily.day.date() } else { format!("{}-day streak", daily.streak) };
    Item::new(Row::new("Daily").with_value(value), MenuAction::GoTo(Destination::daily()))
}

fn daily_card(daily: &DailyRecord) -> Card {
    let best = daily.best.as_ref().map_or("not flown yet".into(), |best| time(best.seconds()));
    Card {
        heading: format!("Daily {}", daily.day.date()),
        lines: vec![
            Row::new("Your best").with_value(best),
            Row::new("Days in a row").with_value(daily.streak.to_string()),
        ],
        ..Card::note(
            "A new course in a new city every day, the same for everyone. It changes at midnight, Greenwich time.",
        )
    }
}

pub fn city<'a>(seed: &SeedBox) -> Page<'a> {
    let number = Row::new("Seed").shown_as("Number").with_stepper(seed.number.to_string());
    let daily = Row::new("Daily city").with_value(Day::today().seed().to_string());
    let items = vec![
        Item::new(number, MenuAction::Seed),
        Item::new(
            Row::new("Add a digit").with_stepper(seed.digit.to_string()),
            MenuAction::AddDigit,
        ),
        Item::action("Erase a digit", MenuAction::EraseDigit),
        Item::new(daily, MenuAction::Travel(Day::today().seed())),
        Item::action("Any city", MenuAction::TravelAnywhere),
        Item::action("Home city", MenuAction::Travel(DEFAULT_SEED)),
        Item::back(),
    ];
    Page::new("City", items).with_note(
        "Every number is a city with courses of its own. Type one, and choose it to go there. The \
         game opens in the city that you were last in.",
    )
}
