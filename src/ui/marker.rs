//! Points the way to the next ring when it is off the screen or behind a building.

use egui::{Align2, Painter, Pos2, Rect, Shape, Vec2, vec2};
use glam::DVec3;

use super::style::{self, ORANGE};
use super::text::{self, Font};
use crate::frame::Eye;

/// A ring that is on the screen and nearer than this needs no marker (m).
const MIN_DISTANCE: f32 = 35.0;
/// The arrow runs round an ellipse with these radii, as fractions of the screen.
const ORBIT: Vec2 = vec2(0.36, 0.32);
const ARROW_RADIUS: f32 = 18.0;

pub struct Marker {
    position: Pos2,
    /// The direction of the arrow. `None` if the ring is on the screen, and has a diamond instead.
    way: Option<Vec2>,
    distance: f32,
}

impl Marker {
    /// The arrow moves in towards the centre until it is clear of all `plates`.
    pub fn new(screen: Rect, eye: &Eye, ring: DVec3, plates: &[Rect]) -> Self {
        let (position, in_front) = style::on_screen(screen, eye, ring);
        let distance = ring.as_vec3().distance(eye.position);
        if in_front && screen.shrink(24.0).contains(position) {
            return Self { position, way: None, distance };
        }
        // A goal straight behind the camera has no direction, so the marker is biased downwards.
        let way = (position - screen.center() + vec2(0.0, f32::from(!in_front))).normalized();
        let at = |percent: u8| {
            let position =
                screen.center() + way * screen.size() * ORBIT * f32::from(percent) / 100.0;
            Self { position, way: Some(way), distance }
        };
        let is_clear = |arrow: &Self| plates.iter().all(|plate| !plate.intersects(arrow.rect()));
        (0..=100).rev().map(at).find(is_clear).unwrap_or(at(100))
    }

    pub fn rect(&self) -> Rect {
        Rect::from_center_size(self.position, Vec2::splat(2.0 * ARROW_RADIUS))
    }

    /// Whether the ring is off the screen.
    #[cfg(test)]
    pub fn is_arrow(&self) -> bool {
        self.way.is_some()
    }

    pub(super) fn paint(&self, painter: &Painter) {
        let polygon = |corners: &[Vec2]| {
            let corners = corners.iter().map(|&corner| self.position + corner).collect();
            painter.add(Shape::convex_polygon(corners, ORANGE, (1.8, style::PLATE)));
        };
        if let Some(way) = self.way {
            polygon(&[way * 16.0, way.rot90() * 13.0 - way * 8.0, -way.rot90() * 13.0 - way * 8.0]);
            let (at, words) =
                (self.position - way * vec2(48.0, 32.0), format!("{:.0} m", self.distance));
            text::caption(painter, at, Align2::CENTER_CENTER, &words, Font::Bold(12.0), ORANGE);
        } else if self.distance > MIN_DISTANCE {
            polygon(&[Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|corner| corner * 6.0));
        }
    }
}
