//! The profiler's list of draws, and the controls that step through a frozen frame.

use egui::{Label, RichText, ScrollArea, Sense, Ui};
use strum::{EnumMessage, VariantArray};

use super::{ProfilerAction, ProfilerPanel, ProfilerState, choose};
use crate::render::{CullCounts, DrawRow};
use crate::ui::style::{GREY, INK, ORANGE, WHITE, rgb};

/// The height of the list, beyond which it scrolls (points).
const LIST_HEIGHT: f32 = 290.0;

/// A column of the list. The comments on the variants are shown when the cursor is over them.
#[derive(Clone, Copy, Default, PartialEq, strum::VariantArray, strum::EnumMessage)]
pub enum Column {
    /// The order in which the draws are issued
    #[default]
    Index,
    /// The pass, the shading and the mesh
    Name,
    /// Instances
    Instances,
    /// Triangles
    Triangles,
    /// Pixels shaded: those that passed the depth test
    Pixels,
    /// Time on the GPU, in milliseconds
    Time,
}

impl Column {
    /// The heading, and the width in characters.
    fn layout(self) -> (&'static str, usize) {
        match self {
            Self::Index => ("#", 2),
            Self::Name => ("draw", 25),
            Self::Instances => ("inst", 6),
            Self::Triangles => ("tris", 8),
            Self::Pixels => ("pixels", 8),
            Self::Time => ("ms", 7),
        }
    }

    fn pad(self, text: &str) -> String {
        let width = self.layout().1;
        if self == Self::Name {
            format!(" {text:0$.0$}", width - 1)
        } else {
            format!("{text:>width$}")
        }
    }

    fn figure(self, draw: &DrawRow) -> Option<f64> {
        match self {
            Self::Index => Some(draw.index as f64),
            Self::Name => None,
            Self::Instances => Some(draw.counts.instances as f64),
            Self::Triangles => Some(draw.counts.triangles as f64),
            Self::Pixels => draw.pixels.map(|pixels| pixels as f64),
            Self::Time => draw.gpu_ms,
        }
    }

    fn cell(self, draw: &DrawRow) -> String {
        self.pad(&match (self, self.figure(draw)) {
            (Self::Name, _) => draw.name.strip_prefix("scene/").unwrap_or(&draw.name).into(),
            (_, None) => "-".into(),
            (Self::Time, Some(time)) if time < 10.0 => format!("{time:.3}"),
            (Self::Time, Some(time)) => format!("{time:.1}"),
            (_, Some(count)) => count.to_string(),
        })
    }

    /// The order and the names run upwards, and the costs downwards.
    fn compare(self, a: &DrawRow, b: &DrawRow) -> std::cmp::Ordering {
        let [one, other] = [a, b].map(|draw| self.figure(draw).unwrap_or_default());
        match self {
            Self::Index => one.total_cmp(&other),
            Self::Name => a.name.cmp(&b.name),
            _ => other.total_cmp(&one),
        }
    }
}

impl ProfilerPanel<'_> {
    pub(super) fn draws_tab(
        &self,
        ui: &mut Ui,
        state: &mut ProfilerState,
    ) -> Option<ProfilerAction> {
        let mut is_flying = self.cull_counts.is_some();
        if self.is_frozen && ui.checkbox(&mut is_flying, "Fly round the culling camera").changed() {
            return Some(ProfilerAction::SetFlying(is_flying));
        }
        if let Some(cull_counts) = self.cull_counts {
            self.culling_legend(ui, cull_counts);
            return None;
        }
        headings(ui, state);
        let list = ScrollArea::vertical().max_height(LIST_HEIGHT).min_scrolled_height(LIST_HEIGHT);
        let clicked = list.show(ui, |ui| self.rows(ui, state)).inner;
        ui.weak(format!("ms: {}", self.capture.timing()));
        ui.separator();
        if self.is_frozen {
            self.selection(ui, state);
        } else {
            ui.weak("Read every two seconds. F8 or a click on a draw freezes the frame.");
        }
        clicked.map(ProfilerAction::SelectDraw)
    }

    /// Returns the index of a draw that has just been clicked.
    fn rows(&self, ui: &mut Ui, state: &mut ProfilerState) -> Option<usize> {
        let mut draws: Vec<&DrawRow> = self.capture.draws.iter().collect();
        draws.sort_by(|a, b| state.sorted_by.compare(a, b));
        if state.is_reversed {
            draws.reverse();
        }
        let is_newly_selected = std::mem::replace(&mut state.scrolled_to, state.draw) != state.draw;
        let mut clicked = None;
        for draw in draws {
            let text =
                RichText::new(Column::VARIANTS.iter().map(|it| it.cell(draw)).collect::<String>());
            let is_selected = state.draw == Some(draw.index);
            let text = if is_selected {
                text.color(INK).background_color(ORANGE)
            } else {
                text.color(WHITE)
            };
            let row = ui.add(Label::new(text).extend().sense(Sense::click()));
            if is_selected && is_newly_selected {
                row.scroll_to_me(None);
            }
            clicked = clicked.or(row.clicked().then_some(draw.index));
        }
        clicked
    }

    fn selection(&self, ui: &mut Ui, state: &mut ProfilerState) {
        ui.horizontal(|ui| {
            choose(ui, &mut state.filter);
            if state.draw.is_some() && ui.button("Whole frame").clicked() {
                state.draw = None;
            }
        });
        match state.draw.and_then(|index| self.capture.draws.get(index)) {
            Some(DrawRow { pass, pipeline, mesh, counts, .. }) => ui.label(format!(
                "pass {pass}, pipeline {pipeline}, mesh {mesh}, calls {}, changes of state {}",
                counts.draw_calls, counts.state_changes
            )),
            None => ui.weak("The arrows step through the draws."),
        };
        match &self.pixel {
            Some(pixel) => ui.colored_label(ORANGE, pixel),
            None => ui.weak("Click the picture to name a pixel."),
        };
    }

    fn culling_legend(&self, ui: &mut Ui, CullCounts(counts): CullCounts) {
        ui.colored_label(ORANGE, "What the frozen camera does with the city's pieces");
        for ((name, color), count) in CullCounts::LEGEND.into_iter().zip(counts) {
            ui.horizontal(|ui| {
                ui.label(RichText::new("   ").background_color(rgb(color)));
                ui.label(format!("{name:12}{count:8}"));
            });
        }
        ui.weak(format!(
            "{} fly, and a right drag looks. The white lines are the frustum.",
            self.flying_keys
        ));
    }
}

/// A click on a heading sorts by its column, and a second click reverses the order.
fn headings(ui: &mut Ui, state: &mut ProfilerState) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for &column in Column::VARIANTS {
            let is_sorted = state.sorted_by == column;
            let text = RichText::new(column.pad(column.layout().0)).color(if is_sorted {
                ORANGE
            } else {
                GREY
            });
            let heading = ui.add(Label::new(text).sense(Sense::click()));
            if heading.on_hover_text(column.get_documentation().unwrap_or_default()).clicked() {
                (state.sorted_by, state.is_reversed) = (column, is_sorted && !state.is_reversed);
            }
        }
    });
}
