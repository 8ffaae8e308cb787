//! The studio's tab for the sky, the light and the colour grade.

use egui::{Grid, RichText, Ui};

use super::{PanelState, StudioAction, StudioPanel, fields};
use crate::assets::look::{Edit, LOOK_PARAM_SPECS};
use crate::ui::style::{ORANGE, WHITE};

impl StudioPanel<'_> {
    pub(super) fn light_tab(
        &self,
        ui: &mut Ui,
        state: &mut PanelState,
        actions: &mut Vec<StudioAction>,
    ) {
        let mut sky_edits = Vec::new();
        Grid::new("sliders").show(ui, |ui| {
            let (own, names) =
                (self.look.contents.sky.as_deref(), self.skies.iter().map(String::as_str));
            fields::Fields { ui, table: &[], actions: &mut sky_edits }.choice(
                "sky",
                own,
                "by course",
                names,
            );
            for (index, spec) in LOOK_PARAM_SPECS.iter().enumerate() {
                let color = if index == state.slider { ORANGE } else { WHITE };
                ui.label(RichText::new(spec.key).color(color));
                let mut value = spec.get(self.look.params);
                let slider = fields::slider(&mut value, spec.range.clone());
                if ui.add(slider.drag_value_speed(f64::from(spec.step))).changed() {
                    state.slider = index;
                    actions.push(Edit::number(&[], spec.key, spec.snap(value)).into());
                }
                ui.end_row();
            }
        });
        for action in sky_edits {
            if let StudioAction::Edit(edits) = action {
                actions.extend(edits.into_iter().map(StudioAction::SetSky));
            }
        }
    }
}
