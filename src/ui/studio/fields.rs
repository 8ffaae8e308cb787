//! Rows of a grid that each edit one key of one table of a look.

use std::ops::RangeInclusive;

use egui::{Button, ComboBox, Slider, SliderClamping, Ui};

use super::StudioAction;
use crate::assets::look::Edit;
use crate::math::Within;

/// Each row has the key's name, a widget, and a button that removes the key if the table has it.
pub struct Fields<'a> {
    pub ui: &'a mut Ui,
    /// The path of the table.
    pub table: &'a [String],
    pub actions: &'a mut Vec<StudioAction>,
}

/// Shows the rows that `add` adds, as one grid.
pub fn grid(
    ui: &mut Ui,
    table: &[String],
    actions: &mut Vec<StudioAction>,
    add: impl FnOnce(&mut Fields),
) {
    egui::Grid::new(table).num_columns(3).show(ui, |ui| add(&mut Fields { ui, table, actions }));
}

pub fn slider(value: &mut f32, range: RangeInclusive<f32>) -> Slider<'_> {
    Slider::new(value, range)
        .clamping(SliderClamping::Edits)
        .update_while_editing(false)
        .max_decimals(3)
        .trailing_fill(true)
}

impl Fields<'_> {
    /// `own` is the table's value, and `inherited` is the one that applies without it. A range that
    /// starts above zero is a size, and its slider is logarithmic.
    pub fn number<const MIN: i32, const MAX: i32>(
        &mut self,
        key: &str,
        own: Option<Within<MIN, MAX>>,
        inherited: f32,
        range: RangeInclusive<f32>,
    ) {
        self.row(key, own.is_some(), |ui, table| {
            let (mut value, is_size) =
                (own.map_or(inherited, Within::single), *range.start() > 0.0);
            let changed = ui.add(slider(&mut value, range).logarithmic(is_size)).changed();
            changed.then(|| Edit::number(table, key, value))
        });
    }

    pub fn color(&mut self, key: &str, own: Option<[u8; 3]>, inherited: [u8; 3]) {
        self.row(key, own.is_some(), |ui, table| {
            let mut color = own.unwrap_or(inherited);
            ui.color_edit_button_srgb(&mut color).changed().then(|| Edit::color(table, key, color))
        });
    }

    /// `inherited` is shown while the table has no value of its own.
    pub fn choice<'a>(
        &mut self,
        key: &str,
        own: Option<&str>,
        inherited: &str,
        names: impl Iterator<Item = &'a str>,
    ) {
        self.row(key, own.is_some(), |ui, table| {
            let list = ComboBox::from_id_salt(key).selected_text(own.unwrap_or(inherited));
            let chosen = list.width(150.0).truncate().show_ui(ui, |ui| {
                names.filter(|&name| ui.selectable_label(own == Some(name), name).clicked()).last()
            });
            Some(Edit::set(table, key, chosen.inner??))
        });
    }

    /// A text field. While it is typed in, it keeps the text as typed, and not as `to_edit` tidies it.
    pub fn text(
        &mut self,
        key: &str,
        is_set: bool,
        value: &str,
        to_edit: impl FnOnce(&[String], &str) -> Edit,
    ) {
        self.row(key, is_set, |ui, table| {
            let id = ui.scope_id().with(key);
            let typed =
                ui.data(|data| data.get_temp(id)).filter(|_| ui.memory(|it| it.has_focus(id)));
            let mut text: String = typed.unwrap_or_else(|| value.into());
            let field = ui.add(egui::TextEdit::singleline(&mut text).id(id).desired_width(150.0));
            ui.data_mut(|data| data.insert_temp(id, text.clone()));
            field.changed().then(|| to_edit(table, &text))
        });
    }

    pub fn row(
        &mut self,
        key: &str,
        is_set: bool,
        widget: impl FnOnce(&mut Ui, &[String]) -> Option<Edit>,
    ) {
        self.ui.label(key);
        self.actions.extend(widget(self.ui, self.table).map(StudioAction::from));
        if self.ui.add_visible(is_set, Button::new("×").small()).on_hover_text("Reset").clicked() {
            self.actions.push(Edit::remove(self.table, key).into());
        }
        self.ui.end_row();
    }
}
