//! The map on a course's card: the city from above,
//! lighter where it is taller, with a course traced on it.

use egui::{Color32, Painter, Pos2, Rect, vec2};
use glam::DVec3;

use super::style::{self, INK, ORANGE, WHITE};
use crate::city::grid::BLOCK;
use crate::city::{City, District};

pub fn paint(painter: &Painter, rect: Rect, city: &City, course: Option<usize>) {
    let (zoning, scale) = (&city.zoning, rect.width() / (2.0 * city.zoning.grid.shore() as f32));
    let on_map = |place: DVec3| rect.center() + vec2(place.x as f32, place.z as f32) * scale;
    for block in zoning.grid.all_blocks() {
        let color = match zoning.district(block) {
            District::Park => Color32::from_rgb(52, 104, 66),
            District::Landmark(_) => Color32::from_rgb(160, 176, 204),
            _ => Color32::from_rgb(38, 44, 58).lerp_to_gamma(
                Color32::from_rgb(112, 126, 152),
                (zoning.height(block) as f32 / 170.0).min(1.0),
            ),
        };
        painter.rect_filled(
            Rect::from_center_size(
                on_map(zoning.grid.center(block)),
                vec2(1.0, 1.0) * BLOCK as f32 * scale,
            ),
            0.0,
            color,
        );
    }
    let Some(course) = course.map(|course| &city.courses[course]) else { return };
    let stations = course
        .corners
        .iter()
        .zip(&course.rings)
        .flat_map(|(corners, ring)| corners.iter().copied().chain([ring.center]));
    let line: Vec<Pos2> = [course.start].into_iter().chain(stations).map(on_map).collect();
    style::outlined(painter, line, 2.0, ORANGE);
    for ring in &course.rings {
        painter.circle(on_map(ring.center), 3.5, INK, (2.0, ORANGE));
    }
    painter.rect_filled(Rect::from_center_size(on_map(course.start), vec2(8.0, 8.0)), 0.0, WHITE);
}
