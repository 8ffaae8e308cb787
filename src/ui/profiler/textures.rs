//! The profiler's view of the renderer's textures, by layer and by mip.

use egui::{ComboBox, Image, Slider, TextureOptions, Ui, vec2};

use super::{ProfilerPanel, ProfilerState, WIDTH};

/// The most height that the picture takes (points).
const PICTURE_HEIGHT: f32 = 330.0;

impl ProfilerPanel<'_> {
    pub(super) fn textures_tab(&self, ui: &mut Ui, state: &mut ProfilerState) {
        if let Some(picture) = state.new_picture.take() {
            let options = TextureOptions {
                magnification: egui::TextureFilter::Nearest,
                ..TextureOptions::LINEAR
            };
            state.picture = Some(ui.ctx().load_texture("inspected texture", picture, options));
        }
        let id = &mut state.texture;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for info in self.textures {
                if ui.selectable_label(info.kind == id.kind, info.kind.name()).clicked() {
                    *id = info.nearest(*id);
                }
            }
        });
        let Some(info) = self.textures.iter().find(|info| info.kind == id.kind) else { return };
        if let Some((_, name)) =
            info.layers.iter().find(|(layer, name)| *layer == id.layer && !name.is_empty())
        {
            ComboBox::from_label("layer").selected_text(name).show_ui(ui, |ui| {
                for (layer, name) in &info.layers {
                    if ui.selectable_label(*layer == id.layer, name).clicked() {
                        id.layer = *layer;
                    }
                }
            });
        }
        if info.mips > 1 {
            ui.add(Slider::new(&mut id.mip, 0..=info.mips - 1).text("mip"));
        }
        let size = info.size_of_mip(id.mip);
        ui.weak(format!("{} x {} texels", size.x, size.y));
        if let Some(picture) = &state.picture {
            ui.add(Image::new(picture).fit_to_exact_size(vec2(WIDTH, PICTURE_HEIGHT)));
        }
    }
}
