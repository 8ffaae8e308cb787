//! The results of a run: a large time, the medal, the gap to the next medal, and the splits. They
//! keep to the edges, so that the replay shows between them.

use egui::{Align2, Painter, Rect, vec2};

use super::style::{self, GREY, INK, NAVY, ORANGE, PLATE, WHITE};
use super::text::{self, Font};
use super::{Split, medal};
use crate::records::{Medal, time, to_seconds};

/// The size at which the results are drawn at full scale (points).
const FULL_SIZE: egui::Vec2 = vec2(480.0, 560.0);
/// The height of a split, and its least width (points).
const SPLIT_SIZE: egui::Vec2 = vec2(68.0, 38.0);
/// When the first split appears, and the time from each to the next (s).
const SPLIT_TIMES: [f32; 2] = [0.9, 0.05];

pub struct Results {
    pub course: String,
    pub seconds: f64,
    /// A line under the time, which may be empty.
    pub remark: String,
    /// The medal that was won, and the time since it started to come down (s).
    pub medal: Option<(Medal, f64)>,
    /// The next medal up, and how much faster it is (ms).
    pub next_medal: Option<(Medal, u32)>,
    pub splits: Vec<Split>,
    /// The name of the run that the splits are compared with.
    pub rival: Option<String>,
    /// The time since the finish (s).
    pub age: f32,
}

impl Results {
    pub(super) fn paint(&self, painter: &Painter, room: Rect, is_steady: bool) {
        let scale = (room.size() / FULL_SIZE).min_elem().clamp(0.55, 1.0);
        let arrived = style::ease_out(self.age, 0.22);
        let slide = vec2(160.0 * (1.0 - arrived) * f32::from(!is_steady), 0.0);
        let below = self.paint_time(&style::faded(painter, arrived), room.translate(slide), scale);
        self.paint_medals(painter, room.with_min_y(below), scale, is_steady);
        self.paint_splits(painter, room);
    }

    /// Returns the y at which the medal can start.
    fn paint_time(&self, painter: &Painter, room: Rect, scale: f32) -> f32 {
        let size = vec2(430.0 * scale, 92.0 * scale + 22.0);
        let plate = Align2::RIGHT_TOP.anchor_size(room.right_top() - vec2(6.0, 0.0), size);
        style::slanted(painter, plate.translate(vec2(5.0, 5.0)), ORANGE);
        style::slanted(painter, plate, INK);
        let (name, width) = (plate.center_top() + vec2(8.0, 7.0), plate.width() - 50.0);
        text::fitted(
            painter,
            name,
            Align2::CENTER_TOP,
            &self.course,
            Font::Bold(14.0),
            ORANGE,
            width,
        );
        let (center, font) = (plate.center() + vec2(0.0, 10.0), Font::Display(80.0 * scale));
        text::fitted(
            painter,
            center,
            Align2::CENTER_CENTER,
            &time(self.seconds),
            font,
            WHITE,
            width,
        );
        if self.remark.is_empty() {
            return plate.bottom() + 10.0;
        }
        let (corner, font) =
            (plate.right_bottom() + vec2(-16.0, 15.0), Font::Bold(8.0 + 8.0 * scale));
        text::caption(painter, corner, Align2::RIGHT_TOP, &self.remark, font, WHITE).bottom()
    }

    fn paint_medals(&self, painter: &Painter, room: Rect, scale: f32, is_steady: bool) {
        let radius = 66.0 * scale * scale.sqrt();
        let mut corner = room.right_top() + vec2(-22.0, 14.0);
        if let Some((medal, age)) = self.medal {
            let center = room.right_top() + vec2(-22.0 - 1.25 * radius, 1.2 * radius + 12.0);
            medal::stamped(painter, center, radius, (medal, age as f32), is_steady);
            let painter =
                &style::faded(painter, style::ease_out(age as f32 - medal::STAMP_TIME, 0.15));
            let (name, font) = (medal.name().to_uppercase(), Font::Display(26.0 * scale));
            let below = center + vec2(0.0, 1.15 * radius);
            let plate =
                text::caption(painter, below, Align2::CENTER_TOP, &name, font, medal::color(medal));
            corner.y = plate.bottom() + 12.0;
        }
        if let Some((medal, gap)) = self.next_medal {
            let painter = &style::faded(painter, style::ease_out(self.age - 1.1, 0.2));
            let words = format!("{:.3} to {}", to_seconds(gap), medal.name());
            let font = Font::Bold(8.0 + 8.0 * scale);
            let plate = text::caption(painter, corner, Align2::RIGHT_TOP, &words, font, WHITE);
            medal::small(painter, plate.left_center() - vec2(3.0, 0.0), medal);
        }
    }

    fn paint_splits(&self, painter: &Painter, room: Rect) {
        let count = self.splits.len().max(1);
        let lines = (count as f32 * SPLIT_SIZE.x / room.width().max(SPLIT_SIZE.x)).ceil() as usize;
        let per_line = count.div_ceil(lines);
        let cell = vec2((room.width() / per_line as f32).min(92.0), SPLIT_SIZE.y + 4.0);
        let corner = room.right_bottom() - cell * vec2(per_line as f32, lines as f32);
        let shown = |index: usize| {
            let delay = SPLIT_TIMES[0] + SPLIT_TIMES[1] * index as f32;
            style::faded(painter, style::ease_out(self.age - delay, 0.15))
        };
        for (index, split) in self.splits.iter().enumerate() {
            let place = cell * vec2((index % per_line) as f32, (index / per_line) as f32);
            paint_split(
                &shown(index),
                Rect::from_min_size(corner + place, cell).shrink(2.0),
                split,
            );
        }
        if let Some(rival) = &self.rival {
            let (at, words) = (corner + vec2(16.0, -6.0), format!("Against {rival}"));
            text::caption(&shown(0), at, Align2::LEFT_BOTTOM, &words, Font::Bold(12.0), GREY);
        }
    }
}

fn paint_split(painter: &Painter, rect: Rect, split: &Split) {
    style::slanted(painter, rect, split.color().unwrap_or(PLATE));
    let [upper, lower] = [-9.0, 7.0].map(|y| rect.center() + vec2(-y * style::SLANT, y));
    let (ring, seconds) = (format!("{}Ring {}", split.star(), split.ring), to_seconds(split.time));
    let color = if split.rival.is_some() { NAVY } else { GREY };
    text::words(painter, upper, Align2::CENTER_CENTER, &ring, Font::Bold(10.0), color);
    let size = (rect.width() / 5.6).min(14.0);
    if split.rival.is_some() {
        split.paint_gap(painter, lower, size, INK);
    } else {
        text::words(painter, lower, Align2::CENTER_CENTER, &time(seconds), Font::Bold(size), WHITE);
    }
}
