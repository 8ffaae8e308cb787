//! The F3 window: what a frame costs, and a switch for each effect and optimisation.

use std::collections::VecDeque;

use egui::{Align2, FontId, Grid, RichText, Sense, Ui, vec2};
use strum::VariantArray;

use super::style::{BLUE, GREY, ORANGE, RED, WHITE};
use super::tool_window;
use crate::frame::{Effect, Effects};
use crate::math::Percentiles;
use crate::render::Counts;

/// The size of the graph of frame times (points).
const GRAPH_SIZE: egui::Vec2 = vec2(336.0, 40.0);
/// The top of the graph, and the time above which a frame is drawn red, as multiples of the median.
const GRAPH_TOP: f64 = 2.5;
const SLOW_FRAME: f64 = 1.5;
/// Stages, memory and switches are listed in this many columns.
const COLUMNS: usize = 3;
const FONT_SIZE: f32 = 11.0;

/// The measurements to show. Times are in milliseconds.
pub struct Readings<'a> {
    /// The time of each recent frame, the latest last.
    pub frames: &'a VecDeque<f64>,
    pub spread: Percentiles,
    /// The CPU time of each stage of a frame.
    pub stages: &'a [(&'static str, f64)],
    /// What each render pass drew, with its GPU time if the adapter can measure that.
    pub passes: &'a [(&'static str, Counts, Option<f64>)],
    /// The GPU memory of each kind of resource, in bytes.
    pub memory: &'a [(&'static str, u64)],
}

impl Readings<'_> {
    /// How many frames are remembered.
    pub const HISTORY: usize = 240;
}

pub struct ProfilerPanel<'a> {
    pub readings: Readings<'a>,
    pub effects: Effects,
    /// The index of the switch that F7 flips.
    pub selected: usize,
}

impl ProfilerPanel<'_> {
    /// Returns the index of a switch, if the player has just clicked one.
    pub fn show(&self, ui: &Ui) -> Option<usize> {
        let Readings { spread, stages, memory, .. } = self.readings;
        tool_window::show(ui, "Profiler", Align2::RIGHT_TOP, |ui| {
            ui.style_mut().override_font_id = Some(FontId::monospace(FONT_SIZE));
            ui.spacing_mut().interact_size.y = FONT_SIZE;
            ui.spacing_mut().item_spacing.y = 1.0;

            let Percentiles { p50, p99, max, .. } = spread;
            ui.colored_label(
                ORANGE,
                format!("frame ms   p50 {p50:.1}   p99 {p99:.1}   max {max:.1}"),
            );
            self.graph(ui);
            ui.colored_label(ORANGE, "CPU ms");
            columns(ui, stages.iter().map(|(name, time)| format!("{name:9}{time:6.2}")));
            self.passes(ui);
            let total: u64 = memory.iter().map(|(_, bytes)| bytes).sum();
            ui.colored_label(ORANGE, format!("GPU memory {} MB", total >> 20));
            columns(ui, memory.iter().map(|(name, bytes)| format!("{name:9}{:6}", bytes >> 20)));
            ui.colored_label(ORANGE, "F5, F6 choose; F7 or a click switches");
            Grid::new("switches").show(ui, |ui| self.switches(ui)).inner
        })?
    }

    /// A bar for each frame, the latest on the right, and a line at the median.
    fn graph(&self, ui: &mut Ui) {
        let Readings { frames, spread, .. } = &self.readings;
        let (response, painter) = ui.allocate_painter(GRAPH_SIZE, Sense::hover());
        let rect = response.rect;
        let top_of = |time: f64| {
            rect.bottom() - rect.height() * (time / (GRAPH_TOP * spread.p50)).min(1.0) as f32
        };
        painter.rect_filled(rect, 0.0, GREY.gamma_multiply(0.1));
        for (age, &time) in frames.iter().rev().enumerate() {
            let x = rect.right() - rect.width() * (age as f32 + 0.5) / Readings::HISTORY as f32;
            let color = if time > SLOW_FRAME * spread.p50 { RED } else { BLUE };
            painter.vline(x, top_of(time)..=rect.bottom(), (1.4, color));
        }
        painter.hline(rect.x_range(), top_of(spread.p50), (1.0, WHITE));
    }

    /// A line for each render pass, and one for their total.
    fn passes(&self, ui: &mut Ui) {
        let passes = self.readings.passes;
        let [gpu, calls, instances, triangles] = ["GPU ms", "calls", "instances", "triangles"];
        ui.colored_label(
            ORANGE,
            format!("pass     {gpu:>9}{calls:>9}{instances:>11}{triangles:>11}"),
        );
        let total =
            ("all", passes.iter().map(|pass| pass.1).sum(), passes.iter().map(|pass| pass.2).sum());
        for (name, Counts { draw_calls, instances, triangles }, time) in
            passes.iter().chain([&total])
        {
            let time = time.map_or("-".into(), |time: f64| format!("{time:.2}"));
            ui.label(format!("{name:9}{time:>9}{draw_calls:9}{instances:11}{triangles:11}"));
        }
    }

    /// The switches run down each column in turn.
    fn switches(&self, ui: &mut Ui) -> Option<usize> {
        let (rows, mut clicked) = (Effect::VARIANTS.len().div_ceil(COLUMNS), None);
        for row in 0..rows {
            for (index, &effect) in Effect::VARIANTS.iter().enumerate().skip(row).step_by(rows) {
                let color = if index == self.selected { ORANGE } else { WHITE };
                let label = RichText::new(effect.name()).color(color);
                if ui.checkbox(&mut self.effects.has(effect), label).changed() {
                    clicked = Some(index);
                }
            }
            ui.end_row();
        }
        clicked
    }
}

/// Lists cells of equal width, several to a line.
fn columns(ui: &mut Ui, cells: impl Iterator<Item = String>) {
    for line in cells.collect::<Vec<_>>().chunks(COLUMNS) {
        ui.label(line.join("  "));
    }
}
