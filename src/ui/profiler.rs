//! The F3 overlay: what a frame costs, and a switch for each effect and optimisation.

use std::collections::VecDeque;

use egui::{Align2, Color32, Painter, Pos2, Rect, pos2, vec2};
use strum::VariantArray;

use super::style::{self, BLUE, GREEN, GREY, INK, ORANGE, RED, WHITE};
use crate::frame::{Effect, Effects};
use crate::math::Percentiles;
use crate::render::Counts;

/// Times are in milliseconds.
pub struct Readings<'a> {
    pub frames: &'a VecDeque<f64>,
    pub spread: Percentiles,
    pub stages: &'a [(&'static str, f64)],
    /// With the GPU's time, if the adapter can tell it.
    pub passes: &'a [(&'static str, Counts, Option<f64>)],
    pub memory: &'a [(&'static str, u64)],
}

pub struct Profiler<'a> {
    pub readings: Readings<'a>,
    pub effects: Effects,
    pub selected: usize,
}

const SIZE: egui::Vec2 = vec2(352.0, 340.0);
const MARGIN: f32 = 8.0;
const LINE: f32 = 13.0;
const GRAPH: f32 = 40.0;
const COLUMNS: usize = 3;

impl Readings<'_> {
    /// How many frames are remembered.
    pub const HISTORY: usize = 240;
}

impl Profiler<'_> {
    pub fn switch_at(screen: Rect, place: Pos2) -> Option<usize> {
        (0..Effect::VARIANTS.len()).find(|&index| switch_rect(screen, index).contains(place))
    }

    pub fn paint(&self, painter: &Painter) {
        let (screen, Readings { spread, stages, passes, memory, .. }) =
            (painter.clip_rect(), &self.readings);
        painter.rect_filled(panel(screen), 6.0, INK.gamma_multiply(0.92));
        let inside = panel(screen).shrink(MARGIN);
        self.paint_graph(
            painter,
            Rect::from_min_size(inside.min + vec2(0.0, LINE + 2.0), vec2(inside.width(), GRAPH)),
        );

        let mut place = inside.min;
        let mut line = |text: String, color: Color32, gap: f32| {
            style::figures(painter, place, Align2::LEFT_TOP, &text, 11.0, color);
            place.y += LINE + gap;
        };
        line(
            format!(
                "frame ms   p50 {:.1}   p99 {:.1}   max {:.1}",
                spread.p50, spread.p99, spread.max
            ),
            ORANGE,
            GRAPH + 6.0,
        );
        line("CPU ms".into(), ORANGE, 0.0);
        stages.chunks(COLUMNS).for_each(|row| {
            line(
                row.iter().map(|(name, took)| format!("{name:9}{took:6.2}  ")).collect(),
                WHITE,
                0.0,
            )
        });
        line(
            format!(
                "{:9}{:>9}{:>9}{:>11}{:>11}",
                "pass", "GPU ms", "calls", "instances", "triangles"
            ),
            ORANGE,
            0.0,
        );
        let total =
            ("all", passes.iter().map(|pass| pass.1).sum(), passes.iter().map(|pass| pass.2).sum());
        for (name, Counts { draw_calls, instances, triangles }, took) in
            passes.iter().chain([&total])
        {
            let took = took.map_or("-".into(), |took: f64| format!("{took:.2}"));
            line(
                format!("{name:9}{took:>9}{draw_calls:9}{instances:11}{triangles:11}"),
                WHITE,
                0.0,
            );
        }
        line(
            format!("GPU memory {} MB", memory.iter().map(|part| part.1).sum::<u64>() >> 20),
            ORANGE,
            0.0,
        );
        memory.chunks(COLUMNS).for_each(|row| {
            line(
                row.iter().map(|(name, bytes)| format!("{name:9}{:6}  ", bytes >> 20)).collect(),
                WHITE,
                0.0,
            )
        });

        let above = switch_rect(screen, 0).min - vec2(0.0, LINE);
        style::figures(
            painter,
            above,
            Align2::LEFT_TOP,
            "F5, F6 choose; F7 or a click switches",
            11.0,
            ORANGE,
        );
        for (index, &effect) in Effect::VARIANTS.iter().enumerate() {
            let (rect, is_on) = (switch_rect(screen, index), self.effects.has(effect));
            if index == self.selected {
                painter.rect_filled(rect, 2.0, GREY.gamma_multiply(0.3));
            }
            style::figures(
                painter,
                rect.min,
                Align2::LEFT_TOP,
                &format!("[{}] {}", if is_on { 'x' } else { ' ' }, effect.name()),
                11.0,
                if is_on { GREEN } else { RED },
            );
        }
    }

    /// A bar for each frame, the latest on the right, and a line at the median.
    fn paint_graph(&self, painter: &Painter, rect: Rect) {
        let Readings { frames, spread, .. } = &self.readings;
        let height =
            |took: f64| rect.bottom() - rect.height() * (took / (2.5 * spread.p50)).min(1.0) as f32;
        painter.rect_filled(rect, 0.0, GREY.gamma_multiply(0.1));
        for (age, &took) in frames.iter().rev().enumerate() {
            painter.vline(
                rect.right() - rect.width() * (age as f32 + 0.5) / Readings::HISTORY as f32,
                height(took)..=rect.bottom(),
                (1.4, if took > 1.5 * spread.p50 { RED } else { BLUE }),
            );
        }
        painter.hline(rect.x_range(), height(spread.p50), (1.0, WHITE));
    }
}

fn panel(screen: Rect) -> Rect {
    Align2::RIGHT_TOP.anchor_size(screen.right_top() + vec2(-MARGIN, MARGIN), SIZE)
}

fn switch_rect(screen: Rect, index: usize) -> Rect {
    let (inside, rows) = (panel(screen).shrink(MARGIN), Effect::VARIANTS.len().div_ceil(COLUMNS));
    let size = vec2(inside.width() / COLUMNS as f32, LINE);
    Rect::from_min_size(
        pos2(
            inside.left() + size.x * (index / rows) as f32,
            inside.bottom() - LINE * (rows - index % rows) as f32,
        ),
        size,
    )
}
