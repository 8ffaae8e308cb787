//! The studio's tab for named cameras.

use egui::Ui;

use super::{PanelState, StudioAction, StudioPanel, fields, name_entry};
use crate::assets::look::Edit;

/// A camera's target is saved this far in front of it (m).
const TARGET_DISTANCE: f32 = 100.0;

impl StudioPanel<'_> {
    pub(super) fn cameras_tab(
        &self,
        ui: &mut Ui,
        state: &mut PanelState,
        actions: &mut Vec<StudioAction>,
    ) {
        let mut degrees = self.eye.field_of_view.to_degrees().round();
        ui.horizontal(|ui| {
            ui.label("fov");
            if ui.add(fields::slider(&mut degrees, 5.0..=120.0).integer()).changed() {
                actions.push(StudioAction::SetFieldOfView(degrees));
            }
        });
        let save = |name: &str| {
            let (table, eye) = (self.city.path("cameras", name), self.eye.position);
            StudioAction::Edit(vec![
                Edit::point(&table, "eye", eye),
                Edit::point(&table, "target", eye + self.eye.axes(1.0)[0] * TARGET_DISTANCE),
                Edit::number(&table, "fov", degrees),
            ])
        };
        let named = name_entry(ui, &mut state.camera_name, "A name for this view", "Save camera");
        actions.extend(named.as_deref().map(save));
        for (name, camera) in self.city_look().into_iter().flat_map(|city| &city.cameras) {
            ui.horizontal(|ui| {
                let remove = Edit::remove_table(self.city.path("cameras", name)).into();
                let buttons = [
                    (name.as_str(), StudioAction::LookFrom(*camera)),
                    ("Move here", save(name)),
                    ("Remove", remove),
                ];
                for (label, action) in buttons {
                    actions.extend(ui.button(label).clicked().then_some(action));
                }
            });
        }
        ui.weak(format!("`grapnel shot --look {:?} --camera NAME` renders one.", self.look.name()));
    }
}
