//! One line of a menu or a card: a label on the left, and a value on the right.

use std::sync::Arc;

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, pos2, vec2};

use super::text::{self, Font};
use super::{glyphs, medal};
use crate::city::Course;
use crate::records::Medal;

/// The width of a stepper, which is a value between a left and a right arrow (points).
const STEPPER_WIDTH: f32 = 118.0;
/// A value of more characters than this, such as a seed or a name, gets a wider stepper.
const MAX_SHORT_VALUE_CHARS: usize = 12;
/// A click this far to the left of a stepper's left arrow still counts as on it (points).
const ARROW_MARGIN: f32 = 14.0;

#[derive(Clone, Default)]
pub struct Row {
    /// The label and the value are also in `menu` events, so those of a released row never change.
    pub label: String,
    pub value: String,
    /// Plainer words to draw in their place.
    pub shown_label: Option<&'static str>,
    pub shown_value: Option<String>,
    /// Whether this is one of its screen's main choices, which are drawn larger.
    pub is_major: bool,
    /// Whether the value names a control, and is drawn as its glyph.
    pub has_glyph: bool,
    /// Set if the row is drawn as this course's card.
    pub course: Option<Arc<Course>>,
    pub medal: Option<Medal>,
    /// Whether the value is drawn between two arrows, and left and right change it.
    pub is_stepper: bool,
}

impl Row {
    pub fn new(label: impl Into<String>) -> Self {
        Self { label: label.into(), ..Self::default() }
    }

    pub fn shown_as(self, label: &'static str) -> Self {
        Self { shown_label: Some(label), ..self }
    }

    pub fn major(self) -> Self {
        Self { is_major: true, ..self }
    }

    pub fn with_value(self, value: impl Into<String>) -> Self {
        Self { value: value.into(), ..self }
    }

    pub fn with_stepper(self, value: impl Into<String>) -> Self {
        Self { is_stepper: true, ..self.with_value(value) }
    }

    /// The step that a click at `point` makes on a row drawn in `rect`. It is -1 on the left half of
    /// the stepper, 1 anywhere to the right of that, and 0 on the label or if there is no stepper.
    pub fn step_at(&self, rect: Rect, point: Pos2) -> i32 {
        let [left, right] = self.arrows(rect);
        let is_on_stepper = self.is_stepper && point.x > left.x - ARROW_MARGIN;
        if is_on_stepper { (point.x - left.x.midpoint(right.x)).signum() as i32 } else { 0 }
    }

    /// `colors` are those of the label and of the value.
    pub(super) fn paint(
        &self,
        painter: &Painter,
        rect: Rect,
        font_size: f32,
        colors: [Color32; 2],
    ) {
        let label_end = if self.is_stepper {
            self.paint_stepper(painter, rect, font_size, colors[1])
        } else {
            self.paint_value(painter, rect, font_size, colors[1])
        };
        let (start, width) = (rect.left_center(), label_end - rect.left());
        let label = self.shown_label.unwrap_or(&self.label);
        let (label, font) = match self.is_major {
            true => (label.to_uppercase(), Font::Display(1.35 * font_size)),
            false => (label.into(), Font::Bold(font_size)),
        };
        text::fitted(painter, start, Align2::LEFT_CENTER, &label, font, colors[0], width);
    }

    /// Returns the x at which the label must end.
    fn paint_stepper(&self, painter: &Painter, rect: Rect, font_size: f32, color: Color32) -> f32 {
        let [left, right] = self.arrows(rect);
        for (center, sign) in [(left, -1.0), (right, 1.0)] {
            let corners = [vec2(4.0 * sign, 0.0), vec2(-3.0 * sign, 5.0), vec2(-3.0 * sign, -5.0)];
            let corners = corners.map(|corner| center + corner).into();
            painter.add(Shape::convex_polygon(corners, color, (0.0, color)));
        }
        let (middle, width) = (left.lerp(right, 0.5), right.x - left.x - 16.0);
        let font = Font::Body(font_size);
        text::fitted(painter, middle, Align2::CENTER_CENTER, &self.value, font, color, width);
        left.x - 10.0
    }

    /// Returns the x at which the label must end.
    fn paint_value(&self, painter: &Painter, rect: Rect, font_size: f32, color: Color32) -> f32 {
        let (end, width) = (rect.right_center(), rect.width() * 0.62);
        let (shown, align) =
            (self.shown_value.as_ref().unwrap_or(&self.value), Align2::RIGHT_CENTER);
        let value = match self.has_glyph {
            true => glyphs::paint(painter, end, align, shown, font_size),
            false => {
                text::fitted(painter, end, align, shown, Font::Body(font_size - 1.0), color, width)
            }
        };
        let Some(medal) = self.medal else { return value.left() - 8.0 };
        medal::small(painter, pos2(value.left() - 16.0, rect.center().y), medal);
        value.left() - 30.0
    }

    /// The centres of the stepper's left and right arrows.
    fn arrows(&self, rect: Rect) -> [Pos2; 2] {
        let width = if self.value.chars().count() > MAX_SHORT_VALUE_CHARS {
            rect.width() - 80.0
        } else {
            STEPPER_WIDTH
        };
        [rect.right_center() - vec2(width, 0.0), rect.right_center() - vec2(4.0, 0.0)]
    }
}
