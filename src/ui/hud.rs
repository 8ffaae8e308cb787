//! The HUD during play: the clock, the split, the rings, the speed, the charge and the boost.

use std::cmp::Ordering;

use egui::{Align2, Painter, Rect, vec2};
use glam::DVec3;

use super::style::{self, BLUE, GREEN, GREY, ORANGE, RED, WHITE};
use super::{ChargeRing, crosshair, marker};
use crate::frame::Eye;
use crate::sim::State;

/// The clock has room for this many rings' pips. A longer course shows a count.
const MAX_PIPS: usize = 9;

pub struct Hud<'a> {
    pub state: &'a State,
    /// How many rings the course has. Free roam has none, and no clock.
    pub rings: usize,
    /// The next ring, or the nearest find.
    pub goal: Option<DVec3>,
    pub eye: Eye,
    /// The fraction of a full boost that is stored.
    pub boost: f32,
    pub charge_ring: ChargeRing,
    /// This run's split at the ring just taken, and the best run's split there (ms).
    pub split: Option<[u32; 2]>,
    pub heading: String,
    /// The reasons that this run will be ranked apart, or will not be saved.
    pub labels: Vec<&'a str>,
    pub prompt: Option<String>,
}

impl Hud<'_> {
    pub fn paint(&self, painter: &Painter) {
        let screen = painter.clip_rect();
        if let Some(goal) = self.goal {
            marker::paint(painter, &self.eye, goal);
        }
        self.charge_ring.paint(painter);
        crosshair::paint(painter, &self.eye, &self.state.hooks);
        self.paint_speed(painter);
        if self.rings > 0 {
            self.paint_clock(painter);
        }
        for (line, text) in [self.heading.as_str()].iter().chain(&self.labels).enumerate() {
            style::caption(
                painter,
                screen.min + vec2(24.0, 20.0 + 30.0 * line as f32),
                Align2::LEFT_TOP,
                text,
                14.0,
                if line == 0 { WHITE } else { ORANGE },
            );
        }
        if let Some(prompt) = &self.prompt {
            style::caption(
                painter,
                screen.center_top() + vec2(0.0, 116.0),
                Align2::CENTER_TOP,
                prompt,
                17.0,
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
            &crate::records::time(race.seconds),
            27.0,
            WHITE,
        );
        if self.rings > MAX_PIPS {
            let count = format!("{} / {}", race.rings, self.rings);
            style::figures(
                painter,
                top + vec2(0.0, 59.0),
                Align2::CENTER_CENTER,
                &count,
                14.0,
                ORANGE,
            );
        }
        for ring in (0..self.rings).filter(|_| self.rings <= MAX_PIPS) {
            let center = top + vec2(18.0 * (ring as f32 + 0.5 - self.rings as f32 / 2.0), 59.0);
            match ring.cmp(&race.rings) {
                Ordering::Less => painter.circle_filled(center, 5.5, ORANGE),
                Ordering::Equal => painter.circle_stroke(center, 5.0, (2.0, ORANGE)),
                Ordering::Greater => painter.circle_stroke(center, 4.0, (1.0, GREY)),
            };
        }
        if let Some([split, best]) = self.split {
            style::caption(
                painter,
                top + vec2(0.0, 81.0),
                Align2::CENTER_TOP,
                &crate::records::difference(split, best),
                17.0,
                if split > best { RED } else { GREEN },
            );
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
        style::bar(
            painter,
            Rect::from_min_size(plate.min + vec2(10.0, 41.0), vec2(92.0, 4.0)),
            self.boost,
            BLUE,
        );
    }
}
