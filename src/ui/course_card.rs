//! A course as a card in the list of courses: its sky and route, its number and name, the player's
//! best time, and a place for each medal.

use egui::{Align2, Painter, Pos2, Rect, pos2, vec2};

use super::style::{self, GREY, INK, NAVY, ORANGE, WHITE};
use super::text::{self, Font};
use super::{Row, medal};
use crate::city::{Course, CourseSky};
use crate::records::Medal;

/// A card that is less tall than this has one line, and shows only the best medal (points).
const TWO_LINES: f32 = 42.0;

pub fn paint(painter: &Painter, rect: Rect, row: &Row, course: &Course, is_selected: bool) {
    let [fill, color, faint] = if is_selected { [ORANGE, INK, INK] } else { [NAVY, WHITE, GREY] };
    style::slanted(painter, rect, fill);
    let picture = rect.with_max_x(rect.left() + 1.45 * rect.height());
    paint_picture(painter, picture, course);

    let number = course.id.slot.number().map(|it| format!("{it}  ")).unwrap_or_default();
    let (name, inside) =
        (number + &course.data.name, rect.with_min_x(picture.right()).shrink2(vec2(12.0, 0.0)));
    if rect.height() < TWO_LINES {
        return Row { label: name, ..row.clone() }.paint(painter, inside, 15.0, [color, faint]);
    }
    let [upper, lower] = [-0.19, 0.23].map(|y| inside.center().y + y * rect.height());
    let (start, align) = (pos2(inside.left() + 2.0, upper), Align2::LEFT_CENTER);
    text::fitted(painter, start, align, &name, Font::Display(17.0), color, inside.width());
    let best = if row.value.is_empty() { "Not flown yet" } else { &row.value };
    text::words(painter, pos2(inside.left(), lower), align, best, Font::Bold(12.0), faint);
    for medal in Medal::ALL {
        let center = pos2(inside.right() - 68.0 + 20.0 * f32::from(medal.rank()), lower);
        if row.medal.is_some_and(|won| won.rank() >= medal.rank()) {
            medal::small(painter, center, medal);
        } else {
            painter.circle_stroke(center, 6.0, (1.0, faint.gamma_multiply(0.5)));
        }
    }
}

/// Paints the course's route from above, over a gradient in the colours of its sky.
fn paint_picture(painter: &Painter, rect: Rect, course: &Course) {
    let [top, bottom] = match course.data.sky {
        CourseSky::Golden => [[92, 112, 176], [255, 196, 112]],
        CourseSky::Noon => [[40, 116, 214], [168, 216, 250]],
        CourseSky::Dusk => [[70, 48, 126], [240, 112, 110]],
        CourseSky::Night => [[4, 6, 24], [34, 60, 134]],
    }
    .map(style::rgb);
    style::slanted(painter, rect, top.lerp_to_gamma(bottom, 0.5));
    let lean = vec2(rect.height() * style::SLANT / 2.0, 0.0);
    let side =
        |corner: Pos2| [(corner + lean, top), (corner - lean + vec2(0.0, rect.height()), bottom)];
    style::gradient(painter, [rect.left_top(), rect.right_top()].map(side));

    let from_above = |point: glam::DVec3| pos2(point.x as f32, point.z as f32);
    let stops = [course.start].into_iter().chain(course.data.rings.iter().map(|it| it.center));
    let bounds = Rect::from_points(&course.route().map(from_above).collect::<Vec<_>>());
    let scale = ((rect.size() - vec2(20.0, 12.0)) / bounds.size().max(vec2(1.0, 1.0))).min_elem();
    let place = |point| -> Pos2 { rect.center() + (from_above(point) - bounds.center()) * scale };
    // A course that allows any order does not give its suggested route away.
    if !course.data.any_order {
        style::outlined(painter, course.route().map(place).collect(), 1.5, WHITE);
    }
    for stop in stops {
        painter.circle(place(stop), 1.8, WHITE, (0.7, INK));
    }
}
