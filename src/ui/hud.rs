//! The HUD during play: the clock, the split, the rings, the speed, the charge and the boost.

use std::cmp::Ordering;

use egui::{Align2, Painter, Rect, vec2};
use glam::DVec3;

use super::glyphs::GlyphText;
use super::marker::Marker;
use super::style::{self, BLUE, GREY, INK, ORANGE, PLATE, WHITE};
use super::text::{self, Font};
use super::{ChargeRing, InputDisplay, NameTag, Split, StyleMeter, crosshair, name_tag};
use crate::frame::Eye;
use crate::settings::RopeStyle;
use crate::sim::State;

/// The clock has room for this many rings' pips. A longer course shows a count.
const MAX_PIPS: usize = 9;
/// The sizes of the clock's plate and of the speed's, and their distance from the corners (points).
const CLOCK_SIZE: egui::Vec2 = vec2(172.0, 58.0);
const SPEED_SIZE: egui::Vec2 = vec2(112.0, 52.0);
const MARGIN: egui::Vec2 = vec2(20.0, 14.0);
/// The room that is left for a notice at the foot of the screen (points).
const NOTICE_ROOM: f32 = 40.0;

pub struct Hud<'a> {
    pub state: &'a State,
    /// How many rings the course has. Free roam has none, and no clock.
    pub rings: usize,
    /// The next ring, or the nearest find.
    pub goal: Option<DVec3>,
    pub eye: Eye,
    /// The point that the crosshair is drawn on.
    pub crosshair: DVec3,
    /// The fraction of a full boost that is stored.
    pub boost: f32,
    pub charge_ring: ChargeRing,
    /// The split at the ring just taken, and the name of the run that it is compared with.
    pub split: Option<(Split, &'a str)>,
    pub heading: String,
    /// The reasons that this run will be ranked apart, or will not be saved.
    pub labels: Vec<&'a str>,
    /// It names each control in square brackets.
    pub prompt: Option<String>,
    /// Whether a notice is on screen, which the speed then moves up for.
    pub has_notice: bool,
    pub rope_style: RopeStyle,
    pub tags: Vec<NameTag>,
    /// In a drill, what the ghost is pressing. In free roam, the score. Each takes the clock's place.
    pub inputs: Option<InputDisplay<'a>>,
    pub style: Option<StyleMeter>,
}

impl Hud<'_> {
    /// The text keeps to the corners and the foot, because the crosshair rises up the middle.
    /// Returns the marker, and the plates that it has kept clear of.
    pub fn paint(&self, painter: &Painter) -> (Option<Marker>, Vec<Rect>) {
        let screen = painter.clip_rect();
        name_tag::paint_all(painter, &self.eye, &self.tags);
        let mut plates = vec![self.paint_speed(painter)];
        let right_top = screen.right_top() + MARGIN * vec2(-1.0, 1.0);
        let clock = Align2::RIGHT_TOP.anchor_size(right_top, CLOCK_SIZE);
        plates.extend(self.inputs.as_ref().map(|inputs| inputs.paint(painter, right_top)));
        plates.extend(self.style.as_ref().map(|style| style.paint(painter, clock)));
        if self.rings > 0 {
            self.paint_clock(painter, clock);
            plates.extend([clock].into_iter().chain(self.paint_split(painter, clock)));
        }
        let (corner, align) = (screen.min + MARGIN + vec2(10.0, 5.0), Align2::LEFT_TOP);
        plates.push(text::caption(
            painter,
            corner,
            align,
            &self.heading,
            Font::Display(15.0),
            WHITE,
        ));
        for (label, line) in self.labels.iter().zip(1_u8..) {
            let corner = corner + vec2(-4.0, 4.0 + 26.0 * f32::from(line));
            plates.push(text::caption(painter, corner, align, label, Font::Bold(12.0), ORANGE));
        }
        plates.extend(self.prompt.as_ref().map(|prompt| paint_prompt(painter, prompt)));

        let (center, _) = style::on_screen(screen, &self.eye, self.crosshair);
        self.charge_ring.paint(painter, center);
        crosshair::paint(
            painter,
            center,
            &self.eye,
            &self.state.hooks,
            style::rope_colors(self.rope_style),
        );
        let marker = self.goal.map(|goal| Marker::new(screen, &self.eye, goal, &plates));
        marker.iter().for_each(|marker| marker.paint(painter));
        (marker, plates)
    }

    fn paint_clock(&self, painter: &Painter, plate: Rect) {
        style::slanted(painter, plate, PLATE);
        let (race, middle) = (&self.state.race, Align2::CENTER_CENTER);
        let [digits, pips] = [vec2(1.0, 22.0), vec2(-3.0, 47.0)].map(|it| plate.center_top() + it);
        let time = crate::records::time(race.seconds);
        text::figures(painter, digits, middle, &time, Font::Display(29.0), WHITE);
        if self.rings > MAX_PIPS {
            let count = format!("{} / {}", race.rings, self.rings);
            text::figures(painter, pips, middle, &count, Font::Bold(13.0), ORANGE);
            return;
        }
        for ring in 0..self.rings {
            let center = pips + vec2(17.0 * (ring as f32 + 0.5 - self.rings as f32 / 2.0), 0.0);
            match ring.cmp(&race.rings) {
                Ordering::Less => painter.circle_filled(center, 5.5, ORANGE),
                Ordering::Equal => painter.circle_stroke(center, 4.6, (2.0, ORANGE)),
                Ordering::Greater => painter.circle_stroke(center, 3.5, (1.0, GREY)),
            };
        }
    }

    fn paint_split(&self, painter: &Painter, clock: Rect) -> Option<Rect> {
        let (split, rival) = self.split?;
        let plate =
            Rect::from_min_size(clock.left_bottom() + vec2(-9.0, 4.0), vec2(CLOCK_SIZE.x, 44.0));
        style::slanted(painter, plate, split.color()?);
        split.paint_gap(painter, plate.center() - vec2(0.0, 7.0), 22.0, INK);
        let (foot, words) =
            (plate.center_bottom() - vec2(2.0, 3.0), format!("{}against {rival}", split.star()));
        let width = plate.width() - 16.0;
        text::fitted(painter, foot, Align2::CENTER_BOTTOM, &words, Font::Bold(11.0), INK, width);
        Some(plate)
    }

    fn paint_speed(&self, painter: &Painter) -> Rect {
        let margin = vec2(MARGIN.x, if self.has_notice { NOTICE_ROOM } else { MARGIN.y });
        let plate = Align2::RIGHT_BOTTOM
            .anchor_size(painter.clip_rect().right_bottom() - margin, SPEED_SIZE);
        style::slanted(painter, plate, PLATE);
        let speed = format!("{:.0}", self.state.ball.velocity.length());
        let [digits, unit] = [vec2(68.0, 40.0), vec2(73.0, 35.0)].map(|it| plate.min + it);
        text::figures(painter, digits, Align2::RIGHT_BOTTOM, &speed, Font::Display(30.0), WHITE);
        text::words(painter, unit, Align2::LEFT_BOTTOM, "m/s", Font::Bold(13.0), GREY);
        let bar = Rect::from_min_size(plate.min + vec2(8.0, 42.0), vec2(90.0, 4.0));
        style::bar(painter, bar, self.boost, BLUE);
        plate
    }
}

fn paint_prompt(painter: &Painter, prompt: &str) -> Rect {
    let screen = painter.clip_rect();
    let width = screen.width() - 2.0 * (SPEED_SIZE.x + MARGIN.x + 26.0);
    let font = Font::Bold((screen.height() / 30.0).clamp(12.0, 16.0));
    let lines = GlyphText::new(painter, prompt, font, width);
    let foot = screen.center_bottom() - vec2(0.0, NOTICE_ROOM);
    let plate = Align2::CENTER_BOTTOM.anchor_size(foot, lines.size).expand2(vec2(14.0, 4.0));
    style::slanted(painter, plate, PLATE);
    lines.paint(painter, foot, Align2::CENTER_BOTTOM, WHITE);
    plate
}
