//! The settings pages: the list of groups, each group's settings, and the bindings.

use crate::game::GameContext;
use crate::game::menu::setting_rows::{SettingRow, SettingsGroup};
use crate::game::menu::{Item, MenuAction, Page, Screen};
use crate::settings::{Action, Adjust};
use crate::ui::{Card, Row};

pub fn page(context: &GameContext) -> Page<'_> {
    let link = |group: SettingsGroup| Item::link(group.name(), Screen::SettingsGroup(group));
    let mut items = Vec::from(SettingsGroup::ALL.map(link));
    let bindings = Row::new("Bindings").shown_as("Keys and buttons");
    items.insert(1, Item::new(bindings, MenuAction::Show(Screen::Bindings)));
    let name = Row::new("Your name").with_value(&context.profile.settings.name);
    items.extend([Item::new(name, MenuAction::EditName), Item::back()]);
    Page::new("Settings", items).with_card(|_, item| match item.action {
        MenuAction::EditName => {
            Card::note("Your runs carry it, and friends see it over your ghost.")
        }
        _ => Card::default(),
    })
}

pub fn group_page(group: SettingsGroup, context: &GameContext) -> Page<'_> {
    let mut items: Vec<Item> =
        group.rows().iter().map(|setting| setting_item(setting, context)).collect();
    if group == SettingsGroup::Picture {
        let chosen = &context.profile.settings.sky;
        let sky = if chosen.is_empty() { "by course" } else { chosen };
        items.push(Item::new(Row::new("Sky").with_stepper(sky), MenuAction::StepSky));
        if context.assets.looks.len() > 1 {
            let row = Row::new("Look").with_stepper(context.look_name());
            items.push(Item::new(row, MenuAction::StepLook));
        }
    }
    items.push(Item::back());
    Page::new(group.name(), items).with_card(|_, item| match item.action {
        MenuAction::StepSetting(setting) => Card::note(setting.about),
        _ => Card::default(),
    })
}

pub fn setting_item(setting: &'static SettingRow, context: &GameContext) -> Item {
    let row = Row::new(setting.label).with_stepper(setting.show(&context.profile.settings));
    let row = Row { shown_label: setting.shown_label, ..row };
    Item::new(row, MenuAction::StepSetting(setting))
}

/// `rebinding` is the action that is waiting for a press, if any.
pub fn bindings_page(rebinding: Option<Action>, context: &GameContext) -> Page<'_> {
    let item = |&action: &Action| {
        let value = if rebinding == Some(action) {
            "press it now".into()
        } else {
            context.profile.keys(&[action]).replace(['[', ']'], "")
        };
        let row = Row::new(action.show()).with_value(value);
        Item::new(Row { has_glyph: rebinding != Some(action), ..row }, MenuAction::Rebind(action))
    };
    let mut items: Vec<Item> = Action::ALL.iter().map(item).collect();
    items.extend([Item::action("Reset all", MenuAction::ResetBindings), Item::back()]);
    Page::new("Bindings", items).with_card(|_, item| bindings_card(item, context))
}

/// Lists every control that is bound to the selected action.
fn bindings_card(item: &Item, context: &GameContext) -> Card {
    let profile = &context.profile;
    let controls = match item.action {
        MenuAction::Rebind(action) => profile.settings.bindings.controls(action),
        _ => &[],
    };
    let lines = controls.iter().map(|&control| {
        let row = Row::new(format!("{:?}", control.device()));
        Row { has_glyph: true, ..row.with_value(profile.labels.of(control)) }
    });
    Card {
        lines: lines.collect(),
        ..Card::note("Choose an action, then press a key or a button for it. Esc cancels.")
    }
}
