//! The studio's panel: a slider for each number of the mood, and what was last clicked.

use egui::{Align2, Painter, Pos2, Rect, pos2, vec2};

use super::style::{self, GREY, INK, ORANGE, WHITE};
use crate::assets::{DIALS, Dial, LookParams};

pub struct StudioPanel<'a> {
    pub look_params: LookParams,
    pub selected: usize,
    pub named: &'a str,
    pub hint: String,
}

const PANEL: Rect =
    Rect::from_min_max(pos2(10.0, 10.0), pos2(290.0, TOP + ROW * DIALS.len() as f32 + 8.0));
const TOP: f32 = 48.0;
const ROW: f32 = 24.0;
/// The two ends of every slider.
const TRACK: [f32; 2] = [116.0, 230.0];

impl StudioPanel<'_> {
    pub fn row_at(place: Pos2) -> Option<usize> {
        PANEL
            .with_min_y(TOP)
            .contains(place)
            .then(|| (((place.y - TOP) / ROW) as usize).min(DIALS.len() - 1))
    }

    pub fn is_on_a_slider(place: Pos2) -> bool {
        (TRACK[0] - 8.0..TRACK[1] + 8.0).contains(&place.x)
    }

    pub fn value_at(dial: &Dial, place: Pos2) -> f32 {
        egui::remap(place.x, TRACK[0]..=TRACK[1], dial.range.clone())
    }

    pub fn paint(&self, painter: &Painter) {
        painter.rect_filled(PANEL, 8.0, INK.gamma_multiply(0.88));
        style::words(painter, pos2(22.0, 16.0), Align2::LEFT_TOP, "Studio", 24.0, ORANGE);
        style::words(
            painter,
            pos2(PANEL.right() - 12.0, 25.0),
            Align2::RIGHT_TOP,
            "saves to look.toml",
            13.0,
            GREY,
        );
        for (row, dial) in DIALS.iter().enumerate() {
            let (y, value) = (TOP + ROW * (row as f32 + 0.5), dial.get(self.look_params));
            let color = if row == self.selected { ORANGE } else { WHITE };
            let share = egui::remap(value, dial.range.clone(), 0.0..=1.0);
            style::words(painter, pos2(22.0, y), Align2::LEFT_CENTER, dial.key, 14.0, color);
            style::bar(
                painter,
                Rect::from_x_y_ranges(TRACK[0]..=TRACK[1], y - 2.0..=y + 2.0),
                share,
                color,
            );
            painter.circle(
                pos2(egui::lerp(TRACK[0]..=TRACK[1], share), y),
                if row == self.selected { 7.0 } else { 5.0 },
                color,
                (1.0, INK),
            );
            style::figures(
                painter,
                pos2(PANEL.right() - 12.0, y),
                Align2::RIGHT_CENTER,
                &value.to_string(),
                13.0,
                color,
            );
        }
        let screen = painter.clip_rect();
        style::caption(
            painter,
            screen.center_bottom() - vec2(0.0, 14.0),
            Align2::CENTER_BOTTOM,
            &self.hint,
            13.0,
            GREY,
        );
        if !self.named.is_empty() {
            style::caption(
                painter,
                screen.right_top() + vec2(-24.0, 18.0),
                Align2::RIGHT_TOP,
                self.named,
                18.0,
                WHITE,
            );
        }
    }
}
