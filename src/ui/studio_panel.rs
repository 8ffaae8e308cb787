//! The studio's interface: a slider for each number in `look.toml`, and the name of what was clicked.

use egui::{Align2, Grid, RichText, Slider, SliderClamping, Ui, vec2};

use super::glyphs::GlyphText;
use super::style::{self, GREY, ORANGE, WHITE};
use super::text::{self, Font};
use super::tool_window;
use crate::assets::{LOOK_PARAM_SPECS, LookParams};

pub struct StudioPanel<'a> {
    pub look_params: LookParams,
    /// The index of the slider that the arrows change.
    pub selected: usize,
    /// The name of the surface that was last clicked, or empty.
    pub picked: &'a str,
    pub hint: String,
}

impl StudioPanel<'_> {
    /// Returns the index and the new value of a slider, if the player has just changed one.
    pub fn show(&self, ui: &Ui) -> Option<(usize, f32)> {
        let (painter, screen) = (ui.painter(), ui.clip_rect());
        let foot = screen.center_bottom() - vec2(0.0, 14.0);
        let hint =
            GlyphText::one_line(painter, &self.hint, 13.0, painter.clip_rect().width() - 40.0);
        style::slanted(
            painter,
            Align2::CENTER_BOTTOM.anchor_size(foot, hint.size).expand2(vec2(10.0, 3.0)),
            style::PLATE,
        );
        hint.paint(painter, foot, Align2::CENTER_BOTTOM, GREY);
        if !self.picked.is_empty() {
            let corner = screen.right_top() + vec2(-24.0, 18.0);
            text::caption(painter, corner, Align2::RIGHT_TOP, self.picked, Font::Bold(17.0), WHITE);
        }
        tool_window::show(ui, "Studio", Align2::LEFT_TOP, |ui| {
            let edit = Grid::new("sliders").show(ui, |ui| self.sliders(ui)).inner;
            ui.weak("Changes are saved to look.toml.");
            edit
        })?
    }

    fn sliders(&self, ui: &mut Ui) -> Option<(usize, f32)> {
        let mut edit = None;
        for (index, spec) in LOOK_PARAM_SPECS.iter().enumerate() {
            let color = if index == self.selected { ORANGE } else { WHITE };
            ui.label(RichText::new(spec.key).color(color));
            let mut value = spec.get(self.look_params);
            let slider = Slider::new(&mut value, spec.range.clone())
                .clamping(SliderClamping::Edits)
                .drag_value_speed(f64::from(spec.step))
                .update_while_editing(false)
                .max_decimals(3)
                .trailing_fill(true);
            if ui.add(slider).changed() {
                edit = Some((index, value));
            }
            ui.end_row();
        }
        edit
    }
}
