//! A split: the time at a ring, and how it compares with the run that is being raced.

use std::cmp::Ordering;

use egui::{Align2, Color32, Painter, Pos2, Shape, Stroke, vec2};

use super::style::{GREEN, GREY, RED};
use super::text::{self, Font};
use crate::records::difference;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Split {
    /// The ring's number, from 1.
    pub ring: usize,
    /// The clock at the ring in this run, and in the rival's if there is one (ms).
    pub time: u32,
    pub rival: Option<u32>,
    /// Whether the player has never flown from the last ring to this one so fast.
    pub is_best_segment: bool,
}

impl Split {
    pub fn is_ahead(&self) -> bool {
        self.rival.is_some_and(|rival| self.time < rival)
    }

    /// The mark of a best segment, to go before a label.
    pub(super) fn star(&self) -> &'static str {
        if self.is_best_segment { "★ " } else { "" }
    }

    /// `None` if there is nothing to compare with.
    pub(super) fn color(&self) -> Option<Color32> {
        self.rival.map(|rival| match self.time.cmp(&rival) {
            Ordering::Less => GREEN,
            Ordering::Equal => GREY,
            Ordering::Greater => RED,
        })
    }

    /// Paints the gap, centred on `center`. Its sign and an arrow say what its colour does.
    pub(super) fn paint_gap(&self, painter: &Painter, center: Pos2, size: f32, color: Color32) {
        let Some(rival) = self.rival else { return };
        let (gap, middle) = (difference(self.time, rival), center + vec2(0.4 * size, 0.0));
        let words =
            text::words(painter, middle, Align2::CENTER_CENTER, &gap, Font::Display(size), color);
        // A tie flattens the arrow to nothing.
        let up = f32::from(rival.cmp(&self.time) as i8);
        let arrow = [[0.0, -0.3], [0.32, 0.25], [-0.32, 0.25]]
            .map(|[x, y]| words.left_center() + vec2(x - 0.45, y * up) * size);
        painter.add(Shape::convex_polygon(arrow.into(), color, Stroke::NONE));
    }
}
