//! The card beside a menu, which says more about its selected row.

use std::sync::Arc;

use egui::{Align2, Painter, Rect, vec2};

use super::style::{self, GREY, INK, ORANGE, WHITE};
use super::text::{self, Font};
use super::{Row, map};
use crate::city::{City, Course};

#[derive(Default)]
pub struct Card {
    pub heading: String,
    pub text: String,
    pub lines: Vec<Row>,
    /// A city, and the course to trace on it.
    pub map: Option<(Arc<City>, Option<Arc<Course>>)>,
}

const MARGIN: f32 = 14.0;
const LINE: f32 = 22.0;
const MIN_LINE: f32 = 15.0;

impl Card {
    pub fn note(text: &str) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// Paints the card in the top right corner of `room`. The map takes what height is left.
    pub(super) fn paint(&self, painter: &Painter, room: Rect) {
        if self.text.is_empty() {
            return;
        }
        let width = room.width().min(310.0) - 2.0 * MARGIN;
        let paragraph = text::wrapped(painter, &self.text, Font::Body(14.0), WHITE, width);
        let heading = if self.heading.is_empty() { 0.0 } else { 36.0 };
        let above_lines = heading + paragraph.size().y + self.lines.len().min(1) as f32 * 8.0;
        // On a small screen the lines move closer together, so that the last is not cut off.
        let spare = room.height() - MARGIN - above_lines;
        let line_height = (spare / self.lines.len().max(1) as f32).clamp(MIN_LINE, LINE);
        let written = above_lines + line_height * self.lines.len() as f32;
        let side = Some((room.height() - written - 3.0 * MARGIN).min(width))
            .filter(|&side| self.map.is_some() && side > 90.0);
        let card = Align2::RIGHT_TOP.anchor_size(
            room.right_top(),
            vec2(width, written + side.map_or(0.0, |side| side + MARGIN)) + vec2(2.0, 2.0) * MARGIN,
        );
        painter.rect_filled(card, 3.0, INK.gamma_multiply(0.9));
        style::slanted(
            painter,
            Rect::from_min_size(card.min - vec2(0.0, 2.0), vec2(72.0, 4.0)),
            ORANGE,
        );

        let inside = card.shrink(MARGIN);
        let font = Font::Display(24.0);
        text::fitted(painter, inside.min, Align2::LEFT_TOP, &self.heading, font, WHITE, width);
        let below = inside.min + vec2(0.0, heading + paragraph.size().y + 8.0);
        painter.galley(inside.min + vec2(0.0, heading), paragraph, WHITE);
        for (index, line) in self.lines.iter().enumerate() {
            line.paint(
                painter,
                Rect::from_min_size(
                    below + vec2(0.0, line_height * index as f32),
                    vec2(width, line_height),
                ),
                14.0,
                [GREY, WHITE],
            );
        }
        if let Some(((city, course), side)) = self.map.as_ref().zip(side) {
            map::paint(
                painter,
                Align2::CENTER_BOTTOM.anchor_size(inside.center_bottom(), vec2(side, side)),
                city,
                course.as_deref(),
            );
        }
    }
}
