//! The studio's tab for a district: its palette, its variation, and how densely it has each prop.

use egui::{RichText, Ui};

use super::{PanelState, StudioAction, StudioPanel, fields};
use crate::assets::look::{DistrictName, Edit, Scope, Style};
use crate::ui::style::rgb;

const MAX_PALETTE: usize = 8;

impl StudioPanel<'_> {
    pub(super) fn districts_tab(
        &self,
        ui: &mut Ui,
        state: &mut PanelState,
        actions: &mut Vec<StudioAction>,
    ) {
        let mut are_shown = self.shows_districts;
        if ui.checkbox(&mut are_shown, "Colour the city by district").changed() {
            actions.push(StudioAction::ShowDistricts(are_shown));
        }
        ui.horizontal_wrapped(|ui| {
            ui.selectable_value(&mut state.district, None, "everywhere");
            for district in DistrictName::ALL {
                let mut label = RichText::new(district.key());
                if state.district != Some(district) {
                    label = label.color(rgb(district.color()));
                }
                ui.selectable_value(&mut state.district, Some(district), label);
            }
        });

        let (look, empty) = (&self.look.contents, Style::default());
        let (scope, own, wider) = match state.district {
            Some(it) => {
                (Scope::District(it), look.districts.get(&it).unwrap_or(&empty), &look.everywhere)
            }
            None => (Scope::Everywhere, &look.everywhere, &empty),
        };
        fields::grid(ui, &scope.path(), actions, |fields| {
            let inherited = wider.variation.map_or(1.0, |it| it.single());
            fields.number("variation", own.variation, inherited, 0.0..=1.0);
            fields.row("palette", !own.palette.is_empty(), |ui, table| {
                let mut palette =
                    if own.palette.is_empty() { &wider.palette } else { &own.palette }.clone();
                edit_palette(ui, &mut palette).then(|| Edit::colors(table, "palette", &palette))
            });
        });
        ui.weak("With no variation, every building has the first colour, or else its scan's own.");
        if !self.scattered_props.is_empty() {
            ui.separator();
            ui.label("How densely each prop is scattered");
        }
        fields::grid(ui, &[scope.path(), vec!["density".into()]].concat(), actions, |fields| {
            for name in self.scattered_props {
                let inherited = wider.density.get(name).map_or(1.0, |it| it.single());
                fields.number(name, own.density.get(name).copied(), inherited, 0.0..=4.0);
            }
        });
    }
}

/// Returns true if the palette was changed.
fn edit_palette(ui: &mut Ui, palette: &mut Vec<[u8; 3]>) -> bool {
    let before = palette.clone();
    ui.horizontal(|ui| {
        (ui.spacing_mut().interact_size.x, ui.spacing_mut().item_spacing.x) = (18.0, 2.0);
        palette.iter_mut().for_each(|color| _ = ui.color_edit_button_srgb(color));
        if palette.len() < MAX_PALETTE && ui.button("+").clicked() {
            palette.push(palette.last().copied().unwrap_or([255; 3]));
        }
        if !palette.is_empty() && ui.button("−").clicked() {
            palette.pop();
        }
    });
    *palette != before
}
