//! The clock, the rings, the speed and the boost, and what is shown at the start, pause and finish.

use egui::{Align2, Painter, Rect, vec2};

use super::style::{self, BLUE, GREY, INK, ORANGE, WHITE};
use super::{Notice, crosshair, marker, prompts};
use crate::frame::Eye;
use crate::settings::Preset;
use crate::sim::State;
use crate::world::Ring;

pub struct Hud<'a> {
    pub state: &'a State,
    pub rings: &'a [Ring],
    pub eye: Eye,
    /// The share of a boost that is stored.
    pub charge: f32,
    pub controls: Preset,
    pub paused: bool,
    pub notice: &'a Notice,
}

impl Hud<'_> {
    pub fn paint(&self, painter: &Painter) {
        let (screen, race) = (painter.clip_rect(), &self.state.race);
        self.paint_clock(painter);
        self.paint_speed(painter);
        let prompt = |text: &str| {
            style::caption(
                painter,
                screen.center_bottom() - vec2(0.0, 90.0),
                Align2::CENTER_BOTTOM,
                text,
                17.0,
                WHITE,
            )
        };
        if self.paused {
            self.paint_pause(painter);
        } else {
            if let Some(ring) = self.rings.get(race.rings) {
                marker::paint(painter, &self.eye, ring.center);
            }
            crosshair::paint(painter, &self.eye, &self.state.hooks);
            if race.finished {
                let result = format!("Finished in {}", style::time(race.seconds));
                style::caption(
                    painter,
                    screen.center_top() + vec2(0.0, 130.0),
                    Align2::CENTER_TOP,
                    &result,
                    38.0,
                    ORANGE,
                );
                prompt(prompts::again(self.controls));
            } else if !race.has_started() {
                prompt(prompts::first_swing(self.controls));
            }
        }
        if let Some(text) = self.notice.text() {
            style::caption(
                painter,
                screen.center_bottom() - vec2(0.0, 30.0),
                Align2::CENTER_BOTTOM,
                text,
                15.0,
                WHITE,
            );
        }
    }

    fn paint_clock(&self, painter: &Painter) {
        let (top, race) = (painter.clip_rect().center_top(), &self.state.race);
        style::plate(painter, Rect::from_center_size(top + vec2(0.0, 42.0), vec2(176.0, 58.0)));
        style::figures(
            painter,
            top + vec2(0.0, 34.0),
            Align2::CENTER_CENTER,
            &style::time(race.seconds),
            27.0,
            WHITE,
        );
        for ring in 0..self.rings.len() {
            let center =
                top + vec2(18.0 * (ring as f32 + 0.5 - self.rings.len() as f32 / 2.0), 59.0);
            match ring.cmp(&race.rings) {
                std::cmp::Ordering::Less => painter.circle_filled(center, 5.5, ORANGE),
                std::cmp::Ordering::Equal => painter.circle_stroke(center, 5.0, (2.0, ORANGE)),
                std::cmp::Ordering::Greater => painter.circle_stroke(center, 4.0, (1.0, GREY)),
            };
        }
    }

    fn paint_speed(&self, painter: &Painter) {
        let plate = Align2::RIGHT_BOTTOM
            .anchor_size(painter.clip_rect().right_bottom() - vec2(16.0, 16.0), vec2(112.0, 52.0));
        style::plate(painter, plate);
        let speed = format!("{:.0}", self.state.ball.velocity.length());
        style::figures(
            painter,
            plate.min + vec2(64.0, 38.0),
            Align2::RIGHT_BOTTOM,
            &speed,
            28.0,
            WHITE,
        );
        style::words(painter, plate.min + vec2(70.0, 35.0), Align2::LEFT_BOTTOM, "m/s", 15.0, GREY);
        for (share, color) in [(1.0, GREY.gamma_multiply(0.3)), (self.charge, BLUE)] {
            painter.rect_filled(
                Rect::from_min_size(plate.min + vec2(10.0, 41.0), vec2(92.0 * share, 4.0)),
                2.0,
                color,
            );
        }
    }

    fn paint_pause(&self, painter: &Painter) {
        let height = 84.0 + 28.0 * prompts::table(self.controls).count() as f32;
        let plate = Rect::from_center_size(
            painter.clip_rect().center() + vec2(0.0, 20.0),
            vec2(460.0, height),
        );
        painter.rect_filled(plate, 10.0, INK.gamma_multiply(0.88));
        style::words(
            painter,
            plate.center_top() + vec2(0.0, 16.0),
            Align2::CENTER_TOP,
            "Paused",
            32.0,
            ORANGE,
        );
        for (row, (action, control)) in prompts::table(self.controls).enumerate() {
            let down = 70.0 + 28.0 * row as f32;
            style::words(
                painter,
                plate.left_top() + vec2(30.0, down),
                Align2::LEFT_TOP,
                action,
                17.0,
                GREY,
            );
            style::words(
                painter,
                plate.right_top() + vec2(-30.0, down),
                Align2::RIGHT_TOP,
                control,
                17.0,
                WHITE,
            );
        }
    }
}

pub fn paint_loading(painter: &Painter) {
    let screen = painter.clip_rect();
    painter.rect_filled(screen, 0.0, INK);
    style::words(painter, screen.center(), Align2::CENTER_BOTTOM, "GRAPNEL", 64.0, ORANGE);
    style::words(
        painter,
        screen.center() + vec2(0.0, 12.0),
        Align2::CENTER_TOP,
        "Building the city",
        18.0,
        GREY,
    );
}
