//! The replay viewer's timeline, with the coach's tips and the input display.

use egui::{Align2, Painter, Rect, pos2, vec2};

use super::glyphs::GlyphText;
use super::style::{self, GREY, ORANGE, RED, WHITE};
use super::text::{self, Font};
use super::{Card, InputDisplay, Pointer};

pub struct ViewerBar<'a> {
    pub title: String,
    pub seconds: f64,
    /// The clock at each ring (ms).
    pub splits: &'a [u32],
    /// The speed of playback. `None` while the replay is paused.
    pub speed: Option<f64>,
    pub hint: String,
    pub inputs: InputDisplay<'a>,
    /// The stretches that the coach has a tip for, each by its ends (s).
    pub stretches: Vec<[f64; 2]>,
    /// The tip for the moment that is shown.
    pub tip: Card,
}

impl ViewerBar<'_> {
    /// How far along the timeline the cursor is, from 0 to 1, if it is on or near the bar.
    pub fn fraction_at(Pointer { position, screen }: Pointer) -> Option<f32> {
        let line = timeline(screen);
        (position.y > plate(screen).top() - 30.0)
            .then(|| ((position.x - line.left()) / line.width()).clamp(0.0, 1.0))
    }

    pub fn paint(&self, painter: &Painter) {
        let (plate, line) = (plate(painter.clip_rect()), timeline(painter.clip_rect()));
        let length = self.splits.last().map_or(1.0, |&split| split.max(1) as f32);
        style::plate(painter, plate);
        let state = format!(
            "{}   {}",
            self.speed.map_or("paused".into(), |speed| format!("×{speed}")),
            crate::records::time(self.seconds)
        );
        text::figures(
            painter,
            line.right_top() - vec2(0.0, 9.0),
            Align2::RIGHT_BOTTOM,
            &state,
            Font::Bold(15.0),
            WHITE,
        );
        text::fitted(
            painter,
            line.left_top() - vec2(0.0, 9.0),
            Align2::LEFT_BOTTOM,
            &self.title,
            Font::Bold(15.0),
            WHITE,
            line.width() - 190.0,
        );
        style::bar(painter, line, self.seconds as f32 * 1000.0 / length, ORANGE);
        for ends in &self.stretches {
            let [from, to] =
                ends.map(|it| line.left() + line.width() * (it as f32 * 1000.0 / length).min(1.0));
            painter.hline(from..=to, line.top() - 3.0, (3.0, RED));
        }
        let room = painter.clip_rect().shrink(12.0);
        self.inputs.paint(painter, room.right_top());
        self.tip.paint(painter, room.with_max_x(room.left() + (room.width() * 0.42).min(310.0)));
        for &split in self.splits {
            painter.circle_stroke(
                pos2(
                    line.left() + line.width() * (split as f32 / length).min(1.0),
                    line.center().y,
                ),
                4.5,
                (1.5, WHITE),
            );
        }
        let hint = GlyphText::one_line(painter, &self.hint, 12.0, line.width());
        hint.paint(painter, line.center_bottom() + vec2(0.0, 9.0), Align2::CENTER_TOP, GREY);
    }
}

fn plate(screen: Rect) -> Rect {
    Align2::CENTER_BOTTOM.anchor_size(
        screen.center_bottom() - vec2(0.0, 12.0),
        vec2((screen.width() - 24.0).min(760.0), 76.0),
    )
}

fn timeline(screen: Rect) -> Rect {
    Rect::from_center_size(
        plate(screen).center() + vec2(0.0, 2.0),
        vec2(plate(screen).width() - 36.0, 5.0),
    )
}
