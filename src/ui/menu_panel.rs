//! Lays out and paints a menu screen: a column of rows on the left, and a card on the right.

use std::ops::Range;

use egui::{Align2, Color32, Painter, Rect, Shape, Stroke, pos2, vec2};

use super::glyphs::GlyphText;
use super::style::{self, GREY, INK, ORANGE, ROPE_COLORS, WHITE};
use super::text::{self, Font};
use super::{Card, Pointer, Results, RoamMap, Row, course_card, logo};

/// The height of a row, and of the title above the rows, on a small screen and a large one (points).
const ROW_HEIGHTS: [f32; 2] = [30.0, 31.0];
const HEADER_HEIGHTS: [f32; 2] = [78.0, 120.0];
/// The heights of a small screen and of a large one (points).
const SCREEN_HEIGHTS: [f32; 2] = [420.0, 600.0];
const FOOTER_HEIGHT: f32 = 38.0;
const MAX_COURSE_CARD_HEIGHT: f32 = 58.0;
/// The space between a row's highlight and its text (points).
const ROW_PADDING: egui::Vec2 = vec2(12.0, 0.0);
/// The scroll bar's handle is never shorter than this, however long the list (points).
const MIN_HANDLE: f32 = 8.0;
/// How far the column's edge leans for each point of its height.
const EDGE_SLANT: f32 = 0.075;
/// How long a row takes to slide in, and its delay after the row above (s).
const SLIDE_TIME: f32 = 0.14;
const SLIDE_DELAY: f32 = 0.012;
/// The rows of the results wait this long, so that the finish is seen first (s). They work at once.
const RESULTS_DELAY: f32 = 1.0;

pub struct MenuPanel<'a> {
    pub title: &'static str,
    /// Whether the logo is drawn in place of the title.
    pub has_logo: bool,
    pub layout: MenuLayout,
    /// Makes the row at an index. It is only called for the rows that are visible.
    pub row: &'a dyn Fn(usize) -> Row,
    pub card: Card,
    pub results: Option<&'a Results>,
    pub map: Option<RoamMap>,
    /// The controls, each named in square brackets.
    pub hint: &'a str,
    /// The time since the screen was opened (s).
    pub age: f32,
    /// Whether things only fade in, and do not slide.
    pub is_steady: bool,
}

/// Where a menu's rows are. Painting and the mouse both go by this.
pub struct MenuLayout {
    /// There is at least one row.
    pub row_count: usize,
    /// These rows share whatever height the others leave.
    pub course_rows: Range<usize>,
    pub selected: usize,
    /// The index of the row that was at the top when the selection last moved.
    pub scroll: usize,
}

impl MenuLayout {
    /// The rows that there is room for. One past the selection is kept in view, so that a mouse
    /// can work its way along a long list.
    pub fn visible(&self, screen: Rect) -> Range<usize> {
        let room = list(screen).height() / scaled(ROW_HEIGHTS, screen);
        let count = (room as usize).clamp(1, self.row_count);
        let first = self
            .scroll
            .min(self.selected.saturating_sub(1))
            .max((self.selected + 2).saturating_sub(count));
        let first = first.min(self.row_count - count).min(self.selected);
        first..first + count
    }

    /// The index of the row under the cursor, and the rectangle that its text is drawn in.
    pub fn row_at(&self, Pointer { position, screen }: Pointer) -> Option<(usize, Rect)> {
        let (index, rect) = self.rects(screen).find(|(_, rect)| rect.contains(position))?;
        Some((index, rect.shrink2(ROW_PADDING)))
    }

    fn rects(&self, screen: Rect) -> impl Iterator<Item = (usize, Rect)> {
        let (mut rest, row) = (list(screen), scaled(ROW_HEIGHTS, screen));
        let spare = (rest.height() - row * self.row_count as f32).max(0.0);
        let card = (row + spare / self.course_rows.len().max(1) as f32).min(MAX_COURSE_CARD_HEIGHT);
        self.visible(screen).map(move |index| {
            let height = if self.course_rows.contains(&index) { card } else { row };
            let rect = rest.with_max_y(rest.top() + height);
            rest.min.y += height;
            (index, rect)
        })
    }
}

impl MenuPanel<'_> {
    pub fn paint(&self, painter: &Painter) {
        let screen = painter.clip_rect();
        let room = screen.with_min_x(edge(screen, screen.top())).shrink(14.0);
        let Some(results) = self.results else {
            self.paint_column(painter, self.age);
            self.map.iter().for_each(|map| map.paint(painter, room));
            return self
                .card
                .paint(&style::faded(painter, style::ease_out(self.age, SLIDE_TIME)), room);
        };
        let age = self.age.min(results.age - RESULTS_DELAY);
        let shown = style::ease_out(results.age - RESULTS_DELAY, SLIDE_TIME);
        self.paint_column(&style::faded(painter, shown), age);
        results.paint(painter, room, self.is_steady);
    }

    fn paint_column(&self, painter: &Painter, age: f32) {
        let (screen, list) = (painter.clip_rect(), list(painter.clip_rect()));
        paint_backdrop(painter);
        self.paint_title(painter, list);
        for (line, (index, rect)) in self.layout.rects(screen).enumerate() {
            let arrived = style::ease_out(age - SLIDE_DELAY * line as f32, SLIDE_TIME);
            let slide = vec2(-36.0 * (1.0 - arrived) * f32::from(!self.is_steady), 0.0);
            // A row never starts invisible, so that a screen can be read in its very first frame.
            self.paint_row(
                &style::faded(painter, 0.35 + 0.65 * arrived),
                index,
                rect.translate(slide),
            );
        }
        self.paint_scroll_bar(painter, list);
        let hint = GlyphText::one_line(painter, self.hint, 12.0, list.width() - ROW_PADDING.x);
        let corner = pos2(list.left() + ROW_PADDING.x, screen.bottom() - 9.0);
        hint.paint(painter, corner, Align2::LEFT_BOTTOM, GREY);
    }

    fn paint_title(&self, painter: &Painter, list: Rect) {
        let left = pos2(list.left() + ROW_PADDING.x, 0.52 * list.top());
        if self.has_logo {
            let size = ((list.width() + 4.0) / logo::WIDTH).min(0.5 * list.top());
            return logo::paint(painter, left - vec2(4.0, 0.2 * size), size);
        }
        let font = Font::Display(scaled([28.0, 38.0], painter.clip_rect()));
        let (title, width) = (self.title.to_uppercase(), list.width());
        let title = text::fitted(painter, left, Align2::LEFT_CENTER, &title, font, WHITE, width);
        let underline = Rect::from_min_size(title.left_bottom() + vec2(0.0, 1.0), vec2(56.0, 4.0));
        style::slanted(painter, underline, ORANGE);
    }

    fn paint_row(&self, painter: &Painter, index: usize, rect: Rect) {
        let (row, is_selected) = ((self.row)(index), index == self.layout.selected);
        if let Some(course) = &row.course {
            return course_card::paint(
                painter,
                rect.shrink2(vec2(0.0, 2.0)),
                &row,
                course,
                is_selected,
            );
        }
        if is_selected {
            style::slanted(painter, rect.shrink2(vec2(0.0, 1.0)), ORANGE);
        }
        let colors = if is_selected { [INK; 2] } else { [WHITE, GREY] };
        row.paint(painter, rect.shrink2(ROW_PADDING), 15.0, colors);
    }

    fn paint_scroll_bar(&self, painter: &Painter, list: Rect) {
        let (visible, count) = (self.layout.visible(painter.clip_rect()), self.layout.row_count);
        if visible.len() < count {
            let track = scaled(ROW_HEIGHTS, painter.clip_rect()) * visible.len() as f32;
            let [top, bottom] = [visible.start, visible.end]
                .map(|row| list.top() + track * row as f32 / count as f32);
            let handle = Rect::from_x_y_ranges(5.0..=8.0, top..=bottom.max(top + MIN_HANDLE));
            painter.rect_filled(handle, 1.5, GREY);
        }
    }
}

/// Paints the column's background, with a stripe in each rope's colour down its edge.
fn paint_backdrop(painter: &Painter) {
    let screen = painter.clip_rect();
    let on_edge = |shift: f32, y: f32| pos2(edge(screen, y) + shift, y);
    let (top, bottom) = (screen.top(), screen.bottom());
    let across = |(y, color): (f32, Color32)| {
        [
            (pos2(screen.left(), y), color.gamma_multiply(0.96)),
            (on_edge(0.0, y), color.gamma_multiply(0.84)),
        ]
    };
    style::gradient(painter, [(top, Color32::from_rgb(26, 34, 80)), (bottom, INK)].map(across));
    for (color, shift) in ROPE_COLORS.into_iter().zip([0.0, 7.0]) {
        painter.add(Shape::line_segment(
            [top, bottom].map(|y| on_edge(shift, y)),
            Stroke::new(3.0, color),
        ));
    }
}

/// The room for the rows.
fn list(screen: Rect) -> Rect {
    let (right, top) = ((screen.width() * 0.49).min(360.0) - 8.0, scaled(HEADER_HEIGHTS, screen));
    Rect::from_min_max(pos2(16.0, top), pos2(right, screen.bottom() - FOOTER_HEIGHT))
}

/// The x of the column's edge at the height `y`.
fn edge(screen: Rect, y: f32) -> f32 {
    list(screen).right() + 6.0 + EDGE_SLANT * (screen.bottom() - y)
}

/// Interpolates between a length on a small screen and on a large one.
fn scaled([small, large]: [f32; 2], screen: Rect) -> f32 {
    egui::remap_clamp(screen.height(), SCREEN_HEIGHTS[0]..=SCREEN_HEIGHTS[1], small..=large)
}
