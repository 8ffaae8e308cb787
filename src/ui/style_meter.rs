//! Free roam's style score, which takes the place of the clock.

use egui::{Align2, Painter, Rect, vec2};

use super::style::{self, GREY, INK, ORANGE, PLATE, WHITE, YELLOW};
use super::text::{self, Font};

/// How long a trick's name stays (s).
const TRICK_TIME: f32 = 1.6;

pub struct StyleMeter {
    pub points: u32,
    pub multiplier: u32,
    /// The best chain in this city.
    pub best: u32,
    /// Whether this chain is that best.
    pub is_best: bool,
    /// The last trick's name, its points and the time since (s).
    pub trick: Option<(&'static str, u32, f64)>,
}

impl StyleMeter {
    /// Paints the score on `plate`, and the last trick below it. Returns all that it may cover.
    pub(super) fn paint(&self, painter: &Painter, plate: Rect) -> Rect {
        style::slanted(painter, plate, PLATE);
        let (middle, font) = (Align2::CENTER_CENTER, Font::Display(27.0));
        let color = if self.is_best { YELLOW } else { WHITE };
        let [digits, foot] = [vec2(20.0, 22.0), vec2(-3.0, 47.0)].map(|it| plate.center_top() + it);
        text::fitted(
            painter,
            digits,
            middle,
            &self.points.to_string(),
            font,
            color,
            plate.width() - 66.0,
        );
        let best = if self.is_best {
            "Style: your best!".into()
        } else {
            format!("Style: best {}", self.best)
        };
        text::words(painter, foot, middle, &best, Font::Bold(11.0), GREY);
        let badge = Rect::from_min_size(plate.min + vec2(10.0, 10.0), vec2(40.0, 24.0));
        style::slanted(painter, badge, ORANGE);
        text::words(
            painter,
            badge.center(),
            middle,
            &format!("×{}", self.multiplier),
            Font::Display(16.0),
            INK,
        );

        let Some((name, points, age)) = self.trick.filter(|it| it.2 < TRICK_TIME.into()) else {
            return plate;
        };
        let painter = &style::faded(painter, (4.0 * (TRICK_TIME - age as f32)).min(1.0));
        let (corner, words) =
            (plate.right_bottom() + vec2(-20.0, 10.0), format!("{name}  +{points}"));
        plate.union(text::caption(
            painter,
            corner,
            Align2::RIGHT_TOP,
            &words,
            Font::Display(16.0),
            YELLOW,
        ))
    }
}
