//! A map: the city from above, lighter where it is taller, and with a course traced on it if need be.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};
use glam::DVec3;

use super::style::{self, INK, ORANGE, WHITE};
use crate::city::{City, Course, District, StreetKind};
use crate::math::at_height;

const WATER: Color32 = Color32::from_rgb(22, 52, 78);
const ROAD: Color32 = Color32::from_rgb(18, 20, 26);
const LANDMARK: Color32 = Color32::from_rgb(160, 176, 204);

/// Where `place` is on a map that fills the square `rect`.
pub fn project(rect: Rect, city: &City, place: DVec3) -> Pos2 {
    let scale = rect.width() / (2.0 * city.plan.half_width as f32);
    rect.center() + vec2(place.x as f32, place.z as f32) * scale
}

pub fn paint(painter: &Painter, rect: Rect, city: &City, course: Option<&Course>) {
    let (plan, on_map) = (&city.plan, |place: DVec3| project(rect, city, place));
    painter.rect_filled(rect, 0.0, WATER);
    // The pieces of land are one mesh with hard edges, or the seams between them would show.
    let mut land = egui::Mesh::default();
    for area in &plan.land {
        let first = land.vertices.len() as u32;
        area.corners().iter().for_each(|&it| land.colored_vertex(on_map(at_height(it, 0.0)), ROAD));
        (first + 2..land.vertices.len() as u32)
            .for_each(|last| land.add_triangle(first, last - 1, last));
    }
    painter.add(land);
    for block in &plan.blocks {
        let color = match block.district {
            District::Park => Color32::from_rgb(52, 104, 66),
            District::Landmark => LANDMARK,
            _ => Color32::from_rgb(44, 50, 66).lerp_to_gamma(
                Color32::from_rgb(112, 126, 152),
                (block.height as f32 / 170.0).min(1.0),
            ),
        };
        let corners = block.outline.corners().iter().map(|&it| on_map(at_height(it, 0.0)));
        painter.add(Shape::convex_polygon(corners.collect(), color, Stroke::NONE));
    }
    for bridge in plan.streets.streets.iter().filter(|street| street.kind == StreetKind::Bridge) {
        painter.line_segment(
            bridge.ends.map(|end| on_map(plan.streets.crossings[end])),
            (2.0, LANDMARK),
        );
    }
    let Some(course) = course else { return };
    // A course that allows any order does not give its suggested route away.
    if !course.data.any_order {
        let line: Vec<Pos2> = course.route().map(on_map).collect();
        style::outlined(painter, line, 2.0, ORANGE);
    }
    for ring in &course.data.rings {
        painter.circle(on_map(ring.center), 3.5, INK, (2.0, ORANGE));
    }
    painter.rect_filled(Rect::from_center_size(on_map(course.start), vec2(8.0, 8.0)), 0.0, WHITE);
}
