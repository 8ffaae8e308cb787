//! Draws controls as glyphs: key caps, a mouse, and a pad's buttons. The game's own prompts name a
//! control in square brackets, as in `Hold [Left Mouse]`. A player's text never comes through here.

use egui::{Align2, Color32, CornerRadius, Painter, Pos2, Rect, StrokeKind, Vec2, vec2};

use super::style::{self, GREY, INK, ORANGE, WHITE};
use super::text::{self, Font};

/// The height of a glyph and of a line, and the width of a space, as multiples of the text's size.
const HEIGHT: f32 = 1.4;
const LINE_HEIGHT: f32 = 1.6;
const SPACE: f32 = 0.3;
/// A pad's face buttons and the arms of its d-pad, each with its direction.
const DIRECTIONS: [(&str, &str, Vec2); 4] = [
    ("North", "Up", Vec2::UP),
    ("South", "Down", Vec2::DOWN),
    ("West", "Left", Vec2::LEFT),
    ("East", "Right", Vec2::RIGHT),
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Token<'a> {
    /// A word, with the space that follows it.
    Word(&'a str),
    Control(&'a str),
}

/// A prompt that has been broken into lines.
pub struct GlyphText<'a> {
    pub size: Vec2,
    font: Font,
    /// Each token, and the middle of its left edge from the top left corner.
    tokens: Vec<(Token<'a>, Vec2)>,
}

impl<'a> GlyphText<'a> {
    pub fn new(painter: &Painter, prompt: &'a str, font: Font, max_width: f32) -> Self {
        let line_height = LINE_HEIGHT * font.size();
        let (mut cursor, mut widest) = (vec2(0.0, line_height / 2.0), 0.0_f32);
        let place = |token: Token<'a>| {
            let width = match token {
                Token::Word(word) => text::width_of(painter, word, font),
                Token::Control(name) => width(painter, name, font.size()) + 2.0,
            };
            if cursor.x > 0.0 && cursor.x + width - SPACE * font.size() > max_width {
                cursor = vec2(0.0, cursor.y + line_height);
            }
            cursor.x += width;
            widest = widest.max(cursor.x);
            (token, cursor - vec2(width, 0.0))
        };
        let tokens = tokens(prompt).into_iter().map(place).collect();
        Self { size: vec2(widest, cursor.y + line_height / 2.0), font, tokens }
    }

    /// Keeps `prompt` to one line of `max_width`, in smaller type if need be.
    pub fn one_line(painter: &Painter, prompt: &'a str, size: f32, max_width: f32) -> Self {
        let natural = Self::new(painter, prompt, Font::Body(size), f32::INFINITY).size.x;
        let size = (size * (max_width / natural).min(1.0)).floor().max(6.0);
        Self::new(painter, prompt, Font::Body(size), f32::INFINITY)
    }

    pub fn paint(&self, painter: &Painter, at: Pos2, align: Align2, color: Color32) {
        let corner = align.anchor_size(at, self.size).min;
        for &(token, offset) in &self.tokens {
            let (left, align) = (corner + offset, Align2::LEFT_CENTER);
            match token {
                Token::Word(word) => text::words(painter, left, align, word, self.font, color),
                Token::Control(name) => paint(painter, left, align, name, self.font.size()),
            };
        }
    }
}

/// Paints the control called `name`, to go with text of `size`. Returns where it is.
pub fn paint(painter: &Painter, at: Pos2, align: Align2, name: &str, size: f32) -> Rect {
    let rect = align.anchor_size(at, vec2(width(painter, name, size), HEIGHT * size));
    let unit = rect.height();
    match cap_label(name) {
        Some(label) => {
            let radius = unit * if label == name { 0.2 } else { 0.45 };
            painter.rect(
                rect,
                radius,
                GREY.lerp_to_gamma(INK, 0.35),
                (1.0, INK),
                StrokeKind::Outside,
            );
            let top = rect.with_max_y(rect.bottom() - 0.12 * unit);
            painter.rect_filled(top, radius, WHITE);
            text::words(painter, top.center(), Align2::CENTER_CENTER, label, cap_font(size), INK);
        }
        None if name.starts_with("D-pad") => {
            painter.circle_filled(rect.center(), 0.58 * unit, INK);
            for (_, arm, way) in DIRECTIONS {
                let is_named = name == "D-pad" || name.contains(arm);
                let ends = [0.1, 0.48].map(|it| rect.center() + way * (it * unit));
                let (width, color) = if is_named { (0.28, ORANGE) } else { (0.14, GREY) };
                painter.line_segment(ends, (width * unit, color));
            }
        }
        None if is_mouse(name) => paint_mouse(painter, rect.shrink2(vec2(0.13 * unit, -1.0)), name),
        None => {
            painter.circle_filled(rect.center(), 0.6 * unit, INK);
            for (button, _, way) in DIRECTIONS {
                let fill = if button == name { ORANGE } else { INK };
                let rim = if button == name { ORANGE } else { GREY };
                painter.circle(rect.center() + way * (0.33 * unit), 0.16 * unit, fill, (1.0, rim));
            }
        }
    }
    rect
}

fn paint_mouse(painter: &Painter, body: Rect, name: &str) {
    let radius = (body.width() / 2.0) as u8;
    painter.rect_filled(body, radius, style::NAVY);
    let buttons = body.with_max_y(body.center().y);
    let (left, right) = buttons.split_left_right_at_fraction(0.5);
    let (pressed, corners) = match name {
        "Left Mouse" => (left, CornerRadius { nw: radius, ..CornerRadius::ZERO }),
        "Right Mouse" => (right, CornerRadius { ne: radius, ..CornerRadius::ZERO }),
        _ => (buttons.shrink2(vec2(0.32 * body.width(), 1.5)), CornerRadius::same(2)),
    };
    painter.vline(body.center().x, buttons.y_range(), (1.0, WHITE));
    painter.rect_filled(pressed, corners, ORANGE);
    painter.hline(body.x_range(), buttons.bottom(), (1.0, WHITE));
    painter.rect_stroke(body, radius, (1.3, WHITE), StrokeKind::Middle);
}

/// What is written on a control that is drawn as a cap. `None` for one that is drawn as a picture.
fn cap_label(name: &str) -> Option<&str> {
    match name {
        "Left Trigger" => Some("LT"),
        "Right Trigger" => Some("RT"),
        "Left Bumper" => Some("LB"),
        "Right Bumper" => Some("RB"),
        "Left Thumb" => Some("L3"),
        "Right Thumb" => Some("R3"),
        _ if is_mouse(name) || name.starts_with("D-pad") => None,
        _ if DIRECTIONS.iter().any(|&(button, ..)| button == name) => None,
        _ => Some(name),
    }
}

fn is_mouse(name: &str) -> bool {
    matches!(name, "Left Mouse" | "Right Mouse" | "Middle Mouse" | "Wheel")
}

fn cap_font(size: f32) -> Font {
    Font::Bold(0.82 * size)
}

fn width(painter: &Painter, name: &str, size: f32) -> f32 {
    let label = cap_label(name).map_or(0.0, |label| text::width_of(painter, label, cap_font(size)));
    (label + 0.7 * size).max(HEIGHT * size)
}

fn tokens(prompt: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    for (index, part) in prompt.split(['[', ']']).enumerate() {
        if index.is_multiple_of(2) {
            tokens.extend(part.split_inclusive(' ').map(Token::Word));
        } else if part.split(' ').all(|key| key.chars().count() == 1) {
            tokens.extend(part.split(' ').map(Token::Control));
        } else {
            tokens.push(Token::Control(part));
        }
    }
    tokens
}

#[test]
fn a_name_in_brackets_is_one_glyph_and_a_row_of_letters_is_a_key_each() {
    use Token::*;
    assert_eq!(
        tokens("Hold [Left Mouse] or [W É]"),
        [Word("Hold "), Control("Left Mouse"), Word(" "), Word("or "), Control("W"), Control("É")]
    );
}
