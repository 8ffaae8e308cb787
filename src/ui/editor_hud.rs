//! What the editor shows over the city: a handle on each part of the course, the tools, the state of
//! the proof, and the controls that apply.

use egui::{Align2, Color32, Painter, Rect, vec2};
use glam::DVec3;

use super::glyphs::GlyphText;
use super::style::{self, BLUE, GREEN, GREY, INK, ORANGE, RED, WHITE};
use super::text::{self, Font};
use crate::frame::Eye;

const TOOL_SIZE: egui::Vec2 = vec2(76.0, 24.0);

pub struct EditorHud<'a> {
    pub eye: Eye,
    pub name: &'a str,
    /// What is known about whether the course can be finished, and whether that is good news.
    pub status: (String, Option<bool>),
    pub handles: Vec<Handle>,
    /// The points of the route, which are joined by a thin line.
    pub route: Vec<DVec3>,
    pub tools: &'a [&'static str],
    pub tool: usize,
    /// The part that the crosshair is on, or else how far ahead a click would place one.
    pub target: String,
    /// Two lines of controls.
    pub hints: [String; 2],
}

/// The mark by which a part of the course is picked.
pub struct Handle {
    pub position: DVec3,
    pub label: String,
    pub is_picked: bool,
    pub has_fault: bool,
}

impl EditorHud<'_> {
    pub fn paint(&self, painter: &Painter) {
        let screen = painter.clip_rect();
        for &ends in self.route.array_windows::<2>() {
            if let [(from, true), (to, true)] =
                ends.map(|end| style::on_screen(screen, &self.eye, end))
            {
                painter.line_segment([from, to], (1.5, WHITE.gamma_multiply(0.55)));
            }
        }
        self.handles.iter().for_each(|handle| self.paint_handle(painter, handle));
        painter.circle(screen.center(), 2.0, WHITE, (1.0, style::PLATE));
        text::caption(
            painter,
            screen.center() + vec2(0.0, 34.0),
            Align2::CENTER_TOP,
            &self.target,
            Font::Bold(12.0),
            WHITE,
        );

        let (status, is_good) = &self.status;
        let color = is_good.map_or(GREY, |is_good| if is_good { GREEN } else { RED });
        text::caption(
            painter,
            screen.min + vec2(24.0, 16.0),
            Align2::LEFT_TOP,
            self.name,
            Font::Display(17.0),
            ORANGE,
        );
        text::caption(
            painter,
            screen.min + vec2(22.0, 48.0),
            Align2::LEFT_TOP,
            status,
            Font::Bold(12.0),
            color,
        );
        self.paint_toolbar(painter);
    }

    fn paint_handle(&self, painter: &Painter, handle: &Handle) {
        let (place, true) = style::on_screen(painter.clip_rect(), &self.eye, handle.position)
        else {
            return;
        };
        let fill: Color32 = match handle {
            Handle { has_fault: true, .. } => RED,
            Handle { is_picked: true, .. } => ORANGE,
            _ => BLUE,
        };
        let radius =
            if handle.label.is_empty() { 4.0 } else { 9.0 } + 3.0 * f32::from(handle.is_picked);
        painter.circle(place, radius, fill, (1.5, INK));
        text::words(painter, place, Align2::CENTER_CENTER, &handle.label, Font::Bold(11.0), INK);
    }

    /// The bar leaves the foot of the screen free for a notice.
    fn paint_toolbar(&self, painter: &Painter) {
        let screen = painter.clip_rect();
        let size = vec2((screen.width() - 24.0).min(720.0), 76.0);
        let plate =
            Align2::CENTER_BOTTOM.anchor_size(screen.center_bottom() - vec2(0.0, 38.0), size);
        style::plate(painter, plate);
        for (index, name) in self.tools.iter().enumerate() {
            let offset = TOOL_SIZE.x * (index as f32 + 0.5 - self.tools.len() as f32 / 2.0);
            let cell = Rect::from_center_size(plate.center_top() + vec2(offset, 17.0), TOOL_SIZE);
            if index == self.tool {
                style::slanted(painter, cell, ORANGE);
            }
            let color = if index == self.tool { INK } else { WHITE };
            text::words(
                painter,
                cell.center(),
                Align2::CENTER_CENTER,
                name,
                Font::Bold(13.0),
                color,
            );
        }
        for (hint, y) in self.hints.iter().zip([42.0, 63.0]) {
            let center = plate.center_top() + vec2(0.0, y);
            let hint = GlyphText::one_line(painter, hint, 12.0, plate.width() - 16.0);
            hint.paint(painter, center, Align2::CENTER_CENTER, GREY);
        }
    }
}
