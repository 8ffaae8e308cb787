//! Free roam's map: the player, the places, the starts of the courses, and what has been found.

use std::sync::Arc;

use egui::{Align2, Painter, Pos2, Rect, Shape, Vec2, vec2};
use glam::DVec3;

use super::map;
use super::style::{self, GREEN, GREY, INK, ORANGE, WHITE, YELLOW};
use super::text::{self, Font};
use crate::city::City;

const LEGEND_HEIGHT: f32 = 26.0;
/// A smaller map has no room to name every place (points).
const NAMED_SIZE: f32 = 400.0;

#[derive(Clone)]
pub struct RoamMap {
    pub city: Arc<City>,
    /// The ball's position, and the level direction that the camera faces.
    pub player: (DVec3, DVec3),
    pub places: Vec<(&'static str, DVec3)>,
    /// Each open course's number and start.
    pub starts: Vec<(usize, DVec3)>,
    pub found: Vec<DVec3>,
    /// The place of the row that is selected.
    pub highlight: Option<DVec3>,
}

impl RoamMap {
    pub(super) fn paint(&self, painter: &Painter, room: Rect) {
        let side = room.width().min(room.height() - LEGEND_HEIGHT);
        let plate = Rect::from_center_size(room.center(), vec2(side, side + LEGEND_HEIGHT));
        let rect = plate.with_max_y(plate.top() + side);
        painter.rect_filled(plate.expand(4.0), 3.0, INK);
        map::paint(&painter.with_clip_rect(rect), rect, &self.city, None);
        let on_map = |place: DVec3| rect.clamp(map::project(rect, &self.city, place));

        self.found.iter().for_each(|&find| paint_find(painter, on_map(find)));
        if let Some(place) = self.highlight {
            painter.circle_stroke(on_map(place), 13.0, (5.0, INK));
            painter.circle_stroke(on_map(place), 13.0, (2.5, YELLOW));
        }
        let mut taken: Vec<Rect> = Vec::new();
        for &(number, start) in &self.starts {
            paint_start(painter, on_map(start), &number.to_string());
            taken.push(Rect::from_center_size(on_map(start), Vec2::splat(12.0)));
        }
        self.places.iter().for_each(|&(_, place)| paint_place(painter, on_map(place)));
        for &(name, place) in self.places.iter().filter(|_| side >= NAMED_SIZE) {
            // A name takes the first side of its dot where it covers nothing else.
            let size = vec2(text::width_of(painter, name, Font::Bold(10.0)) + 6.0, 13.0);
            let sides = [Vec2::UP, Vec2::DOWN, Vec2::RIGHT, Vec2::LEFT].map(|way| {
                Rect::from_center_size(on_map(place) + way * (size / 2.0 + vec2(5.0, 5.0)), size)
            });
            let is_free = |label: &Rect| {
                rect.contains_rect(*label) && !taken.iter().any(|it| it.intersects(*label))
            };
            let label = sides.into_iter().find(is_free).unwrap_or(sides[0]);
            painter.rect_filled(label, 2.0, style::PLATE);
            text::words(
                painter,
                label.center(),
                Align2::CENTER_CENTER,
                name,
                Font::Bold(10.0),
                WHITE,
            );
            taken.push(label);
        }
        let (position, heading) = self.player;
        paint_player(painter, on_map(position), vec2(heading.x as f32, heading.z as f32));
        paint_legend(painter, plate.with_min_y(rect.bottom()));
    }
}

fn paint_legend(painter: &Painter, rect: Rect) {
    let icon =
        |index: u8| rect.left_center() + vec2(14.0 + rect.width() * f32::from(index) / 4.0, 1.0);
    paint_player(painter, icon(0), Vec2::UP);
    paint_place(painter, icon(1));
    paint_start(painter, icon(2), "1");
    paint_find(painter, icon(3));
    for (name, index) in ["You", "Place", "Course", "Found"].into_iter().zip(0..) {
        text::words(
            painter,
            icon(index) + vec2(12.0, 0.0),
            Align2::LEFT_CENTER,
            name,
            Font::Bold(11.0),
            GREY,
        );
    }
}

fn paint_player(painter: &Painter, center: Pos2, way: Vec2) {
    let corners = [way * 10.0, way.rot90() * 6.5 - way * 6.0, -way.rot90() * 6.5 - way * 6.0];
    painter.add(Shape::convex_polygon(corners.map(|it| center + it).into(), YELLOW, (1.5, INK)));
}

fn paint_place(painter: &Painter, center: Pos2) {
    painter.rect(
        Rect::from_center_size(center, Vec2::splat(6.0)),
        0.0,
        WHITE,
        (1.5, INK),
        egui::StrokeKind::Outside,
    );
}

fn paint_start(painter: &Painter, center: Pos2, number: &str) {
    painter.circle(center, 7.5, ORANGE, (1.0, INK));
    text::words(painter, center, Align2::CENTER_CENTER, number, Font::Bold(9.0), INK);
}

fn paint_find(painter: &Painter, center: Pos2) {
    let corners = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|way| center + way * 5.0);
    painter.add(Shape::convex_polygon(corners.into(), GREEN, (1.0, INK)));
}
