//! Points the way to the next ring when it is off the screen or behind a building.

use egui::{Align2, Painter, Shape, vec2};
use glam::DVec3;

use super::style::{self, ORANGE};
use crate::frame::Eye;

pub fn paint(painter: &Painter, eye: &Eye, ring: DVec3) {
    let screen = painter.clip_rect();
    let (place, in_front) = style::on_screen(painter, eye, ring);
    let distance = ring.as_vec3().distance(eye.position);
    if in_front && screen.shrink(24.0).contains(place) {
        if distance > 35.0 {
            let diamond =
                [[0.0, -6.0], [6.0, 0.0], [0.0, 6.0], [-6.0, 0.0]].map(|[x, y]| place + vec2(x, y));
            painter.add(Shape::convex_polygon(diamond.into(), ORANGE, (1.5, style::PLATE)));
        }
        return;
    }
    // A goal straight behind the camera has no direction, so the marker is biased downwards.
    let way = (place - screen.center() + vec2(0.0, f32::from(!in_front))).normalized();
    let tip = screen.center() + way * screen.size() * vec2(0.36, 0.32);
    let arrow = [way * 16.0, way.rot90() * 13.0 - way * 8.0, -way.rot90() * 13.0 - way * 8.0];
    painter.add(Shape::convex_polygon(
        arrow.map(|corner| tip + corner).into(),
        ORANGE,
        (2.0, style::PLATE),
    ));
    style::caption(
        painter,
        tip - way * vec2(48.0, 32.0),
        Align2::CENTER_CENTER,
        &format!("{distance:.0} m"),
        13.0,
        ORANGE,
    );
}
