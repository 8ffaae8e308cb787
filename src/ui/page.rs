//! A screen of the menus: a column of rows on the left, and a card on the right.

use std::ops::Range;

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, pos2, vec2};

use super::Card;
use super::style::{self, GREY, INK, ORANGE, WHITE};
use crate::records::Medal;

pub struct Page {
    pub title: &'static str,
    /// The first screen has the largest title.
    pub is_front: bool,
    /// There is at least one.
    pub rows: Vec<Row>,
    pub selected: usize,
    /// The row that was at the top when the selection last moved.
    pub first: usize,
    pub card: Card,
    pub hint: &'static str,
}

#[derive(Clone, Default)]
pub struct Row {
    pub label: String,
    pub value: String,
    pub medal: Option<Medal>,
    /// Whether left and right change its value.
    pub steps: bool,
}

const ROW: f32 = 30.0;
const TOP: f32 = 78.0;
const FOOT: f32 = 38.0;
/// The width of a value that steps, from arrow to arrow.
const STEPPER: f32 = 132.0;

impl Row {
    pub fn new(label: impl Into<String>) -> Self {
        Self { label: label.into(), ..Self::default() }
    }

    pub fn valued(self, value: impl Into<String>) -> Self {
        Self { value: value.into(), ..self }
    }

    pub fn stepping(self, value: impl Into<String>) -> Self {
        Self { steps: true, ..self.valued(value) }
    }

    pub(super) fn paint(
        &self,
        painter: &Painter,
        rect: Rect,
        size: f32,
        [label, value]: [Color32; 2],
    ) {
        let right = if self.steps {
            let [less, more] = self.arrows(rect);
            for (tip, way) in [(less, -1.0), (more, 1.0)] {
                painter.add(Shape::convex_polygon(
                    vec![
                        tip + vec2(4.0 * way, 0.0),
                        tip + vec2(-3.0 * way, 5.0),
                        tip + vec2(-3.0 * way, -5.0),
                    ],
                    value,
                    (0.0, value),
                ));
            }
            style::fitted(
                painter,
                less.lerp(more, 0.5),
                Align2::CENTER_CENTER,
                &self.value,
                size,
                value,
                more.x - less.x - 16.0,
            );
            less.x - 10.0
        } else {
            let right = style::fitted(
                painter,
                rect.right_center(),
                Align2::RIGHT_CENTER,
                &self.value,
                size,
                value,
                rect.width() * 0.62,
            )
            .left()
                - 8.0;
            self.medal
                .into_iter()
                .for_each(|medal| style::medal(painter, pos2(right - 8.0, rect.center().y), medal));
            right - if self.medal.is_some() { 22.0 } else { 0.0 }
        };
        style::fitted(
            painter,
            rect.left_center(),
            Align2::LEFT_CENTER,
            &self.label,
            size,
            label,
            right - rect.left(),
        );
    }

    /// A long value, such as a seed or a name, takes most of the row.
    fn arrows(&self, rect: Rect) -> [Pos2; 2] {
        let width = if self.value.len() > 12 { rect.width() - 80.0 } else { STEPPER };
        [rect.right_center() - vec2(width, 0.0), rect.right_center() - vec2(4.0, 0.0)]
    }
}

impl Page {
    /// The rows that there is room for. One past the selection is kept in view, so that a mouse
    /// can work its way along a long list.
    pub fn visible(&self, screen: Rect) -> Range<usize> {
        let count = (((screen.height() - TOP - FOOT) / ROW) as usize).clamp(1, self.rows.len());
        let first = self
            .first
            .min(self.selected.saturating_sub(1))
            .max((self.selected + 2).saturating_sub(count));
        let first = first.min(self.rows.len() - count).min(self.selected);
        first..first + count
    }

    /// The row at `place`, and 1 or -1 if that is on one half of a value that steps.
    pub fn row_at(&self, screen: Rect, place: Pos2) -> Option<(usize, i32)> {
        let (row, rect) = self.rects(screen).find(|(_, rect)| rect.contains(place))?;
        let [less, more] = self.rows[row].arrows(rect.shrink2(vec2(12.0, 0.0)));
        let is_on_value = self.rows[row].steps && place.x > less.x - 14.0;
        Some((
            row,
            if is_on_value { (place.x - less.x.midpoint(more.x)).signum() as i32 } else { 0 },
        ))
    }

    pub fn paint(&self, painter: &Painter) {
        let screen = painter.clip_rect();
        let column = column(screen);
        painter.rect_filled(column, 0.0, INK.gamma_multiply(0.88));
        let size = if self.is_front { 46.0 } else { 30.0 };
        style::words(
            painter,
            pos2(28.0, TOP - 16.0),
            Align2::LEFT_BOTTOM,
            self.title,
            size,
            ORANGE,
        );
        for (row, rect) in self.rects(screen) {
            if row == self.selected {
                style::slanted(painter, rect.shrink2(vec2(0.0, 1.0)), ORANGE);
            }
            let colors = if row == self.selected { [INK; 2] } else { [WHITE, GREY] };
            self.rows[row].paint(painter, rect.shrink2(vec2(12.0, 0.0)), 17.0, colors);
        }
        let (visible, count) = (self.visible(screen), self.rows.len() as f32);
        if visible.len() < self.rows.len() {
            let [top, bottom] = [visible.start, visible.end]
                .map(|row| TOP + ROW * visible.len() as f32 * row as f32 / count);
            painter.rect_filled(
                Rect::from_x_y_ranges(column.right() - 8.0..=column.right() - 5.0, top..=bottom),
                1.5,
                GREY,
            );
        }
        style::words(
            painter,
            pos2(28.0, screen.bottom() - 12.0),
            Align2::LEFT_BOTTOM,
            self.hint,
            13.0,
            GREY,
        );
        self.card.paint(painter, screen.with_min_x(column.right()).shrink(14.0));
    }

    fn rects(&self, screen: Rect) -> impl Iterator<Item = (usize, Rect)> {
        let width = column(screen).width() - 32.0;
        self.visible(screen).zip(0_u16..).map(move |(row, line)| {
            (row, Rect::from_min_size(pos2(16.0, TOP + ROW * f32::from(line)), vec2(width, ROW)))
        })
    }
}

fn column(screen: Rect) -> Rect {
    screen.with_max_x((screen.width() * 0.56).min(380.0))
}
