//! Shows what a recorded player was pressing: the stick, the two hooks and the other buttons.

use egui::{Align2, Painter, Pos2, Rect, StrokeKind, vec2};
use glam::DVec3;

use super::style::{self, GREY, INK, ROPE_COLORS, WHITE, YELLOW};
use super::text::{self, Font};
use crate::sim::{Button, Command};

const SIZE: egui::Vec2 = vec2(214.0, 72.0);
const STICK_RADIUS: f32 = 20.0;
const BUTTON_SIZE: egui::Vec2 = vec2(48.0, 20.0);

pub struct InputDisplay<'a> {
    /// Whose input this is.
    pub title: &'a str,
    pub command: Command,
    /// The level direction that counts as up on the stick.
    pub heading: DVec3,
}

impl InputDisplay<'_> {
    /// Paints the display with its top right at `right_top`, and returns its plate.
    pub(super) fn paint(&self, painter: &Painter, right_top: Pos2) -> Rect {
        let plate = Align2::RIGHT_TOP.anchor_size(right_top, SIZE);
        let corner = plate.min;
        style::plate(painter, plate);
        let (title, font) = (corner + vec2(10.0, 5.0), Font::Bold(11.0));
        text::fitted(painter, title, Align2::LEFT_TOP, self.title, font, GREY, SIZE.x - 20.0);

        let (center, way) = (corner + vec2(29.0, 44.0), self.command.movement());
        let tilt =
            vec2(way.dot(self.heading.cross(DVec3::Y)) as f32, -way.dot(self.heading) as f32);
        painter.circle_stroke(center, STICK_RADIUS, (1.0, GREY));
        painter.circle_filled(center + tilt * (STICK_RADIUS - 6.0), 6.0, WHITE);

        let buttons = [
            (Button::Left, "L hook", ROPE_COLORS[0]),
            (Button::Right, "R hook", ROPE_COLORS[1]),
            (Button::Jump, "Jump", WHITE),
            (Button::Boost, "Boost", YELLOW),
            (Button::ReelIn, "Reel in", WHITE),
            (Button::ReelOut, "Reel out", WHITE),
        ];
        for ((button, name, color), index) in buttons.into_iter().zip(0_u8..) {
            let cell =
                vec2(f32::from(index % 3), f32::from(index / 3)) * (BUTTON_SIZE + vec2(3.0, 3.0));
            let rect = Rect::from_min_size(corner + vec2(57.0, 22.0) + cell, BUTTON_SIZE);
            // A held button is filled, and any other is an outline.
            let [fill, ink] = if self.command.holds(button) { [color, INK] } else { [INK, GREY] };
            painter.rect(rect, 4.0, fill, (1.0, ink), StrokeKind::Inside);
            text::words(painter, rect.center(), Align2::CENTER_CENTER, name, Font::Bold(10.0), ink);
        }
        plate
    }
}
