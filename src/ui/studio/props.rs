//! The studio's tab for models: placing one, changing the selected one, and replacing the ball, the
//! cars and the shops' words.

use egui::{ComboBox, Ui};

use super::{PanelState, StudioAction, StudioPanel, fields};
use crate::assets::look::{Edit, PlacedProp, SIGN_MODEL};

impl StudioPanel<'_> {
    pub(super) fn props_tab(
        &self,
        ui: &mut Ui,
        state: &mut PanelState,
        actions: &mut Vec<StudioAction>,
    ) {
        let models = || self.props.iter().map(String::as_str);
        ui.horizontal_wrapped(|ui| {
            ui.label("Place");
            for model in [SIGN_MODEL].into_iter().chain(models()) {
                let is_chosen = state.placing.as_deref() == Some(model);
                if ui.add(egui::Button::new(model).selected(is_chosen)).clicked() {
                    state.placing = (!is_chosen).then(|| model.into());
                }
            }
        });

        if let Some(placed) = self.city_look().map(|city| &city.props).filter(|it| !it.is_empty()) {
            ui.separator();
            let selected = self.selected_prop.and_then(|name| placed.get_key_value(name));
            ui.horizontal(|ui| {
                let shown = selected.map_or("Placed props", |(name, _)| name);
                ComboBox::from_id_salt("placed").selected_text(shown).width(190.0).show_ui(
                    ui,
                    |ui| {
                        let clicked = placed
                            .keys()
                            .filter(|&it| ui.selectable_label(it == shown, it).clicked());
                        actions.extend(clicked.cloned().map(StudioAction::SelectProp));
                    },
                );
                if let Some((name, _)) = selected.filter(|_| ui.button("Remove").clicked()) {
                    actions.push(Edit::remove_table(self.city.path("props", name)).into());
                }
            });
            if let Some((name, prop)) = selected {
                fields::grid(ui, &self.city.path("props", name), actions, |it| prop_rows(it, prop));
            }
        }

        ui.separator();
        let look = &self.look.contents;
        fields::grid(ui, &[], actions, |fields| {
            fields.choice("ball", look.ball.as_deref(), "built-in", models());
            fields.row("cars", !look.cars.is_empty(), |ui, table| {
                Some(Edit::list(table, "cars", toggle_list(ui, &look.cars, self.props)?))
            });
            fields.text("signs", !look.signs.is_empty(), &look.signs.join(", "), |table, text| {
                Edit::list(
                    table,
                    "signs",
                    text.split(',').map(str::trim).filter(|it| !it.is_empty()),
                )
            });
        });
        ui.weak("Put commas between the words for the shops' signs.");
    }
}

fn prop_rows(fields: &mut fields::Fields, prop: &PlacedProp) {
    for (key, angle) in [("turn", prop.turn), ("tilt", prop.tilt), ("roll", prop.roll)] {
        fields.number(key, angle, 0.0, -180.0..=180.0);
    }
    fields.number("scale", prop.scale, 1.0, 0.05..=50.0);
    if prop.model == SIGN_MODEL {
        fields.text("text", prop.text.is_some(), prop.sign_text(), |table, text| {
            Edit::set(table, "text", text)
        });
        fields.color("color", prop.color, prop.sign_color());
    }
}

/// A list in which any of `names` can be chosen. Returns the new choice if it has changed.
fn toggle_list(ui: &mut Ui, chosen: &[String], names: &[String]) -> Option<Vec<String>> {
    let shown = if chosen.is_empty() { "built-in".into() } else { chosen.join(", ") };
    let list = ComboBox::from_id_salt("cars").selected_text(shown).width(150.0).truncate();
    let clicked = list.show_ui(ui, |ui| {
        names
            .iter()
            .filter(|&name| ui.selectable_label(chosen.contains(name), name).clicked())
            .last()
    });
    let clicked = clicked.inner??;
    let others = chosen.iter().filter(|&name| name != clicked);
    Some(others.chain((!chosen.contains(clicked)).then_some(clicked)).cloned().collect())
}
