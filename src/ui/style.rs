//! The interface's colours, and helpers that paint its shapes. Everything has a dark
//! background or outline, so that it can be read against any sky.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};

use crate::frame::Eye;
use crate::settings::RopeStyle;
use crate::view::hand_colors;

pub const WHITE: Color32 = Color32::from_rgb(250, 247, 240);
pub const GREY: Color32 = Color32::from_rgb(190, 194, 202);
pub const ORANGE: Color32 = Color32::from_rgb(255, 146, 28);
pub const BLUE: Color32 = Color32::from_rgb(84, 196, 255);
pub const YELLOW: Color32 = Color32::from_rgb(255, 224, 64);
pub const GREEN: Color32 = Color32::from_rgb(120, 240, 150);
pub const RED: Color32 = Color32::from_rgb(255, 140, 128);
pub const INK: Color32 = Color32::from_rgb(12, 16, 34);
pub const PLATE: Color32 = Color32::from_rgba_premultiplied(10, 13, 28, 212);
/// The background of a card, and of a row that is a card.
pub const NAVY: Color32 = Color32::from_rgb(30, 39, 74);
/// The colours of the classic left rope and of the right, which the logo and the menus use too.
pub const ROPE_COLORS: [Color32; 2] = rope_colors(RopeStyle::Classic);
/// How far a slanted edge leans for each point of its height. It matches the italics.
pub const SLANT: f32 = 0.17;

pub const fn rope_colors(style: RopeStyle) -> [Color32; 2] {
    let [left, right] = hand_colors(style);
    [rgb(left), rgb(right)]
}

pub const fn rgb([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// Runs from 0 to 1 as `age` runs from 0 to `duration`, fast at first.
pub fn ease_out(age: f32, duration: f32) -> f32 {
    1.0 - (1.0 - (age / duration).clamp(0.0, 1.0)).powi(3)
}

/// A painter whose shapes are multiplied by `opacity`.
pub fn faded(painter: &Painter, opacity: f32) -> Painter {
    let mut faded = painter.clone();
    faded.multiply_opacity(opacity);
    faded
}

pub fn plate(painter: &Painter, rect: Rect) {
    painter.rect_filled(rect, 7.0, PLATE);
}

pub fn slanted(painter: &Painter, rect: Rect, color: Color32) {
    let lean = vec2(rect.height() * SLANT / 2.0, 0.0);
    let corners = vec![
        rect.left_top() + lean,
        rect.right_top() + lean,
        rect.right_bottom() - lean,
        rect.left_bottom() - lean,
    ];
    painter.add(Shape::convex_polygon(corners, color, Stroke::NONE));
}

/// Fills a quadrilateral with a gradient. `edges` are two opposite sides, which run the same way.
pub fn gradient(painter: &Painter, edges: [[(Pos2, Color32); 2]; 2]) {
    let mut mesh = egui::Mesh::default();
    edges.into_iter().flatten().for_each(|(corner, color)| mesh.colored_vertex(corner, color));
    mesh.add_triangle(0, 1, 2);
    mesh.add_triangle(1, 2, 3);
    painter.add(mesh);
}

pub fn bar(painter: &Painter, rect: Rect, fraction: f32, color: Color32) {
    painter.rect_filled(rect, 2.0, GREY.gamma_multiply(0.3));
    painter.rect_filled(
        rect.with_max_x(rect.left() + rect.width() * fraction.clamp(0.0, 1.0)),
        2.0,
        color,
    );
}

pub fn outlined(painter: &Painter, points: Vec<Pos2>, width: f32, color: Color32) {
    painter.add(Shape::line(points.clone(), Stroke::new(width + 2.5, PLATE)));
    painter.add(Shape::line(points, Stroke::new(width, color)));
}

/// Where `point` is on the screen, and whether it is in front of the eye.
pub fn on_screen(screen: Rect, eye: &Eye, point: glam::DVec3) -> (Pos2, bool) {
    let place = eye.project(point.as_vec3(), screen.aspect_ratio());
    (screen.center() + vec2(place.x, -place.y) * screen.size() / 2.0, place.z > 0.0)
}
