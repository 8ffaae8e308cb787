//! The profiler's first tab: what a frame costs, and a switch for each effect and debug view.

use std::collections::VecDeque;

use egui::{Grid, RichText, Sense, Ui, vec2};
use strum::{EnumMessage, VariantArray};

use super::{ProfilerAction, ProfilerPanel, WIDTH};
use crate::frame::DebugView;
use crate::math::Percentiles;
use crate::render::Counts;
use crate::ui::style::{BLUE, GREY, ORANGE, RED, WHITE};

/// The size of the graph of frame times (points).
const GRAPH_SIZE: egui::Vec2 = vec2(WIDTH, 32.0);
/// The top of the graph, and the time above which a frame is drawn red, as multiples of the median.
const GRAPH_TOP: f64 = 2.5;
const SLOW_FRAME: f64 = 1.5;
/// Stages, memory and switches are listed in this many columns.
const COLUMNS: usize = 3;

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

impl ProfilerPanel<'_> {
    /// `selected` is the index of the switch that F7 flips.
    pub(super) fn frame_tab(&self, ui: &mut Ui, selected: usize) -> Option<ProfilerAction> {
        let Readings { frames, spread: Percentiles { p50, p99, max }, stages, memory, .. } =
            self.readings;
        ui.colored_label(
            ORANGE,
            format!("Time from frame to frame, over the last {} (ms)", frames.len()),
        );
        ui.label(format!("median {p50:.1}   99th percentile {p99:.1}   slowest {max:.1}"));
        self.graph(ui);
        ui.colored_label(ORANGE, "CPU time of each stage, smoothed (ms)").on_hover_text(
            "wait, interface and present include any time spent waiting for the GPU or the display",
        );
        columns(ui, stages.iter().map(|(name, time)| format!("{name:9}{time:7.2}")));
        self.passes(ui);
        let total: u64 = memory.iter().map(|(_, bytes)| bytes).sum();
        ui.colored_label(ORANGE, format!("Textures and buffers on the GPU: {} MB", total >> 20));
        columns(ui, memory.iter().map(|(name, bytes)| format!("{name:9}{:7}", bytes >> 20)));
        ui.colored_label(ORANGE, "Switches: F5 and F6 choose, F7 or a click flips");
        let flipped = Grid::new("switches").show(ui, |ui| self.switches(ui, selected)).inner;
        ui.colored_label(ORANGE, "View");
        let view = ui.horizontal_wrapped(|ui| self.debug_views(ui)).inner;
        flipped.map(ProfilerAction::Flip).or(view)
    }

    fn debug_views(&self, ui: &mut Ui) -> Option<ProfilerAction> {
        ui.spacing_mut().item_spacing.x = 0.0;
        let mut chosen = None;
        for view in [None].into_iter().chain(DebugView::VARIANTS.iter().copied().map(Some)) {
            let help =
                view.and_then(|view| view.get_documentation()).unwrap_or("The ordinary picture");
            if ui
                .selectable_label(view == self.debug, view.map_or("picture", Into::into))
                .on_hover_text(help)
                .clicked()
            {
                chosen = Some(ProfilerAction::SetDebugView(view));
            }
        }
        chosen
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
        ui.colored_label(ORANGE, "Each pass of the last frame");
        ui.colored_label(GREY, "pass       GPU ms   calls   binds  instances  triangles")
            .on_hover_text(
                "binds are changes of state: the pipelines, bind groups and buffers that were set",
            );
        let total =
            ("all", passes.iter().map(|pass| pass.1).sum(), passes.iter().map(|pass| pass.2).sum());
        for (name, Counts { draw_calls, instances, triangles, state_changes }, time) in
            passes.iter().chain([&total])
        {
            let time = time.map_or("-".into(), |time: f64| format!("{time:.2}"));
            ui.label(format!(
                "{name:9}{time:>8}{draw_calls:8}{state_changes:8}{instances:11}{triangles:11}"
            ));
        }
    }

    /// The switches run down each column in turn.
    fn switches(&self, ui: &mut Ui, selected: usize) -> Option<usize> {
        let (rows, mut clicked) = (self.switches.len().div_ceil(COLUMNS), None);
        for row in 0..rows {
            for (index, &effect) in self.switches.iter().enumerate().skip(row).step_by(rows) {
                let color = if index == selected { ORANGE } else { WHITE };
                let label = RichText::new(effect.name()).color(color);
                if ui
                    .checkbox(&mut self.effects.has(effect), label)
                    .on_hover_text(effect.get_documentation().unwrap_or_default())
                    .changed()
                {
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
